#pragma once

#include "render/ball_renderer.hpp"
#include "render/vertex_buffer.hpp"
#include "session/live_events.hpp"

namespace balls {

/// Runs genPaths into a VBO of its own.
class PathVertices {
 public:
  PathVertices(Device& device, bool shared) : device_(&device), vertices_(device, shared) {}

  /// Adds the lines to `geometry`: those of the picked history, or else those of all rays.
  void generate(const LiveEvents& events, const Settings& settings, const Camera& camera, double time,
                BallGeometry& geometry);

 private:
  Device* device_;
  Kernel generate_{*device_, "render/gen_paths.cl", "genPaths"};
  Buffer<std::uint32_t> used_{*device_, 1};
  VertexBuffer vertices_;
};

}  // namespace balls
