#pragma once

#include "compute/kernel.hpp"
#include "core/apparatus.hpp"
#include "engine/state.hpp"

namespace balls {

struct Nearest {
  std::uint32_t id = 0;
  double gap = 0;  ///< m, from the point to the ball's rim; 0 if it is inside
};

/// Searches and marks the balls on the device.
class BallQueries {
 public:
  explicit BallQueries(Device& device);

  std::optional<Nearest> nearest(const State& state, const layout::Step& step, glm::dvec2 point,
                                 double within);
  std::optional<std::uint32_t> slotOf(const State& state, std::uint32_t id);
  /// The positions and radii of the balls that reach into a region, in no fixed order.
  std::vector<Ball> within(const State& state, const layout::Step& step, const Region& region);
  void brush(const State& state, const layout::Step& step, const layout::Brush& brush);
  /// Empties the slots of all balls with this id or a higher one.
  void removeFromId(const State& state, std::uint32_t firstId);

 private:
  Device* device_;
  Kernel findNearest_;
  Kernel findSlot_;
  Kernel removeFromId_;
  Kernel findWithin_;
  Kernel applyBrush_;
  Buffer<std::uint32_t> answer_;
  Buffer<layout::float4> discs_;
};

}  // namespace balls
