#include "engine/bodies/step_bounds.hpp"
#include <cfloat>

namespace balls {
namespace {

constexpr double fewMovers = 4, manyMovers = 64;

// A few parts are watched one by one, and short steps cost them little. Of many, only the slow motions show.
double between(double few, double many, std::uint32_t movers) {
  const double share = std::clamp(std::log(movers / fewMovers) / std::log(manyMovers / fewMovers), 0.0, 1.0);
  return few * std::pow(many / few, share);
}

// In its own sizes: how far a body may go in a step.
double travelOf(std::uint32_t movers) {
  return between(0.1, 0.3, movers);
}

// In rad: how far the fastest swing may go in a step. A chain's zigzag is stable up to 1 in these terms.
double phaseOf(std::uint32_t movers) {
  return between(0.02, 0.4, movers);
}

}  // namespace

void limitForMechanism(StepLimit& limit, const MechanismLoad& load, double last) {
  if (load.movers == 0) return;
  const layout::Strain& strain = load.strain;
  // In sizes: how far a contact's force may press it in.
  const double overlap = between(0.002, 0.02, load.movers);
  StepLimit own;
  own.add(travelOf(load.movers) / strain.swiftness, Bound::bodies);
  // The force on a body that is stuck inside something grows as the step shortens, and would shorten it
  // without end.
  const double shortest = CONTACT_PHASE * std::sqrt(overlap / load.mostPressing);
  // In a heap that is falling some contact always has a spike of force, which passes before it has sunk in.
  const double pressing =
      std::min<double>(strain.pressing, load.movers > manyMovers ? load.pressingAtRest : never);
  own.add(std::max(CONTACT_PHASE * std::sqrt(overlap / pressing), shortest), Bound::stiffness);
  own.add(std::max(phaseOf(load.movers) / std::sqrt(strain.turning), shortest), Bound::rods);
  own.add(between(0.025, 0.4, load.movers) / std::sqrt(strain.quickest), Bound::springs);
  // A step that followed a swing's force up and down would pump it, as a child does.
  constexpr double margin = 0.9, keptWithin = 1.5, growth = 1.1;
  if (last > 0 && own.seconds < never)
    own.seconds = own.seconds < last                ? margin * own.seconds
                  : own.seconds < keptWithin * last ? last
                                                    : growth * last;
  limit.add(own.seconds, own.bound);
}

void chooseEffort(layout::Assembly& assembly, const Settings& settings, const SizeStatistics& balls,
                  Range masses, double phase) {
  constexpr std::uint32_t fewBodies = 32, fewBalls = 1000;
  constexpr double maxSweeps = 256, maxRounds = 32768;
  // Two rounds take a heavy thing's speed down by the inverse of this ratio.
  const double ratio =
      assembly.bodies <= fewBodies ? std::max<double>(masses.high, balls.maxMass) / masses.low : 0;
  assembly.rounds = static_cast<std::uint32_t>(std::min(40 * ratio, maxRounds));
  assembly.isOutweighed = ratio > 4 ? 1 : 0;
  // With the best overshoot, an error shrinks by a share of 2 / sqrt(ratio) in a sweep.
  const double slowness = assembly.cells > 0 ? std::sqrt(std::max(1.0, masses.high / masses.low)) : 0;
  const double wanted =
      assembly.bodies <= fewBodies && balls.count <= fewBalls ? 2 + 2 * slowness : slowness / 2;
  assembly.sweeps = assembly.cells > 0 ? static_cast<std::uint32_t>(std::clamp(wanted, 1.0, maxSweeps)) : 1;
  assembly.overshoot = static_cast<float>(std::max(1.0, 2 * slowness / (1 + slowness)));
  assembly.maxTravel = settings.dt ? FLT_MAX : static_cast<float>(1.5 * travelOf(assembly.tied));
  assembly.maxPhase =
      settings.dt ? FLT_MAX : static_cast<float>(1.6 * std::max(phaseOf(assembly.tied), phase));
}

}  // namespace balls
