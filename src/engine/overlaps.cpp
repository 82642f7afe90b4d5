#include "engine/overlaps.hpp"

#include <algorithm>

namespace balls {

Overlaps measureOverlaps(const System& system, double stray) {
  Device& device = *system.device;
  const Broadphase& broadphase = system.stepper.broadphase();
  layout::Step step = system.nextStep();
  step.index = 0;
  step.reach = 0;
  step.virialScale = 0x1p28F;
  const StatusBuffer status(device, 1);
  const LawTarget target{system.state, step, broadphase, status, system.stepper.kinds, system.components()};
  LawKernels survey(device, Law::survey, system.components(), nullptr, target.kinds.preamble());
  survey.collideWalls(target, {});
  if (broadphase.kind() == Partition::pairs) {
    for (const layout::Cell& cell : broadphase.cells()) survey.collideBalls(target, cell);
  } else {
    Kernel(device, "broadphase/survey_pairs.cl", "surveyPairs", target.kinds.preamble())
        .run(device.spread(step.count), target.arguments(),
             broadphase.bins().arguments({.stray = static_cast<float>(stray)}, {}));
  }
  const EpochReport sums = EpochReport().plus(status.get(0));
  const double total = static_cast<double>(sums.virial) / step.virialScale;
  return {sums.hits, sums.wallHits, sums.held > 0 ? total / static_cast<double>(sums.held) : 0, sums.worst};
}

void moveApart(System& system, double tolerance) {
  constexpr int patience = 300;  // sweeps, with a deep overlap that gets no better
  Broadphase& broadphase = system.stepper.broadphase();
  layout::Step step = system.nextStep();
  step.index = 0;
  step.reach = 0;
  const StatusBuffer status(*system.device, 1);
  const LawTarget target{system.state, step, broadphase, status, system.stepper.kinds, system.components()};
  LawKernels relax(*system.device, Law::relax, system.components(), nullptr, target.kinds.preamble());
  // What cannot be parted in bounded time is left to the supports.
  const int most = system.isCrowdInMidRun() ? std::max(static_cast<int>(8e6 / step.count), 4)
                                            : std::clamp(static_cast<int>(2e8 / step.count), 200, 20'000);
  double worst = 1;
  double best = never;
  for (int sweep = 0, lastGain = 0; sweep < std::min(most, lastGain + patience) && worst > tolerance;
       ++sweep) {
    status.clear();
    relax.collideWalls(target, {});
    broadphase.sort(system.state, step);
    broadphase.listOverlaps(system.state, step);
    for (const layout::Cell& cell : broadphase.cells()) relax.collideBalls(target, cell);
    worst = EpochReport().plus(status.get(0)).worst;
    if (worst < 0.99 * best || worst < 0.4) lastGain = sweep;
    if (lastGain == sweep) best = worst;
  }
  relax.collideWalls(target, {});
  broadphase.sort(system.state, step);
}

}  // namespace balls
