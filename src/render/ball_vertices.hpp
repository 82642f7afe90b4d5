#pragma once

#include "compute/scan.hpp"
#include "engine/simulation.hpp"
#include "layouts/events.h"
#include "layouts/view.h"
#include "model/scene.hpp"
#include "render/ball_renderer.hpp"
#include "render/flow_field.hpp"
#include "render/vertex_buffer.hpp"

namespace balls {

struct Look {
  Colouring colouring = Colouring::ball;
  double topValue = 1;         ///< at the bright end of the colour map
  double lag = 0;              ///< s: show the balls this much before the simulation's time
  std::uint32_t onlyRank = 0;  ///< if not 0, show only the balls whose history has this rank
  const Buffer<layout::Ranks>& phosel;
  Colours palette{};                   ///< or the stops of the colour map
  const Buffer<std::uint32_t>& tints;  ///< by id, in place of the balls' own colours
  bool isSand = false;

  /// Whether liquids are drawn as one body, and genVertices leaves their particles out.
  [[nodiscard]] bool joinsLiquid(const FrameState& frame) const {
    return colouring == Colouring::ball && onlyRank == 0 && frame.hasLiquid();
  }
};

/// Runs genVertices into the VBO.
class BallVertices {
 public:
  BallVertices(Device& device, bool shared, Drawing drawing)
      : device_(&device), drawing_(drawing), vertices_(device, shared) {}

  BallGeometry generate(const FrameState& frame, const Measurements& now, const Camera& camera,
                        const Look& look);
  [[nodiscard]] const FlowField& field() const { return field_; }
  /// Of the last vertices.
  [[nodiscard]] const layout::View& view() const { return view_; }
  [[nodiscard]] std::uint32_t ballsInView() const {
    return scan_.starts().get(3 * items_) - scan_.starts().get(2 * items_);
  }

 private:
  void setCorners(std::uint32_t corners);

  Device* device_;
  Drawing drawing_;
  Kernel count_{*device_, "gen_vertices.cl", "countVertices"};
  Kernel gather_{*device_, "gen_vertices.cl", "gatherLight"};
  Kernel generate_{*device_, "gen_vertices.cl", "genVertices"};
  Scan scan_{*device_};
  std::size_t items_ = 0;  // in the last launch
  FlowField field_;
  layout::View view_{};
  Buffer<layout::float2> unitCorners_;
  Buffer<std::uint32_t> light_;
  Colours colours_;
  Buffer<std::uint32_t> palette_;  // has those
  VertexBuffer vertices_;
};

}  // namespace balls
