#include "engine/faults/fault_log.hpp"
#include "engine/bodies/readings.hpp"
#include "engine/system.hpp"

namespace balls {

void FaultLog::inspect(const System& system, const EpochReport& report, std::uint32_t steps,
                       const Reading& reading, const std::function<double()>& worstOverlap) {
  const State& state = system.state;
  const Measurements& end = reading.values;
  const SizeStatistics& sizes = state.balls.sizes();
  constexpr std::uint32_t lastingSteps = 256;
  const MechanismLoad& load = reading.activity.mechanism;
  stuckSteps_ =
      load.strain.pressing > 5 * load.mostPressing && state.mechanism.isListed() ? stuckSteps_ + steps : 0;
  if (stuckSteps_ > lastingSteps &&
      std::ranges::find(warnings_, Fault::overlap, &Warning::fault) == warnings_.end())
    warnings_.push_back({Fault::overlap, state.controller.time(), 0,
                         fmt::format("{} are stuck in each other at t = {:g} s, which slows the run. Move "
                                     "them apart, or take a joint away",
                                     mostPressedPair(system), state.controller.time())});
  const std::optional<Fault> fault =
      watch.inspect({.report = report,
                     .steps = steps,
                     .end = end,
                     .diameter = 2 * sizes.meanRadius(),
                     .isSupplied = system.frame().isSupplied(),
                     .travel = end.rmsSpeed * state.controller.plan().h,
                     .patience = state.controller.shorteningForPinch(),
                     .hasFixedStep = system.model.settings.dt > 0,
                     .pressSpeed = state.drive.isRelentless(sizes.massSum) ? state.drive.topSpeed : 0,
                     .strain = reading.activity.links.sums.strain + state.liquids.mostStrain()});
  if (!fault || std::ranges::find(warnings_, *fault, &Warning::fault) != warnings_.end()) return;
  const double worst = fault == Fault::overlap ? worstOverlap() : 0;
  if (fault == Fault::overlap && worst <= FaultWatch::faultyOverlap) return;
  const FaultScene scene{system.model.settings, state.controller.time(), system.frame().balls(),
                         state.components.standing(), state.balls.features().hasForces};
  if (fault == Fault::crush) throw CrushError("{}", diagnoseCrush(scene));
  if (fault != Fault::energy) {
    const bool isPassing = fault == Fault::squash;
    if (const auto why = diagnoseSquash(scene, isPassing ? report.worst : worst, isPassing))
      throw CrushError("{}", *why);
    if (isPassing) return;
  }
  warnings_.push_back(fault == Fault::overlap ? diagnoseOverlap(scene, worst) : diagnoseEnergy(scene));
}

}  // namespace balls
