#include "engine/simulation.hpp"

#include <algorithm>
#include <cmath>

#include "core/parse.hpp"
#include "engine/blow_forecast.hpp"
#include "engine/limits.hpp"

namespace balls {

bool needsContacts(const Settings& settings) {
  return settings.restitution < 1 || settings.friction > 0 || settings.rollingResistance > 0;
}

Simulation::Simulation(Device& device, const Settings& settings, std::span<const Ball> balls,
                       const Apparatus& apparatus)
    : device_(&device),
      settings_(settings),
      state_(device, settings),
      stepper_(device, Components(device, settings, apparatus.components)),
      emitters_(settings, apparatus),
      meter_(device),
      queries_(device),
      overlapSolver_(device, components()),
      emitted_(balls.size()) {
  requireValid(settings, balls);
  for (const Ball& ball : emitters_.extremes())
    inContext("an emitter", [&] { requireValid(settings, {&ball, 1}); });
  state_.setContacts(needsContacts(settings) || components().needContacts());
  if (!components().empty()) state_.addPreviousPositions();
  state_.append(balls);
  state_.expect(emitters_.extremes());
  for (const Ball& ball : balls) laterGroup_ = std::max(laterGroup_, groupIndex(ball.group + 1U));
  partitionAnew();
  openEpoch(read());
}

layout::Step Simulation::parameters() const {
  return nextStepOf(controller_, settings_, state_, mouse_, components().mayRemove());
}

Reading Simulation::read() {
  return meter_.read(settings_, state_, parameters(), stepper_.wallImpulses(), broadphase().progress().rise);
}

Averages Simulation::averagesUpTo(const Reading& now) const {
  Averages averages = averages_;
  averages.add(stepper_.report(), parameters().virialScale, controller_.epochSteps(),
               controller_.epochSeconds(), epochStart_, now);
  return averages;
}

void Simulation::buildKernels() {
  stepper_.buildKernels(state_, controller_.plan(), parameters(), !emitters_.list().empty());
  if (!emitters_.list().empty()) queries_.within(state_, parameters(), {});
  overlaps();
}

std::uint64_t Simulation::advance(const Goal& goal) {
  std::uint64_t made = 0;
  while (const std::uint64_t more = runBatch({goal.steps - made, goal.time, goal.past, goal.before}))
    made += more;
  return made;
}

std::uint64_t Simulation::runBatch(const Goal& goal) {
  if (const auto id = epochStart_.nonFiniteBall) {
    throw NonFiniteError(
        "ball {} is no longer finite at t = {:g} s. Try a smaller --dt, or milder speeds and masses", *id,
        time());
  }
  if (goal.steps == 0 || time() >= std::min(goal.time, goal.past)) return 0;
  if (std::exchange(mayOverlap_, false)) relaxOverlaps();
  const std::vector<StepController::Interval> intervals = controller_.stepsTowards(goal);
  if (intervals.empty()) return 0;
  const layout::Step next = parameters();
  std::vector<layout::Step> batch;
  batch.reserve(intervals.size());
  for (const StepController::Interval& interval : intervals)
    batch.push_back(laterStep(next, static_cast<std::uint32_t>(batch.size()), controller_.plan(), interval));
  const Stepper::Outcome outcome = stepper_.run(state_, controller_.plan(), batch);
  for (std::size_t made = 0; made < outcome.steps; ++made) controller_.noteStep(intervals[made]);
  if (!outcome.halted && !controller_.isEpochOver()) return outcome.steps;

  const EpochReport report = stepper_.report();
  closeEpoch();
  if (components().moves() && emitters_.nextDue() <= time() + timeStep())
    emitters_.follow(components().standing());
  std::vector<Ball> born = emitters_.emit(
      time(), [&](const Region& region) { return queries_.within(state_, parameters(), region); });
  const bool unchanged = born.empty();
  if (!unchanged) append(std::move(born));
  openEpoch(unchanged ? epochStart_ : read());
  lookForFaults(report);
  return outcome.steps;
}

bool Simulation::isSupplied() const {
  const bool fallsForEver = settings_.gravity != 0 && settings_.isPeriodic(1);
  return drive_.canSupply() || mouse_ || fallsForEver;
}

void Simulation::noteChangeOfEnergy() {
  watch_.restart();
  controller_.restartEnergyBudget();
}

void Simulation::lookForFaults(const EpochReport& report) {
  const Measurements& end = epochStart_.values;
  if (epochStart_.nonFiniteBall || end.balls == 0) return;
  const std::optional<Fault> fault =
      watch_.inspect({.report = report,
                      .end = end,
                      .diameter = 2 * state_.sizes().meanRadius(),
                      .isSupplied = isSupplied(),
                      .travel = end.rmsSpeed * timeStep(),
                      .hasFixedStep = settings_.dt > 0,
                      .pressSpeed = drive_.isRelentless(state_.sizes().massSum) ? drive_.topSpeed : 0});
  if (!fault || std::ranges::find(warnings_, *fault, &Warning::fault) != warnings_.end()) return;
  const double worst = fault == Fault::overlap ? overlaps().worst : 0;
  if (fault == Fault::overlap && worst <= FaultWatch::faultyOverlap) return;
  const FaultScene scene{settings_, time(), balls(), components().standing()};
  if (fault == Fault::crush) throw CrushError("{}", diagnoseCrush(scene).message);
  warnings_.push_back(fault == Fault::overlap ? diagnoseOverlap(scene, worst) : diagnoseEnergy(scene));
}

Simulation Simulation::sharingCopy() const {
  Simulation copy = *this;
  copy.setObserver(nullptr);
  return copy;
}

void Simulation::closeEpoch() {
  if (controller_.epochSteps() == 0) return;
  const Reading now = read();
  const EpochReport report = stepper_.report();
  averages_ = averagesUpTo(now);
  controller_.closeEpoch(report, count(), state_.features().contacts);
  stepper_.clearReport();
  stepper_.broadphase().adapt(settings_, state_, parameters(), report, now.stray);
  epochStart_ = now;
  dropEmptySlots(now.values.balls);
}

void Simulation::dropEmptySlots(std::uint64_t alive) {
  if (alive == count()) return;
  stepper_.broadphase().sort(state_, parameters());
  state_.truncate(static_cast<std::uint32_t>(alive));
  partitionAnew();
}

void Simulation::append(std::vector<Ball> balls) {
  if (state_.nextId() + balls.size() >= FIRST_OBSTACLE_ID) throw Error("there are no ids left for new balls");
  requirePartitionTakes(settings_.partition, count() + balls.size());
  std::uint32_t id = state_.nextId();
  for (Ball& ball : balls) {
    ball.id = id++;
    ball.group = laterGroup_;
  }
  state_.append(balls);
  emitted_ += balls.size();
  noteChangeOfEnergy();
  partitionAnew();
}

void Simulation::openEpoch(const Reading& now) {
  epochStart_ = now;
  if (now.nonFiniteBall) return;
  drive_ = components().drive(settings_.gravity);
  const bool mustShed =
      state_.features().contacts && !isSupplied() && controller_.isOverBudget(now.values.energy());
  const bool contacts = needsContacts(settings_) || components().needContacts() ||
                        controller_.needsSupport() || now.values.rotationalEnergy > 0 || mustShed;
  if (contacts != state_.features().contacts) {
    state_.setContacts(contacts);
    partitionAnew();
  }
  const Activity activity{.count = count(),
                          .rmsSpeed = now.values.rmsSpeed,
                          .maxSpeed = now.values.maxSpeed,
                          .ordinaryMaxSpeed = now.ordinaryMaxSpeed,
                          .middleRisingSpeed = now.middleRisingSpeed,
                          .maxSpeedInRise = now.maxSpeedInRise,
                          .massSpread = now.massSpread,
                          .meanHeight = now.meanHeight,
                          .energy = now.values.energy(),
                          .isSupplied = isSupplied(),
                          .contacts = contacts,
                          .hasApparatus = !components().empty() || !emitters_.list().empty(),
                          .apparatusSpeed = std::max(drive_.topSpeed, emitters_.topSpeed()),
                          .mouseRate = mouse_ ? mouse_->rate : 0,
                          .emitterInterval = emitters_.shortestInterval(),
                          .stepForBlows = stepForBlows(),
                          .tightestBowl = components().tightestBowl(state_.sizes().maxRadius),
                          .drive = drive_};
  // Emitters act between epochs, so one ends when a ball is due.
  controller_.openEpoch(settings_, state_.sizes(), activity, emitters_.nextDue(), device_->tuning());
  coverComponents();
}

double Simulation::stepForBlows() const {
  if (settings_.gravity == 0 || count() < 2 || count() > mostBallsForecast) return never;
  return longestStepForBlows(settings_, state_.readSlots(0, count(), parameters()), state_.loadedSlots());
}

// A ball's path in one step is its own flight and the shifts from other balls, each at most two flights.
void Simulation::coverComponents() {
  const SizeStatistics& sizes = state_.sizes();
  if (sizes.count == 0) {
    stepper_.components().cover(1e-3 * std::sqrt(settings_.area()), 0);
    return;
  }
  stepper_.components().cover(
      sizes.maxRadius + std::max(1.8 * sizes.minRadius, 3 * controller_.plan().speedLimit * timeStep()),
      count());
}

void Simulation::partitionAnew() {
  stepper_.broadphase().partition(settings_, state_, parameters());
}

void Simulation::edit(const std::function<void()>& change) {
  closeEpoch();
  change();
  noteChangeOfEnergy();
  openEpoch(read());
}

Measurements Simulation::measure() {
  Averages averages = averages_;
  Reading now = epochStart_;
  if (controller_.epochSteps() > 0) {
    now = read();
    averages = averagesUpTo(now);
  }
  now.values.emitted = emitted_;
  now.values.removed = removedByHand_ + components().absorbed();
  now.values.blocked = emitters_.blocked();
  return averages.combinedWith(now, settings_);
}

void Simulation::resetAverages() {
  edit([&] {
    averages_ = {};
    averagesStart_ = time();
    stepper_.components().resetCounts();
  });
}

Overlaps Simulation::overlaps() {
  return overlapSolver_.measure(state_, parameters(), broadphase(), components(),
                                read().stray + std::abs(broadphase().progress().rise));
}

// The names here are part of the snapshot format.
void Simulation::transfer(const Archive& archive) {
  archive.value("emitted", emitted_);
  archive.value("removed_by_hand", removedByHand_);
  archive.value("averages_start", averagesStart_);
  archive.value("may_overlap", mayOverlap_);
  archive.value("later_group", laterGroup_);
  controller_.transfer(archive);
  averages_.transfer(archive);
  emitters_.transfer(archive);
  state_.transfer(archive, !components().empty());
  stepper_.transfer(archive, settings_, state_, parameters());
  if (archive.isRestoring()) {
    epochStart_ = read();
    Archive::require(epochStart_.values.balls == count() || components().mayRemove(), "id");
  }
  archive.value("epoch_start_balls", epochStart_.values.balls);
  archive.value("epoch_start_temperature", epochStart_.values.temperature);
}

Arrays Simulation::save() {
  Arrays state;
  transfer(Archive::saving(state));
  return state;
}

void Simulation::restore(const Arrays& state) {
  transfer(Archive::restoring(state));
  Archive::require(!controller_.plan().followsOutliers() ||
                       (!state_.features().contacts && partition() == Partition::grid),
                   "plan_ordinary_speed");
  drive_ = components().drive(settings_.gravity);
  coverComponents();
}

}  // namespace balls
