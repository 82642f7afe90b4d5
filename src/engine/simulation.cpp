#include "engine/simulation.hpp"

#include <algorithm>
#include <cmath>

#include "engine/colliders/fates.hpp"
#include "engine/heaps.hpp"
#include "engine/limits.hpp"
#include "engine/matter/upkeep.hpp"
#include "engine/overlaps.hpp"
#include "engine/storage/columns.hpp"

namespace balls {
namespace {

// Adds to what was measured of the balls.
Activity activityOf(const System& system, Activity activity) {
  const State& state = system.state;
  const Emitters::Outlook emitters = system.emitters.outlook();
  activity.count = state.count();
  activity.isSupplied = system.isSupplied();
  activity.contacts = state.features().contacts;
  activity.hasApparatus = !system.components().empty() || !system.emitters.list().empty();
  activity.apparatusSpeed = std::max(system.drive.topSpeed, emitters.topSpeed);
  activity.mouseRate = system.mouse ? system.mouse->rate : 0;
  activity.emitterInterval = emitters.shortestInterval;
  activity.isPulled = state.features().pulled;
  activity.attraction = system.stepper.kinds.attraction();
  activity.tightestBowl = system.components().tightestBowl(state.sizes().maxRadius);
  activity.drive = system.drive;
  return activity;
}

// A ball's path in one step is its own flight and the shifts from other balls, each at most two flights.
double longestPath(const System& system) {
  const StepPlan& plan = system.controller.plan();
  return std::max(1.8 * system.state.sizes().minRadius, 3 * plan.speedLimit * plan.h);
}

// As many as are sure to leave every ball near enough for its laps to be counted.
std::uint64_t stepsBetweenLaps(const System& system) {
  const glm::dvec2 size = system.settings.size;
  return static_cast<std::uint64_t>(
      std::clamp<double>(0.4 * std::min(size.x, size.y) / longestPath(system), 1, EPOCH_STEPS));
}

// What a thermostat must keep account of. Without one, the pistons are not asked.
double bathedEnergy(const System& system, const Reading& now) {
  return now.innerEnergy +
         (system.settings.thermostat ? system.components().drive(system.settings.fall()).energy() : 0);
}

void coverComponents(System& system) {
  const SizeStatistics& sizes = system.state.sizes();
  const double margin =
      sizes.count == 0 ? 1e-3 * std::sqrt(system.settings.area()) : sizes.maxRadius + longestPath(system);
  const double attracting = sizes.maxRadius * (2 * system.stepper.kinds.attraction().surfaceReach - 1);
  system.stepper.components().cover(std::max(margin, attracting), system.state.count());
}

}  // namespace

Simulation::Simulation(Device& device, const Settings& settings, std::span<const Ball> balls,
                       const Apparatus& apparatus, std::uint16_t laterGroup, const Matter& matter)
    : system_(device, settings, apparatus), observables_(device) {
  requireValid(settings, balls);
  system_.laterGroup = laterGroup;
  system_.stepper.kinds.matter = matter;
  system_.state.setContacts(system_.losesEnergy());
  system_.fill(balls);
  requireFitting(system_, matter);
  edit([](System&) {});
}

void Simulation::buildKernels() {
  const bool emits = !system_.emitters.list().empty();
  system_.stepper.buildKernels(system_.state, system_.controller.plan(), system_.nextStep(), emits);
  if (emits) system_.within({});
  overlaps();
}

std::uint64_t Simulation::advance(const Goal& goal) {
  std::uint64_t made = 0;
  while (const std::uint64_t more = runBatch({goal.steps - made, goal.time, goal.past, goal.before}))
    made += more;
  return made;
}

std::uint64_t Simulation::runBatch(const Goal& goal) {
  const Reading& latest = observables_.latest;
  if (latest.nonFiniteBall) {
    throw NonFiniteError(
        "ball {} is no longer finite at t = {:g} s. Try a smaller --dt, or milder speeds and masses",
        *latest.nonFiniteBall, time());
  }
  if (goal.steps == 0 || time() >= std::min(goal.time, goal.past)) return 0;
  if (std::exchange(system_.mayOverlap, false)) relaxOverlaps();
  StepController& controller = system_.controller;
  const State& state = system_.state;
  std::vector<StepController::Interval> intervals = controller.stepsTowards(goal);
  if (state.features().lapped)
    intervals.resize(std::min<std::size_t>(intervals.size(), stepsBetweenLaps(system_)));
  if (intervals.empty()) return 0;
  const layout::Step next = system_.nextStep();
  std::vector<layout::Step> batch;
  batch.reserve(intervals.size());
  for (const StepController::Interval& interval : intervals)
    batch.push_back(laterStep(next, static_cast<std::uint32_t>(batch.size()), controller.plan(), interval));
  const Stepper::Outcome outcome = system_.stepper.run(system_.state, controller.plan(), batch);
  for (std::size_t made = 0; made < outcome.steps; ++made) controller.noteStep(intervals[made]);
  if (state.features().lapped)
    countLaps_.run(system_.device->spread(count()), count(), state.buffers().positions, state.buffers().laps);
  if (!outcome.halted && !controller.isEpochOver()) return outcome.steps;

  const EpochReport report = system_.stepper.report();
  closeEpoch();
  openEpoch(takeTurns());
  if (std::exchange(system_.mayOverlap, false)) relaxOverlaps();  // balls have grown
  if (!latest.nonFiniteBall && latest.values.balls > 0)
    faults_.inspect(system_, report, latest, [&] { return overlaps().worst; });
  return outcome.steps;
}

bool Simulation::takeTurns() {
  const bool isFated = meetFates(system_);
  if (components().moves() && system_.emitters.outlook().nextDue <= time() + timeStep())
    system_.emitters.follow(components().standing());
  std::vector<Ball> born = system_.emitFrom(system_.emitters, time());
  if (born.empty()) return isFated;
  system_.append(std::move(born), true);
  return true;
}

void Simulation::catchUp() {
  if (system_.controller.epochSteps() > 0 &&
      (system_.emitters.outlook().nextDue <= time() || components().rules().resizeBalls()))
    edit([&](System&) { takeTurns(); });
}

void Simulation::closeEpoch() {
  if (system_.controller.epochSteps() == 0) return;
  const EpochReport report = system_.stepper.report();
  system_.lastOverlap = report.worst;
  system_.stepper.components().noteWork(std::uint64_t{count()} * system_.controller.epochSteps());
  observables_.closeEpoch(system_);
  const Reading& end = observables_.latest;
  system_.stepper.bath.learn(bathedEnergy(system_, end), end.values.balls, system_.controller.epochSteps(),
                             system_.controller.epochSeconds());
  system_.controller.closeEpoch(report, count(), system_.state.features().contacts);
  system_.stepper.clearReport();
  system_.stepper.broadphase().adapt(settings(), system_.state, system_.nextStep(), report,
                                     observables_.latest.stray);
  system_.dropEmptySlots(observables_.latest.values.balls);
}

void Simulation::openEpoch(bool hasChanged) {
  StepController& controller = system_.controller;
  if (hasChanged) {
    system_.admitRules();
    faults_.watch.restart();
    controller.restartEnergyBudget();
    renewMatter();
    observables_.latest = observables_.read(system_);
  }
  const Reading& now = observables_.latest;
  if (now.nonFiniteBall) return;
  system_.updateDrive(now.values);
  const bool hadContacts = system_.state.features().contacts;
  const bool mustShed = hadContacts && !system_.isSupplied() && controller.isOverBudget(now.values.energy());
  const bool contacts =
      system_.losesEnergy() || controller.needsSupport() || now.values.rotationalEnergy > 0 || mustShed;
  if (contacts != hadContacts) {
    system_.state.setContacts(contacts);
    system_.partition();
  }
  // Emitters act between epochs, so one ends when a ball is due.
  controller.openEpoch(settings(), system_.state.sizes(), activityOf(system_, now.activity),
                       system_.emitters.outlook().nextDue, system_.device->tuning());
  coverComponents(system_);
}

void Simulation::renewMatter() {
  settleKinds(system_);
  if (!system_.state.features().pulled) return;
  coverComponents(system_);
  const double rise = system_.stepper.broadphase().progress().rise;
  system_.stepper.renewPulls(system_.state, system_.nextStep(),
                             observables_.read(system_).stray + std::abs(rise));
}

void Simulation::edit(const std::function<void(System&)>& change) {
  closeEpoch();
  change(system_);
  observables_.forgetRim();
  openEpoch(true);
  system_.stepper.bath.startFrom(bathedEnergy(system_, observables_.latest),
                                 observables_.latest.values.balls);
}

// Overlaps that no step made would be undone by force, violently or never. They are moved apart first.
void Simulation::relaxOverlaps() {
  constexpr double tolerance = 0.001;
  constexpr double pileTolerance = 0.05;  // a saved pile is meant to overlap a little
  const bool isPile =
      system_.state.features().contacts && (settings().weight() != 0 || system_.state.features().pulled);
  const Overlaps found = overlaps();
  if (found.worst <= (isPile ? pileTolerance : tolerance)) return;
  edit([&](System& system) {
    scatterHeaps(system, found);
    moveApart(system, tolerance);
  });
  if (!system_.isCrowdInMidRun()) faults_.watch.checkOverlapsNext();
}

void Simulation::setMouseJoint(const std::optional<MouseJoint>& joint) {
  if (!std::exchange(system_.mouse, joint) && joint) edit([](System&) {});
}

void Simulation::countImages() {
  if (settings().boundary != Boundary::walls && !system_.state.features().lapped)
    writeImages(system_.state, readImages(system_.state));
}

void Simulation::countImagesFrom(std::span<const glm::ivec2> images) {
  writeImages(system_.state, images);
}

void Simulation::resetAverages() {
  edit([&](System& system) {
    observables_.restartAverages(time());
    system.stepper.components().resetCounts();
  });
}

Overlaps Simulation::overlaps() {
  const double rise = system_.stepper.broadphase().progress().rise;
  return measureOverlaps(system_, observables_.read(system_).stray + std::abs(rise));
}

Arrays Simulation::save() {
  Arrays state;
  system_.transfer(Archive::saving(state));
  observables_.transfer(Archive::saving(state), system_);
  return state;
}

void Simulation::restore(const Arrays& state, const std::vector<Link>& links) {
  system_.stepper.links.setRules(links);
  system_.transfer(Archive::restoring(state));
  observables_.transfer(Archive::restoring(state), system_);
  system_.admitRules();
  system_.updateDrive(observables_.latest.values);
  coverComponents(system_);
}

}  // namespace balls
