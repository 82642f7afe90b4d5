#pragma once

#include <bit>

#include "kernels/layout.h"
#include "model/settings.hpp"

namespace balls {

/// The thermostat's plan for an epoch, from the temperature at its start. It cools by slowing and warms by
/// kicking, so it leaves a gas at the right temperature alone. One that did both at once, as Langevin's does,
/// would drag on every flow, and heap the gas up before a piston.
struct HeatBath {
  Thermostat thermostat;
  double start = 0;
  bool skipsSteps = false;  ///< when it warms, since random numbers cost more than the short steps of
                            ///< attraction and links do

  /// The last two arguments of the kernel `thermostat`, if it is to run in this step.
  [[nodiscard]] std::optional<std::tuple<float, float>> doseFor(const layout::Step& step) const {
    const double longest = std::clamp(0.25 / (thermostat.rate * step.plannedH), 1.0, 16.0);
    const std::uint32_t stride = skipsSteps && start < thermostat.temperature
                                     ? std::bit_floor(static_cast<std::uint32_t>(longest))
                                     : 1;
    if (step.stamp % stride != 0) return {};
    const double excess = (start - thermostat.temperature) *
                          std::exp(-thermostat.rate * (step.index - step.index % stride) * step.plannedH);
    const double change = excess * std::expm1(-thermostat.rate * step.h * stride);
    if (change >= 0) return std::tuple<float, float>(0, change);
    return std::tuple<float, float>(
        1 - std::sqrt(std::max(0.0, 1 + change / (thermostat.temperature + excess))), 0);
  }
};

}  // namespace balls
