#pragma once

#include <glm/vec4.hpp>

#include "engine/simulation.hpp"
#include "model/scene.hpp"

namespace balls {

/// The balls' local means on a coarse grid, smoothed in space and time so that the flow shows in the noise.
class FlowField {
 public:
  /// For the colourings flow, vorticity and heat.
  void update(const FrameState& frame, const Measurements& now, Colouring colouring);

  /// From 0 to 1 along the colour map.
  [[nodiscard]] const Buffer<float>& values() const { return values_; }
  [[nodiscard]] glm::ivec2 size() const { return size_; }
  /// The values at the ends of the colour map.
  [[nodiscard]] Range range() const { return range_; }

 private:
  using Squares = std::vector<glm::vec4>;  // sums of vx, vy, energy and 1

  Squares sample(const FrameState& frame, const Measurements& now);
  [[nodiscard]] std::size_t indexOf(glm::ivec2 square, const Settings& settings) const;
  void blur(Squares& squares, const Settings& settings) const;
  [[nodiscard]] std::vector<float> quantity(Colouring colouring, const Settings& settings,
                                            double meanMass) const;

  Buffer<std::int32_t> sums_;
  Buffer<float> values_;
  glm::ivec2 size_{0};
  Squares means_;
  double time_ = 0;
  Colouring colouring_ = Colouring::ball;
  Range range_;
};

}  // namespace balls
