#pragma once

#include "compute/kernel.hpp"
#include "engine/liquid/liquids.hpp"
#include "layouts/status.h"

namespace balls {

/// Launches the kernels of kernels/liquid. It holds only for as long as nothing is edited.
class LiquidKernels {
 public:
  using Status = Buffer<layout::EpochStatus>;

  /// `h` is the step that has been planned.
  LiquidKernels(const FrameState& frame, double h);

  /// See Broadphase::neighbourArguments() for the `displacement`, and addForce() for `isFirst`.
  void findPressures(const layout::Step& step, const Status& status, std::optional<double> displacement);
  void applyPressures(const layout::Step& step, const Status& status, std::optional<double> displacement,
                      std::uint32_t isFirst);
  /// For the gauges. Adds each particle's to those of its slot, as findShears of attraction gives them.
  void addShears(double displacement, const Buffer<layout::float2>& shears);

 private:
  [[nodiscard]] auto arguments(const layout::Step& step, BufferRef status,
                               std::optional<double> displacement) const;
  [[nodiscard]] Kernel kernel(const char* file, const char* name) const;

  FrameState frame_;
  layout::LiquidLaw law_;
  std::string preamble_;
  Kernel find_ = kernel("liquid/step.cl", "findPressures"),
         apply_ = kernel("liquid/step.cl", "applyPressures"),
         pushBalls_ = kernel("liquid/step.cl", "pushBalls"),
         seep_ = kernel("liquid/seep.cl", "seepUnderBodies");
};

}  // namespace balls
