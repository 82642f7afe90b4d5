#pragma once

#include <array>

#include "render/liquid/liquid_nodes.hpp"
#include "render/patches.hpp"
#include "render/vertex_buffer.hpp"

namespace balls {

/// A VBO with two pictures of the nodes, as paintNodes writes them, and where they show.
struct LiquidGeometry {
  GLuint vbo = 0;
  glm::ivec2 tiles{0};
  glm::vec2 firstNode{0};                             ///< in pixels
  glm::vec2 bubbleOrigin{0};                          ///< likewise, of the pattern of the foam, which rises
  float pitch = 0, spacing = 0;                       ///< likewise, of the nodes and of the particles
  std::array<Patches, layout::TILE_KINDS> patches{};  ///< by the kind of tile
  Patches uncovered{};                                ///< all of the picture but its sunk tiles
};

/// Runs the kernels that turn particles into a picture of a liquid.
class LiquidPicture {
 public:
  LiquidPicture(Device& device, bool shared, bool isLive)
      : device_(&device), seen_(isLive), pictures_(device, shared) {}

  LiquidGeometry generate(const FrameState& frame, const Camera& camera, double lag,
                          const Buffer<std::uint32_t>& tints);

 private:
  void findLight(const FrameState& frame, const LiquidNodes& whole);

  Device* device_;
  LiquidNodes seen_;
  LiquidNodes whole_{true};  // only while some of the world is out of view
  Buffer<std::int32_t> surfaceLengths_;
  Buffer<layout::float4> entering_;
  Buffer<layout::float2> light_;
  Buffer<std::uint8_t> kinds_;
  VertexBuffer pictures_;
};

}  // namespace balls
