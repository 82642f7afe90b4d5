#pragma once

#include "kernels/layout.h"
#include "model/settings.hpp"

namespace balls {

/// The thermostat's plan for an epoch, from the temperature at its start. It cools by slowing and warms by
/// kicking, so it leaves a gas at the right temperature alone. One that did both at once, as Langevin's does,
/// would drag on every flow, and heap the gas up before a piston.
struct HeatBath {
  Thermostat thermostat;
  double start = 0;

  /// The last two arguments of the kernel `thermostat`.
  [[nodiscard]] std::tuple<float, float> doseFor(const layout::Step& step) const {
    const double excess =
        (start - thermostat.temperature) * std::exp(-thermostat.rate * step.index * step.plannedH);
    const double change = excess * std::expm1(-thermostat.rate * step.h);
    if (change >= 0) return {0, change};
    return {1 - std::sqrt(std::max(0.0, 1 + change / (thermostat.temperature + excess))), 0};
  }
};

}  // namespace balls
