#pragma once

#include "compute/kernel.hpp"
#include "engine/frame_state.hpp"
#include "layouts/view.h"
#include "render/ball_renderer.hpp"
#include "render/vertex_buffer.hpp"

namespace balls {

/// Runs genStrokes into a VBO of its own, and draws that over the balls.
class LinkRenderer {
 public:
  LinkRenderer(Device& device, bool shared) : device_(&device), strokes_(device, shared) {}

  void generate(const FrameState& frame, const layout::View& view);
  void draw(const Camera& camera, const Settings& settings, const Style& style) const;

 private:
  Device* device_;
  Kernel generate_{*device_, "render/gen_strokes.cl", "genStrokes"};
  VertexBuffer strokes_;
  std::uint32_t count_ = 0;
  Shader shader_{"link"};
  GlVertexArray vertexArray_;
};

}  // namespace balls
