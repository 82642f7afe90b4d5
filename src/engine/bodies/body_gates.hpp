#pragma once

#include "compute/kernel.hpp"
#include "engine/bodies/blueprint.hpp"

namespace balls {

/// Has the monitors count the free bodies that pass them. It is empty in a scene that lacks either.
class BodyGates {
 public:
  BodyGates() = default;
  BodyGates(const FrameState& frame, const Blueprint& plan);

  /// After the mechanism's turn in a step.
  void enqueue(const FrameState& frame, const layout::Step& step, BufferRef status) const;

 private:
  Buffer<std::uint32_t> bodies_;  // among the movers
  Buffer<layout::Primitive> gates_;
};

}  // namespace balls
