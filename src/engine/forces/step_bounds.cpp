#include "engine/forces/step_bounds.hpp"

#include <cfloat>

#include "model/ball.hpp"

namespace balls {
namespace {

// In rad, or in parts of a velocity: how far each may go in a step.
struct Phases {
  double orbiting, circling, damping;
};

// A few balls are watched one by one. Among many, the one that sets the step is far quicker than the rest.
Phases phasesAmong(std::uint32_t count) {
  constexpr Phases few{0.012, 0.04, 0.05}, many{0.2, 0.1, 0.25};
  constexpr double fewest = 8, most = 4096;
  const double share = std::clamp(std::log(count / fewest) / std::log(most / fewest), 0.0, 1.0);
  const auto blend = [&](double Phases::*own) { return few.*own * std::pow(many.*own / few.*own, share); };
  return {blend(&Phases::orbiting), blend(&Phases::circling), blend(&Phases::damping)};
}

}  // namespace

void limitForFarForces(StepLimit& limit, const layout::ForceLoad& load, std::uint32_t count) {
  const Phases phases = phasesAmong(count);
  limit.add(phases.orbiting / std::sqrt(double{load.orbiting}), Bound::orbit);
  limit.add(phases.circling / load.circling, Bound::magnetic);
  limit.add(phases.damping / load.damping, Bound::drag);
}

layout::ForceLoad mostLoadAt(double h, const Settings& settings, std::uint32_t count) {
  constexpr double leeway = 1.3;
  const Phases phases = phasesAmong(count);
  const auto rateOf = [&](double phase) {
    return static_cast<float>(std::min(settings.dt ? never : leeway * phase / h, 1e19));
  };
  return {rateOf(phases.orbiting) * rateOf(phases.orbiting), rateOf(phases.circling), rateOf(phases.damping)};
}

double pressureOf(const layout::ForceLoad& load, const Settings& settings, const SizeStatistics& sizes,
                  double resting) {
  if (accelerationOf(load) == 0 || sizes.count == 0) return 0;
  const auto count = static_cast<double>(sizes.count);
  // In kg/m, of one layer. A planet is no part of the heap that lies on it.
  const double layer =
      std::max<double>((sizes.massSum - sizes.maxMass) / count, sizes.minMass) / (2 * sizes.meanRadius());
  const double filled =
      std::min(count, std::max(settings.size.x, settings.size.y) / (2 * sizes.meanRadius()));
  // A field may stack them across the world, and their own pull from the middle of a round heap. Balls that
  // drive themselves push every way, so that their forces mostly cancel.
  // Those that orbit bear nothing, so a heap is taken to be only a few times as deep as the present one.
  const double heaped = std::max(2.0, std::min(std::sqrt(count) / 2, 2 * std::sqrt(resting)));
  return load.carried * (layer * std::min(filled, 2 * std::sqrt(count)) + sizes.maxMassPerDiameter) +
         layer * (load.pulled * heaped + load.driven * std::pow(count, 0.25));
}

// A bound orbit comes round sooner than a circular one at its greatest distance would. Nor has it
// come so far out in as little as a thirtieth of such a period, as a ball that escapes does.
OrbitStep OrbitStep::after(double wanted, double time, const layout::ForceLoad& load) const {
  constexpr double margin = 0.9, neededWithin = 1.5;
  const double period = 2 * std::numbers::pi / std::sqrt(load.orbiting);
  const bool escapes = wanted > 8 * seconds && time - neededAt < period / 30;
  if (wanted < seconds || time - neededAt > longestPeriod || escapes || seconds == 0)
    return {margin * wanted, time, period};
  if (wanted < neededWithin * seconds) return {seconds, time, period};
  return {seconds, neededAt, std::max(longestPeriod, period)};
}

}  // namespace balls
