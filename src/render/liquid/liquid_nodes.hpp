#pragma once

#include "compute/buffer.hpp"
#include "engine/frame_state.hpp"
#include "layouts/liquid_view.h"
#include "render/camera.hpp"

namespace balls {

/// A lattice over what a camera sees, with the liquids spread over it. See kernels/render/liquid_nodes.h.
class LiquidNodes {
 public:
  /// `isLive` if the frame rate counts for more than the finest spray does.
  explicit LiquidNodes(bool isLive) : isLive_(isLive) {}

  /// With the balls as they were `lag` seconds earlier. Returns false if none of the world is in view.
  bool fill(const FrameState& frame, const Camera& camera, double lag, const Buffer<std::uint32_t>& tints);
  /// Adds the drops and the foam.
  void addDetail(const FrameState& frame) const;

  [[nodiscard]] const layout::LiquidView& view() const { return view_; }
  /// In metres.
  [[nodiscard]] glm::dvec2 firstNode() const { return firstNode_; }
  [[nodiscard]] glm::ivec2 tiles() const { return {view_.tiles.x, view_.tiles.y}; }
  [[nodiscard]] std::size_t tileCount() const {
    return static_cast<std::size_t>(view_.tiles.x) * view_.tiles.y;
  }
  [[nodiscard]] const Buffer<std::uint32_t>& reached() const { return reached_; }
  [[nodiscard]] auto arguments() const { return std::tuple(view_, BufferRef(reached_), BufferRef(nodes_)); }
  /// For a kernel with FOR_EACH_STRIP.
  [[nodiscard]] Launch strips(const Device& device) const { return device.spread(tileCount() * TILE_NODES); }

 private:
  bool isLive_;
  layout::LiquidView view_{};
  glm::dvec2 firstNode_{0};
  Buffer<std::uint32_t> reached_;  // for each tile, whether any particle does
  Buffer<layout::LiquidNode> nodes_;
};

/// In metres, between the coarsest particles.
double liquidSpacing(const FrameState& frame);

}  // namespace balls
