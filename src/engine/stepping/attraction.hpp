// The host's side of the short-range forces between balls, and between balls and surfaces.
#pragma once

#include "compute/kernel.hpp"
#include "engine/frame_state.hpp"
#include "engine/stepping/step_plan.hpp"

namespace balls {

/// The preamble of kernels/forces/attracted.h, which says what that may leave out. It takes most of a fluid's
/// time, and looking up a neighbour takes most of that.
std::string potentialsOf(const FrameState& frame);

/// Launches their kernels. It holds only for as long as nothing is edited.
class AttractionKernels {
 public:
  explicit AttractionKernels(const FrameState& frame);

  /// With a `displacement`, in m, each ball searches that much further than it reaches, and uses no list.
  /// `isFirst` is as addForce() takes it, and is cleared by a launch.
  void enqueue(const layout::Step& step, const Buffer<layout::EpochStatus>& status,
               std::optional<double> displacement, std::uint32_t& isFirst);

 private:
  FrameState frame_;
  Kernel betweenBalls_, toSurfaces_;
};

double longestStepForAttraction(const SizeStatistics& sizes, const Activity& activity);

}  // namespace balls
