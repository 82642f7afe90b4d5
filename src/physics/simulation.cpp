#include "physics/simulation.hpp"

#include <algorithm>
#include <cmath>

#include "physics/limits.hpp"

namespace balls {
namespace {

layout::float2 toFloat2(glm::dvec2 v) {
  return {static_cast<float>(v.x), static_cast<float>(v.y)};
}

}  // namespace

bool needsContacts(const Settings& settings) {
  return settings.restitution < 1 || settings.friction > 0 || settings.rollingResistance > 0;
}

Simulation::Simulation(Device& device, const Settings& settings, std::span<const Ball> balls)
    : device_(&device),
      settings_(settings),
      store_(device, settings),
      stages_(device),
      meter_(device),
      finder_(device) {
  requireValid(settings, balls);
  store_.setContacts(needsContacts(settings));
  store_.append(balls);
  partitionAnew();
  openEpoch(meter_.read(settings_, store_, parameters()));
}

layout::Step Simulation::parameters() const {
  return parameters(plan_.h, 0);
}

layout::Step Simulation::parameters(double h, std::uint32_t stepsAhead) const {
  const Ticks& ticks = store_.ticks();
  layout::Hand hand{};
  hand.id = NO_BALL;
  if (hold_) {
    // A harder pull than this would crush the balls in its way.
    const double crushing = 0.05 * plan_.stiffness * plan_.stiffness * store_.census().minRadius;
    hand = {ticks.fromMetres(hold_->target), hold_->id, static_cast<float>(hold_->rate),
            static_cast<float>(hold_->maxSpeed),
            static_cast<float>(crushing > 0 ? crushing : 4 * hold_->rate * hold_->maxSpeed)};
  }
  return {.metresPerTick = toFloat2(ticks.metresPerTick()),
          .ticksPerMetre = toFloat2(1.0 / ticks.metresPerTick()),
          .hand = hand,
          .count = store_.count(),
          .shapeMask = store_.features().mixed ? ~0U : 0U,
          .walls = ticks.walls(),
          .index = epoch_.steps + stepsAhead,
          .stamp = static_cast<std::uint32_t>(steps_ + stepsAhead + 2),
          .h = static_cast<float>(h),
          .gravity = static_cast<float>(settings_.gravity),
          .restitution = static_cast<float>(settings_.restitution),
          .friction = static_cast<float>(settings_.friction),
          .rollingResistance = static_cast<float>(settings_.rollingResistance),
          .speedLimitSquared = static_cast<float>(std::min(plan_.speedLimit * plan_.speedLimit, 1e38)),
          .reach = static_cast<float>(plan_.reach),
          .rigidity = static_cast<float>(plan_.rigidity(h)),
          .pushRate = static_cast<float>(plan_.pushRate(h))};
}

void Simulation::enqueueStep(double h, std::uint32_t stepsAhead) {
  const layout::Step step = parameters(h, stepsAhead);
  stages_.move(store_, step);
  stages_.collideWalls(law(), store_, step, tallies_);
  stages_.sortIfDue(store_, step, plan_.speedLimit * h);
  stages_.collideBalls(law(), store_, step, tallies_);
}

// Some drivers finish compiling only at the first launch, so this launches a step that is already halted.
void Simulation::buildKernels() {
  const layout::Step step = parameters();
  stages_.halt(step.index);
  stages_.move(store_, step);
  stages_.collideWalls(law(), store_, step, tallies_);
  stages_.collideBalls(law(), store_, step, tallies_);
  stages_.takeHalt();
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
  std::vector<std::pair<double, double>> lengthsAndEnds;
  const auto room =
      static_cast<std::uint32_t>(std::min<std::uint64_t>(mostSteps, EPOCH_STEPS - epoch_.steps));
  for (double time = time_; lengthsAndEnds.size() < room && time < std::min(goal.time, goal.past);) {
    const double left = goal.time - time;
    const bool isLast = left < 1.0001 * plan_.h;  // rounding must not leave a sliver of a step
    const double h = isLast && left < 0.9999 * plan_.h ? left : plan_.h;
    time = isLast ? goal.time : time + h;
    enqueueStep(h, static_cast<std::uint32_t>(lengthsAndEnds.size()));
    lengthsAndEnds.emplace_back(h, time);
  }

  const auto halt = stages_.takeHalt();
  if (halt) lengthsAndEnds.resize(*halt - epoch_.steps);
  for (const auto& [h, end] : lengthsAndEnds) {
    time_ = end;
    steps_++;
    epoch_.steps++;
    epoch_.seconds += h;
  }
  // The halted steps may have sorted. Sorting once more makes it immaterial how many there were.
  if (halt) stages_.sort(store_, parameters());
  if (halt || epoch_.steps == EPOCH_STEPS) {
    closeEpoch();
    openEpoch(epoch_.start);
  }
}

void Simulation::closeEpoch() {
  if (epoch_.steps == 0) return;
  const Reading now = meter_.read(settings_, store_, parameters());
  const Totals totals = meter_.total(tallies_, true);
  averages_.add(totals, epoch_.steps, epoch_.seconds, epoch_.start, now);
  if (epoch_.steps >= EPOCH_STEPS / 4 && count() > 0) {
    collisionRate_ = 2 * static_cast<double>(totals.hits) / (count() * epoch_.seconds);
  }
  // A passing overlap does not call for supports, and the last support is not let go in haste.
  needsSupport_ = store_.features().contacts ? totals.held > 0 : totals.held >= EPOCH_STEPS;
  epoch_ = {.start = now};
}

void Simulation::openEpoch(const Reading& now) {
  epoch_ = {.start = now};
  if (now.nonFiniteBall) return;
  const bool contacts = needsContacts(settings_) || needsSupport_ || now.values.rotationalEnergy > 0;
  if (contacts != store_.features().contacts) {
    store_.setContacts(contacts);
    partitionAnew();
  }
  const Activity activity{
      count(),  now.values.rmsSpeed,    now.values.maxSpeed, now.meanHeight, collisionRate_,
      contacts, hold_ ? hold_->rate : 0};
  plan_ = planStep(settings_, store_.census(), activity, plan_);
}

void Simulation::partitionAnew() {
  stages_.partition(settings_, store_, parameters());
  tallies_ = Buffer<layout::Tally>(*device_, stages_.tallyCount(count()));
}

template <typename Change>
void Simulation::edit(const Change& change) {
  closeEpoch();
  change();
  openEpoch(meter_.read(settings_, store_, parameters()));
}

Measurements Simulation::measure() {
  if (epoch_.steps == 0) return averages_.combinedWith(epoch_.start, settings_);
  const Reading now = meter_.read(settings_, store_, parameters());
  Averages averages = averages_;
  averages.add(meter_.total(tallies_, false), epoch_.steps, epoch_.seconds, epoch_.start, now);
  return averages.combinedWith(now, settings_);
}

void Simulation::resetAverages() {
  edit([&] { averages_ = {}; });
}

Totals Simulation::sweepWith(Law law) {
  const Buffer<layout::Tally> tallies(*device_, tallies_.size());
  layout::Step step = parameters();
  step.reach = 0;
  stages_.collideWalls(law, store_, step, tallies);
  stages_.collideBalls(law, store_, step, tallies);
  return meter_.total(tallies, false);
}

Overlaps Simulation::overlaps() {
  const Totals totals = sweepWith(Law::survey);
  const double mean = totals.held > 0 ? totals.virial / static_cast<double>(totals.held) : 0;
  return {totals.hits, totals.wallHits, mean, totals.worst};
}

// Overlaps that no step made would be undone by force, violently or never. They are moved apart first.
void Simulation::relaxOverlaps() {
  constexpr double tolerance = 0.001;
  constexpr double pileTolerance = 0.05;  // a saved pile is meant to overlap a little
  constexpr int mostSweeps = 20'000;
  const bool isPile = store_.features().contacts && settings_.gravity != 0;
  if (overlaps().worst <= (isPile ? pileTolerance : tolerance)) return;
  edit([&] {
    // What cannot be parted in bounded time is left to the supports.
    const int sweeps = std::clamp(static_cast<int>(2e8 / count()), 200, mostSweeps);
    double worst = 1;
    for (int sweep = 0; sweep < sweeps && worst > tolerance; ++sweep) {
      worst = sweepWith(Law::relax).worst;
      stages_.sort(store_, parameters());
    }
  });
}

std::optional<Ball> Simulation::ball(std::uint32_t id) {
  const auto slot = finder_.slotOf(store_, id);
  return slot ? std::optional(store_.readSlots(*slot, 1).front()) : std::nullopt;
}

std::optional<Nearest> Simulation::nearest(glm::dvec2 point, double within) {
  return finder_.nearest(store_, parameters(), point, within);
}

void Simulation::change(const Settings& settings) {
  if (settings.size != settings_.size || settings.boundary != settings_.boundary) {
    throw Error("the size and the boundary of a running simulation cannot change. Start a new one");
  }
  if (needsContacts(settings)) {
    requireRoom(device_->info(), count(), {store_.features().mixed, store_.features().coloured, true});
  }
  edit([&] {
    if (std::exchange(settings_, settings).partition != settings.partition) partitionAnew();
  });
}

void Simulation::add(std::vector<Ball> balls) {
  std::uint32_t id = store_.nextId();
  for (Ball& ball : balls) ball.id = id++;
  requireValid(settings_, balls);
  requirePartitionTakes(settings_.partition, count() + balls.size());
  edit([&] {
    store_.append(balls);
    partitionAnew();
    mayOverlap_ = true;
  });
}

void Simulation::removeFromId(std::uint32_t firstId) {
  edit([&] {
    finder_.removeFromId(store_, firstId);
    stages_.sort(store_, parameters());
    store_.truncate(static_cast<std::uint32_t>(meter_.read(settings_, store_, parameters()).values.balls));
    partitionAnew();
  });
}

void Simulation::replace(std::span<const Ball> balls) {
  requireValid(settings_, balls);
  requirePartitionTakes(settings_.partition, balls.size());
  edit([&] {
    BallStore store(*device_, settings_);
    store.setContacts(store_.features().contacts);
    store.append(balls);
    store_ = std::move(store);
    partitionAnew();
    mayOverlap_ = true;
  });
}

void Simulation::place(std::uint32_t id, std::optional<glm::dvec2> position, glm::dvec2 velocity) {
  const auto slot = finder_.slotOf(store_, id);
  if (!slot) return;
  edit([&] {
    store_.buffers().velocities.set(*slot, toFloat2(velocity));
    if (!position) return;
    store_.buffers().positions.set(*slot, store_.ticks().fromMetres(*position));
    stages_.sort(store_, parameters());
    mayOverlap_ = true;
  });
}

void Simulation::hold(const std::optional<Hold>& hold) {
  const bool grabbing = hold && !hold_;
  hold_ = hold;
  if (grabbing) edit([] {});
}

}  // namespace balls
