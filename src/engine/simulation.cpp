#include "engine/simulation.hpp"

#include <algorithm>
#include <cmath>

#include "engine/colliders/deferred_edits.hpp"
#include "engine/heaps.hpp"
#include "engine/limits.hpp"
#include "engine/matter/link_edits.hpp"
#include "engine/matter/upkeep.hpp"
#include "engine/matter/wide_cores.hpp"
#include "engine/measure/queries.hpp"
#include "engine/overlaps.hpp"
#include "engine/rules/firing.hpp"
#include "engine/stepping/stepper.hpp"
#include "engine/storage/columns.hpp"

namespace balls {
namespace {

// Adds to what was measured of the balls.
Activity activityOf(const System& system, Activity activity) {
  const State& state = system.state;
  const BallStore& store = state.balls;
  const Emitters::Outlook emitters = state.emitters.outlook();
  activity.count = store.count();
  activity.isSupplied = system.frame().isSupplied();
  activity.contacts = store.features().contacts;
  activity.isStill = state.sleep.count() == store.count() && emitters.nextDue == never;
  activity.hasApparatus = !state.components.empty() || !state.emitters.list().empty();
  activity.apparatusSpeed = std::max(state.drive.topSpeed, emitters.topSpeed);
  activity.mouseRate = system.model.mouse ? system.model.mouse->rate : 0;
  activity.emitterInterval = emitters.shortestInterval;
  activity.emitterSlack = emitters.slack;
  activity.hasForces = store.features().hasForces;
  activity.farLoad = state.farForces.load();
  activity.pulledCount = store.count() + state.mechanism.blueprint().counts.bodies;
  activity.hasComponents = !state.components.empty();
  activity.attraction = system.model.materials.attraction();
  activity.tightestBowl = state.components.tightestBowl(store.sizes().maxRadius);
  activity.drive = state.drive;
  return activity;
}

// A ball's path in one step is its own flight and the shifts from other balls, each at most two flights.
double longestPath(const System& system) {
  const StepPlan& plan = system.state.controller.plan();
  return std::max(1.8 * system.state.balls.sizes().minRadius, 3 * plan.speedLimit * plan.h);
}

// As many as are sure to leave every ball near enough for its image counts to be counted.
std::uint64_t stepsBetweenImageCounts(const System& system) {
  const glm::dvec2 size = system.model.settings.size;
  return static_cast<std::uint64_t>(
      std::clamp<double>(0.4 * std::min(size.x, size.y) / longestPath(system), 1, EPOCH_STEPS));
}

void coverComponents(System& system) {
  const SizeStatistics& sizes = system.state.balls.sizes();
  const double margin = sizes.count == 0 ? 1e-3 * std::sqrt(system.model.settings.area())
                                         : sizes.maxRadius + longestPath(system);
  const double attracting = sizes.maxRadius * (2 * system.model.materials.attraction().surfaceCutoff - 1);
  const double wetting = LIQUID_REACH * system.model.materials.attraction().liquid.radius;
  system.state.components.cover(std::max({margin, attracting, wetting}), system.state.balls.count());
}

}  // namespace

Simulation::Simulation(std::unique_ptr<System> system) : FrameState(*system), system_(std::move(system)) {}

Simulation::Simulation(Device& device, const Settings& settings, std::span<const Ball> balls,
                       const Apparatus& apparatus, std::uint16_t laterGroup, const Matter& matter)
    : Simulation(std::make_unique<System>(device, settings, apparatus)) {
  requireValid(settings, balls);
  system_->model.laterGroup = laterGroup;
  system_->model.materials.matter = matter;
  system_->state.balls.setContacts(losesEnergy());
  system_->fill(balls);
  requireFitting(*this, matter);
  edit([](System&) {});
}

Simulation::Simulation(Simulation&&) noexcept = default;
Simulation::~Simulation() = default;

Simulation& Simulation::operator=(Simulation&& other) noexcept {
  FrameState::operator=(other);
  system_ = std::move(other.system_);
  return *this;
}

Simulation Simulation::clone() const {
  Simulation copy(std::make_unique<System>(*system_));
  device().freeSpares();
  return copy;
}

void Simulation::peek(const std::function<void()>& action) {
  Simulation before = clone();
  const Observers watching = std::exchange(observers, {});
  const auto putBack = [&] {
    *this = std::move(before);
    observers = watching;
  };
  try {
    action();
  } catch (...) {
    putBack();
    throw;
  }
  putBack();
}

void Simulation::buildKernels() {
  Stepper(*system_, observers).buildKernels();
  Sleep::buildKernel(*system_);
  if (!emitters().list().empty()) ballsWithin(*this, {});  // as the emitters will
  if (mayOverlap()) std::ignore = overlaps();
}

std::uint64_t Simulation::advance(Goal goal) {
  const std::uint64_t first = steps();
  StepController& controller = system_->state.controller;
  for (std::vector<Interval> intervals; !(intervals = planBatch(goal)).empty();) {
    const layout::Step next = nextStep();
    std::vector<layout::Step> batch;
    batch.reserve(intervals.size());
    for (const Interval& interval : intervals)
      batch.push_back(system_->laterStep(next, static_cast<std::uint32_t>(batch.size()), interval));
    prepareRules(*system_);
    const Stepper::Outcome outcome = Stepper(*system_, observers).run(batch);
    collectHits(*system_, intervals, next.index);
    for (std::size_t made = 0; made < outcome.steps; ++made) controller.noteStep(intervals[made]);
    goal.steps -= outcome.steps;
    std::size_t& batchSteps = system_->state.epoch.batchSteps;
    batchSteps =
        std::min<std::size_t>(outcome.halted ? controller.epochSteps() + 1 : 2 * batchSteps, EPOCH_STEPS);
    if (const BallBuffers& balls = store().buffers(); store().features().countsImages)
      Kernel(device(), "measure/images.cl", "countImages")
          .run(device().spread(count()), count(), balls.positions, balls.imageCounts);
    if (outcome.halted || controller.isEpochOver()) turnEpoch();
  }
  return steps() - first;
}

std::vector<Interval> Simulation::planBatch(const Goal& goal) {
  State& state = system_->state;
  if (const auto& what = state.observables.latest.nonFinite)
    throw NonFiniteError(
        "{} is no longer finite at t = {:g} s. Try a smaller --dt, or milder speeds and masses", *what,
        time());
  if (goal.steps == 0 || time() >= std::min(goal.time, goal.past)) return {};
  if (goal.setting && components().ruleLog().dueToSet()) return {};
  relaxOverlaps();
  std::vector<Interval> intervals = state.controller.stepsTowards(goal);
  intervals.resize(std::min(intervals.size(), state.epoch.batchSteps));
  if (store().features().countsImages)
    intervals.resize(std::min<std::size_t>(intervals.size(), stepsBetweenImageCounts(*system_)));
  return intervals;
}

void Simulation::turnEpoch() {
  State& state = system_->state;
  const EpochReport report = state.epoch.report();
  const std::uint32_t made = state.controller.epochSteps();
  closeEpoch();
  const bool hasChanged = takeTurns();
  if (hasChanged) state.sleep.wakeAll(*system_);
  openEpoch(hasChanged);
  relaxOverlaps();  // balls may have grown
  if (const Reading& latest = state.observables.latest;
      !latest.nonFinite && (latest.values.balls > 0 || !mechanism().empty()))
    state.faults.inspect(*system_, report, made, latest, [&] { return overlaps().worst; });
}

bool Simulation::takeTurns() {
  Emitters& sources = system_->state.emitters;
  bool isEdited = fireRules(*system_);
  isEdited |= applyDeferredEdits(*system_);
  isEdited |= system_->state.nursery.deliver(*system_);
  if (components().moves() && sources.outlook().nextDue <= time() + timeStep())
    components().hasFreeBodies() ? sources.avoid(components().standing())
                                 : sources.follow(components().standing());
  std::vector<Ball> born = system_->emitFrom(sources, time(), lastStep());
  if (born.empty()) return isEdited;
  system_->append(std::move(born), true);
  return true;
}

void Simulation::catchUp() {
  if (system_->state.controller.epochSteps() > 0 &&
      (emitters().outlook().nextDue <= time() || components().rules().resizeBalls() ||
       !components().ruleLog().pending.empty() || system_->state.nursery.waiting() > 0))
    edit([&](System&) { takeTurns(); });
}

void Simulation::closeEpoch() {
  State& state = system_->state;
  const std::uint32_t made = state.controller.epochSteps();
  if (made == 0) return;
  const EpochReport report = state.epoch.report();
  state.lastOverlap = report.worst;
  state.components.noteWork(std::uint64_t{count()} * made);
  state.farForces.readLoad();
  state.sleep.look(*system_);
  state.observables.closeEpoch(*system_);
  const Reading& end = state.observables.latest;
  state.bath.learn(end.innerEnergy, end.values.balls, made, state.controller.epochSeconds());
  state.controller.closeEpoch(report, count(), store().features().contacts);
  state.epoch.clear();
  state.broadphase.adapt(settings(), state.balls, nextStep(), report, end.displacement);
  system_->dropEmptySlots(end.values.balls);
}

void Simulation::openEpoch(bool hasChanged) {
  State& state = system_->state;
  StepController& controller = state.controller;
  if (hasChanged) {
    system_->admitRules();
    state.faults.watch.restart();
    controller.restartEnergyBudget();
    state.components.follow(trend());
    settleMaterials(*system_);
    if (state.liquids.isUnplanned())
      state.liquids.plan(*this, activityOf(*system_, state.observables.read(*system_).activity));
    if (store().features().hasForces || !mechanism().empty()) {
      coverComponents(*system_);
      Stepper(*system_, {}).renewForces(displacement());
    }
    state.observables.latest = state.observables.read(*system_);
  }
  const Reading& now = state.observables.latest;
  if (now.nonFinite) return;
  system_->updateDrive(now);

  const bool hadContacts = store().features().contacts;
  const bool mustShed = hadContacts && !isSupplied() && controller.isOverBudget(now.values.energy());
  const bool contacts = losesEnergy() || controller.needsRestingContacts() || now.ballsSpin || mustShed;
  if (contacts != hadContacts) {
    state.sleep.wakeAll(*system_);
    state.balls.setContacts(contacts);
    system_->partition();
  }
  const double stiffness = controller.plan().stiffness;
  Activity activity = activityOf(*system_, now.activity);
  activity.liquid = state.liquids.plan(*this, activity);
  // Emitters act between epochs, so one ends when a ball is due. A spawned one that waits is due now.
  const double due = state.nursery.waiting() > 0 ? time() : emitters().outlook().nextDue;
  controller.openEpoch(settings(), sizes(), activity, due, device().tuning());
  if (controller.plan().stiffness != stiffness) state.sleep.wakeAll(*system_);
  state.mechanism.keepListed(*system_);
  state.components.scaleLoads((sizes().massSum + state.drive.freeMass) * controller.plan().ordinarySpeed);
  coverComponents(*system_);
}

void Simulation::edit(const std::function<void(System&)>& change) {
  State& state = system_->state;
  closeEpoch();
  state.sleep.wakeAll(*system_);
  change(*system_);
  state.observables.forgetRim();
  openEpoch(true);
  state.bath.startFrom(state.observables.latest.innerEnergy, state.observables.latest.values.balls);
}

// Overlaps that no step made would be undone by force, violently or never. They are moved apart first.
void Simulation::relaxOverlaps() {
  constexpr double tolerance = 0.001;
  constexpr double pileTolerance = 0.05;  // a saved pile is meant to overlap a little
  constexpr double softTolerance = 0.2;   // soft grains are left to their springs
  if (!std::exchange(system_->state.mayOverlap, false)) return;
  if (hasWideCores(*this)) edit([&](System& system) { partWideCores(system, tolerance); });
  const bool isPile =
      store().features().contacts && (settings().gravityMagnitude() != 0 || store().features().hasForces);
  const Overlaps found = overlaps();
  if (found.worst <= (settings().stiffness ? softTolerance : isPile ? pileTolerance : tolerance)) return;
  edit([&](System& system) {
    scatterHeaps(system, found);
    partLinkedBalls(system, [&] { moveApart(system, settings().stiffness ? softTolerance / 2 : tolerance); });
  });
  if (!system_->isCrowdInMidRun()) system_->state.faults.watch.checkOverlapsNext();
}

void Simulation::setMouseJoint(const std::optional<MouseJoint>& joint) {
  if (!std::exchange(system_->model.mouse, joint) && joint) edit([](System&) {});
}

void Simulation::setLaterGroup(std::uint16_t group) {
  if (group != laterGroup()) edit([&](System& system) { system.model.laterGroup = group; });
}

void Simulation::countImages() {
  if (settings().boundary != Boundary::walls && !store().features().countsImages)
    countImagesFrom(readImages(store()));
}

void Simulation::countImagesFrom(std::span<const glm::ivec2> images) {
  writeImages(system_->state.balls, images);
}

Measurements Simulation::measure() const {
  return system_->state.observables.measure(*system_);
}

Measurements Simulation::measuredAtLastEpoch() const {
  return system_->state.observables.atLastEpoch();
}

Overlaps Simulation::overlaps() const {
  return measureOverlaps(*system_, displacement());
}

double Simulation::displacement() const {
  return system_->state.observables.read(*system_).displacement + std::abs(broadphase().progress().rise);
}

void Simulation::resetAverages() {
  State& state = system_->state;
  if (state.controller.epochSteps() > 0) {
    closeEpoch();
    openEpoch(false);
  }
  state.observables.restartAverages(time());
  state.components.resetCounts();
}

double Simulation::averagesStart() const {
  return system_->state.observables.averages.start;
}

const std::vector<Warning>& Simulation::warnings() const {
  return system_->state.faults.warnings();
}

std::span<const Warning> Simulation::takeNewWarnings() {
  return system_->state.faults.takeNew();
}

Arrays Simulation::save() {
  Arrays arrays;
  system_->transfer(Archive::saving(arrays));
  return arrays;
}

void Simulation::restore(const Arrays& arrays, const std::vector<Link>& links) {
  system_->state.links.setRules(links);
  system_->transfer(Archive::restoring(arrays));
  system_->admitRules();
  system_->updateDrive(system_->state.observables.latest);
  coverComponents(*system_);
}

}  // namespace balls
