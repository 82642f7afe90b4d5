#include "engine/overlap_solver.hpp"

#include <algorithm>

namespace balls {

OverlapSolver::OverlapSolver(Device& device, const Components& components)
    : device_(&device),
      survey_(device, Law::survey, components, nullptr),
      relax_(device, Law::relax, components, nullptr),
      surveyPairs_(device, "broadphase/survey_pairs.cl", "surveyPairs"),
      status_(device, 1) {}

Overlaps OverlapSolver::measure(const State& state, layout::Step step, const Broadphase& broadphase,
                                const Components& components, double stray) {
  step.index = 0;
  step.reach = 0;
  step.virialScale = 0x1p28F;
  status_.clear();
  const LawTarget target{state, step, broadphase, status_};
  survey_.collideWalls(target, components, {}, {});
  if (broadphase.kind() == Partition::pairs) {
    for (const layout::Cell& cell : broadphase.cells()) survey_.collideBalls(target, cell);
  } else {
    surveyPairs_.run(device_->spread(step.count), solverArguments(target),
                     broadphase.bins().arguments({.stray = static_cast<float>(stray)}, {}));
  }
  const EpochReport sums = EpochReport().plus(status_.get(0));
  const double total = static_cast<double>(sums.virial) / step.virialScale;
  return {sums.hits, sums.wallHits, sums.held > 0 ? total / static_cast<double>(sums.held) : 0, sums.worst};
}

void OverlapSolver::relax(State& state, layout::Step step, Broadphase& broadphase,
                          const Components& components, double tolerance) {
  constexpr int mostSweeps = 20'000;
  constexpr int patience = 300;  // sweeps, with a deep overlap that gets no better
  step.index = 0;
  step.reach = 0;
  const LawTarget target{state, step, broadphase, status_};
  // What cannot be parted in bounded time is left to the supports.
  const int sweeps = std::clamp(static_cast<int>(2e8 / state.count()), 200, mostSweeps);
  double worst = 1;
  double best = std::numeric_limits<double>::infinity();
  for (int sweep = 0, lastGain = 0; sweep < std::min(sweeps, lastGain + patience) && worst > tolerance;
       ++sweep) {
    status_.clear();
    relax_.collideWalls(target, components, {}, {});
    broadphase.sort(state, step);
    broadphase.listOverlaps(state, step);
    for (const layout::Cell& cell : broadphase.cells()) relax_.collideBalls(target, cell);
    worst = EpochReport().plus(status_.get(0)).worst;
    if (worst < 0.99 * best || worst < 0.4) lastGain = sweep;
    if (lastGain == sweep) best = worst;
  }
  broadphase.sort(state, step);
}

}  // namespace balls
