#include "engine/simulation.hpp"

#include <algorithm>
#include <cmath>

#include "core/parse.hpp"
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
      emitted_(balls.size()) {
  requireValid(settings, balls);
  for (const Ball& ball : emitters_.extremes())
    inContext("an emitter", [&] { requireValid(settings, {&ball, 1}); });
  state_.setContacts(needsContacts(settings) || components().needContacts());
  if (!components().empty()) state_.addPreviousPositions();
  state_.append(balls);
  state_.expect(emitters_.extremes());
  partitionAnew();
  openEpoch(meter_.read(settings_, state_, parameters()));
}

layout::Step Simulation::parameters() const {
  return parameters(plan_.h, 0);
}

layout::Step Simulation::parameters(double h, std::uint32_t stepsAhead) const {
  const Ticks& ticks = state_.ticks();
  layout::MouseJoint hand{};
  hand.id = NO_BALL;
  if (hold_) {
    // A harder pull than this would crush the balls in its way.
    const double crushing = 0.05 * plan_.stiffness * plan_.stiffness * state_.sizes().minRadius;
    hand = {ticks.fromMetres(hold_->target), hold_->id, static_cast<float>(hold_->rate),
            static_cast<float>(hold_->maxSpeed),
            static_cast<float>(crushing > 0 ? crushing : 4 * hold_->rate * hold_->maxSpeed)};
  }
  return {
      .metresPerTick = toFloat2(ticks.metresPerTick()),
      .ticksPerMetre = toFloat2(1.0 / ticks.metresPerTick()),
      .seed = {static_cast<std::uint32_t>(settings_.seed), static_cast<std::uint32_t>(settings_.seed >> 32)},
      .hand = hand,
      .count = state_.count(),
      .propertyMask = state_.features().mixed ? ~0U : 0U,
      .walls = ticks.walls(),
      .index = epoch_.steps + stepsAhead,
      .stamp = static_cast<std::uint32_t>(steps_ + stepsAhead + 2),
      .mayRemove = components().mayRemove() ? 1U : 0U,
      .time = static_cast<float>(time_),
      .h = static_cast<float>(h),
      .plannedH = static_cast<float>(plan_.h),
      .gravity = static_cast<float>(settings_.gravity),
      .restitution = static_cast<float>(settings_.restitution),
      .friction = static_cast<float>(settings_.friction),
      .rollingResistance = static_cast<float>(settings_.rollingResistance),
      .speedLimitSquared = static_cast<float>(std::min(plan_.speedLimit * plan_.speedLimit, 1e38)),
      .reach = static_cast<float>(plan_.reach),
      .rigidity = static_cast<float>(plan_.rigidity(h)),
      .pushRate = static_cast<float>(plan_.pushRate(h))};
}

void Simulation::enqueueStep(double h, double end, std::uint32_t stepsAhead) {
  layout::Step step = parameters(h, stepsAhead);
  step.time = static_cast<float>(end);
  stepper_.move(state_, step);
  stepper_.collideWalls(law(), state_, step, tallies_);
  stepper_.sortIfDue(state_, step, plan_.speedLimit * h);
  stepper_.collideBalls(law(), state_, step, tallies_);
  if (StepObserver* observer = stepper_.observer()) observer->enqueueAfterStep(step, stepper_.halts());
}

// Some drivers finish compiling only at the first launch, so this launches a step that is already halted.
void Simulation::buildKernels() {
  const layout::Step step = parameters();
  stepper_.halt(step.index);
  stepper_.move(state_, step);
  stepper_.collideWalls(law(), state_, step, tallies_);
  stepper_.collideBalls(law(), state_, step, tallies_);
  stepper_.takeHalt();
  meter_.total(tallies_, false);
  overlaps();
}

std::uint64_t Simulation::advance(const Goal& goal) {
  const std::uint64_t start = steps_;
  while (true) {
    if (const auto id = epoch_.start.nonFiniteBall) {
      throw NonFiniteError(
          "ball {} is no longer finite at t = {:g} s. Try a smaller --dt, or milder speeds and masses", *id,
          time_);
    }
    if (steps_ - start == goal.steps || time_ >= std::min(goal.time, goal.past)) return steps_ - start;
    if (std::exchange(mayOverlap_, false)) relaxOverlaps();
    runBatch(goal, goal.steps - (steps_ - start));
  }
}

// Queues steps up to the end of the epoch without waiting, then asks how many of them ran.
void Simulation::runBatch(const Goal& goal, std::uint64_t mostSteps) {
  if (StepObserver* observer = stepper_.observer()) observer->catchUp();
  std::vector<std::pair<double, double>> lengthsAndEnds;
  const auto room =
      static_cast<std::uint32_t>(std::min<std::uint64_t>(mostSteps, epoch_.length - epoch_.steps));
  for (double time = time_; lengthsAndEnds.size() < room && time < std::min(goal.time, goal.past);) {
    const double left = goal.time - time;
    const bool isLast = left < 1.0001 * plan_.h;  // rounding must not leave a sliver of a step
    const double h = isLast && left < 0.9999 * plan_.h ? left : plan_.h;
    time = isLast ? goal.time : time + h;
    enqueueStep(h, time, static_cast<std::uint32_t>(lengthsAndEnds.size()));
    lengthsAndEnds.emplace_back(h, time);
  }

  const auto halt = stepper_.takeHalt();
  if (halt) lengthsAndEnds.resize(*halt - epoch_.steps);
  for (const auto& [h, end] : lengthsAndEnds) {
    time_ = end;
    steps_++;
    epoch_.steps++;
    epoch_.seconds += h;
  }
  // The halted steps may have sorted. Sorting once more makes it immaterial how many there were.
  if (halt) stepper_.sort(state_, parameters());
  if (!halt && epoch_.steps < epoch_.length) return;
  closeEpoch();
  std::vector<Ball> born = emitters_.emit(
      time_, [&](const Region& region) { return queries_.within(state_, parameters(), region); });
  const bool unchanged = born.empty();
  if (!unchanged) append(std::move(born));
  openEpoch(unchanged ? epoch_.start : meter_.read(settings_, state_, parameters()));
}

void Simulation::closeEpoch() {
  if (epoch_.steps == 0) return;
  const Reading now = meter_.read(settings_, state_, parameters());
  const Totals totals = meter_.total(tallies_, true);
  averages_.add(totals, epoch_.steps, epoch_.seconds, epoch_.start, now);
  if (epoch_.steps >= EPOCH_STEPS / 4 && count() > 0) {
    collisionRate_ = 2 * static_cast<double>(totals.hits) / (count() * epoch_.seconds);
  }
  // A passing overlap does not call for supports, and the last support is not let go in haste.
  needsSupport_ = state_.features().contacts ? totals.held > 0 : totals.held >= EPOCH_STEPS;
  crushed_ = totals.worst > 0;
  epoch_ = {.start = now};
  dropEmptySlots(now.values.balls);
}

void Simulation::dropEmptySlots(std::uint64_t alive) {
  if (alive == count()) return;
  stepper_.sort(state_, parameters());
  state_.truncate(static_cast<std::uint32_t>(alive));
  partitionAnew();
}

void Simulation::append(std::vector<Ball> balls) {
  if (state_.nextId() + balls.size() >= FIRST_OBSTACLE_ID) throw Error("there are no ids left for new balls");
  requirePartitionTakes(settings_.partition, count() + balls.size());
  std::uint32_t id = state_.nextId();
  for (Ball& ball : balls) ball.id = id++;
  state_.append(balls);
  emitted_ += balls.size();
  partitionAnew();
}

void Simulation::openEpoch(const Reading& now) {
  epoch_ = {.start = now};
  if (now.nonFiniteBall) return;
  const bool contacts = needsContacts(settings_) || components().needContacts() || needsSupport_ ||
                        now.values.rotationalEnergy > 0;
  if (contacts != state_.features().contacts) {
    state_.setContacts(contacts);
    partitionAnew();
  }
  const Activity activity{.rmsSpeed = now.values.rmsSpeed,
                          .maxSpeed = now.values.maxSpeed,
                          .meanHeight = now.meanHeight,
                          .collisionRate = collisionRate_,
                          .contacts = contacts,
                          .crushed = crushed_,
                          .apparatusSpeed = std::max(components().topSpeed(), emitters_.topSpeed()),
                          .handRate = hold_ ? hold_->rate : 0};
  plan_ = planStep(settings_, state_.sizes(), activity, plan_);
  // Emitters act between epochs, so one ends when a ball is due.
  const double stepsToEmission = std::ceil((emitters_.nextDue() - time_) / plan_.h);
  epoch_.length =
      static_cast<std::uint32_t>(std::clamp<double>(stepsToEmission, EPOCH_STEPS / 4.0, EPOCH_STEPS));
  coverComponents();
}

// A ball's path in one step is its own flight and the shifts from other balls, each at most two flights.
void Simulation::coverComponents() {
  const SizeStatistics& sizes = state_.sizes();
  if (sizes.count == 0) {
    stepper_.components().cover(1e-3 * std::sqrt(settings_.area()));
    return;
  }
  stepper_.components().cover(sizes.maxRadius +
                              std::max(1.8 * sizes.minRadius, 3 * plan_.speedLimit * plan_.h));
}

void Simulation::partitionAnew() {
  stepper_.partition(settings_, state_);
  stepper_.sort(state_, parameters());
  if (const std::size_t needed = stepper_.tallyCount(count()); needed != tallies_.size()) {
    tallies_ = Buffer<layout::CollisionCounters>(*device_, needed);
  }
}

void Simulation::edit(const std::function<void()>& change) {
  closeEpoch();
  change();
  openEpoch(meter_.read(settings_, state_, parameters()));
}

Measurements Simulation::measure() {
  Averages averages = averages_;
  Reading now = epoch_.start;
  if (epoch_.steps > 0) {
    now = meter_.read(settings_, state_, parameters());
    averages.add(meter_.total(tallies_, false), epoch_.steps, epoch_.seconds, epoch_.start, now);
  }
  now.values.emitted = emitted_;
  now.values.removed = removedByHand_ + components().absorbed();
  now.values.blocked = emitters_.blocked();
  return averages.combinedWith(now, settings_);
}

void Simulation::resetAverages() {
  edit([&] {
    averages_ = {};
    averagesStart_ = time_;
    stepper_.components().resetCounts();
  });
}

Totals Simulation::sweepWith(Law law) {
  const Buffer<layout::CollisionCounters> tallies(*device_, tallies_.size());
  layout::Step step = parameters();
  step.reach = 0;
  stepper_.collideWalls(law, state_, step, tallies);
  stepper_.collideBalls(law, state_, step, tallies);
  return meter_.total(tallies, false);
}

Overlaps Simulation::overlaps() {
  const Totals totals = sweepWith(Law::survey);
  const double mean = totals.held > 0 ? totals.virial / static_cast<double>(totals.held) : 0;
  return {totals.hits, totals.wallHits, mean, totals.worst};
}

}  // namespace balls
