#pragma once

#include "app/flow_field.hpp"
#include "app/vertex_buffer.hpp"
#include "compute/scan.hpp"
#include "core/scene.hpp"
#include "engine/simulation.hpp"
#include "render/ball_renderer.hpp"

namespace balls {

struct Look {
  Colouring colouring = Colouring::ball;
  double topValue = 1;         ///< at the bright end of the colour map
  double lag = 0;              ///< s: show the balls this much before the simulation's time
  std::uint32_t onlyRank = 0;  ///< if not 0, show only the balls whose history has this rank
  Buffer<layout::Ranks> phosel{};
};

/// Runs genVertices into the VBO.
class BallVertices {
 public:
  BallVertices(Device& device, bool shared, Drawing drawing);

  BallGeometry generate(const Simulation& simulation, const Measurements& now, const Camera& camera,
                        const Look& look);
  [[nodiscard]] const FlowField& field() const { return field_; }

 private:
  void setCorners(std::uint32_t corners);

  Device* device_;
  Drawing drawing_;
  Kernel count_;
  Kernel gather_;
  Kernel generate_;
  Scan scan_;
  FlowField field_;
  Buffer<layout::float2> unitCorners_;
  Buffer<std::uint32_t> light_;
  VertexBuffer vertices_;
};

}  // namespace balls
