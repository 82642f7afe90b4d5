#include "engine/overlaps.hpp"

#include <algorithm>
#include "core/waiting.hpp"
#include "engine/stepping/law_kernels.hpp"

namespace balls {

Overlaps measureOverlaps(const System& system, double displacement) {
  const Broadphase& broadphase = system.state.broadphase;
  layout::Step step = system.nextStep();
  step.index = 0;
  step.maxGap = 0;
  step.virialScale = 0x1p28F;
  const StatusBuffer status(*system.device, 1);
  LawKernels survey(system, Law::survey, status);
  survey.collideWalls(step);
  if (broadphase.kind() == Partition::pairs) {
    for (const layout::Cell& cell : broadphase.cells()) survey.collideBalls(step, cell);
  } else {
    survey.surveyPairs(step, displacement);
  }
  const EpochReport sums = EpochReport().plus(status.get(0));
  const double total = static_cast<double>(sums.virial) / step.virialScale;
  return {sums.hits, sums.wallHits, sums.held > 0 ? total / static_cast<double>(sums.held) : 0, sums.worst};
}

void moveApart(System& system, double tolerance) {
  constexpr int patience = 300;  // sweeps, with a deep overlap that gets no better
  Broadphase& broadphase = system.state.broadphase;
  layout::Step step = system.nextStep();
  step.index = 0;
  step.maxGap = 0;
  const StatusBuffer status(*system.device, 1);
  LawKernels relax(system, Law::relax, status);
  // What cannot be parted in bounded time is left to the resting contacts.
  const int maximum = system.isCrowdInMidRun() ? std::max(static_cast<int>(8e6 / step.count), 4)
                                               : std::clamp(static_cast<int>(2e8 / step.count), 200, 20'000);
  double worst = 1;
  double best = never;
  for (int sweep = 0, lastGain = 0; sweep < std::min(maximum, lastGain + patience) && worst > tolerance;
       ++sweep) {
    attend("Moving the balls apart");
    status.clear();
    relax.collideWalls(step);
    broadphase.sort(system.state.balls, step);
    broadphase.listOverlaps(system.state.balls, step);
    for (const layout::Cell& cell : broadphase.cells()) relax.collideBalls(step, cell);
    worst = EpochReport().plus(status.get(0)).worst;
    if (worst < 0.99 * best || worst < 0.4) lastGain = sweep;
    if (lastGain == sweep) best = worst;
  }
  relax.collideWalls(step);
  broadphase.sort(system.state.balls, step);
}

}  // namespace balls
