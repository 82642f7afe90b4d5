// What gravitation, charge and fields ask of the step. docs/forces.md gives the accuracy that comes of it.
#pragma once

#include "engine/size_statistics.hpp"
#include "engine/stepping/step_limit.hpp"
#include "layouts/forces.h"
#include "model/settings.hpp"

namespace balls {

/// `count` is that of the balls and the bodies.
void limitForFarForces(StepLimit& limit, const layout::ForceLoad& load, std::uint32_t count);
/// The load at which a step of this length has become too long.
layout::ForceLoad mostLoadAt(double h, const Settings& settings, std::uint32_t count);

/// In m/s².
inline double accelerationOf(const layout::ForceLoad& load) {
  return double{load.pulled} + load.carried + load.driven;
}
/// In N/m: what the balls would bear if these forces packed them together. There are so many `resting`
/// contacts now.
double pressureOf(const layout::ForceLoad& load, const Settings& settings, const SizeStatistics& sizes,
                  double resting);

/// Verlet's method is symplectic only at one size of step. A step that followed an orbit in and out would
/// take a little energy each time round, so it keeps the size that the closest approach needs.
struct OrbitStep {
  double seconds = 0;
  double neededAt = 0;       ///< s: when it was last as long as it could be
  double longestPeriod = 0;  ///< s: of the tightest orbit, since then

  /// Of a `wanted` step, at this time.
  [[nodiscard]] OrbitStep after(double wanted, double time, const layout::ForceLoad& load) const;
};

}  // namespace balls
