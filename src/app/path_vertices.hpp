#pragma once

#include "app/live_events.hpp"
#include "app/vertex_buffer.hpp"
#include "render/ball_renderer.hpp"

namespace balls {

/// Runs genPaths into a VBO of its own.
class PathVertices {
 public:
  PathVertices(Device& device, bool shared);

  /// Adds the lines to `geometry`: those of the picked history, or else those of all rays.
  void generate(const LiveEvents& events, const Settings& settings, const Camera& camera, double time,
                BallGeometry& geometry);

 private:
  Device* device_;
  Kernel generate_;
  Buffer<std::uint32_t> used_;
  VertexBuffer vertices_;
};

}  // namespace balls
