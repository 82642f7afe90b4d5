// The members of Simulation that change it between steps.
#include <algorithm>

#include "engine/limits.hpp"
#include "engine/simulation.hpp"

namespace balls {

// Overlaps that no step made would be undone by force, violently or never. They are moved apart first.
void Simulation::relaxOverlaps() {
  constexpr double tolerance = 0.001;
  constexpr double pileTolerance = 0.05;  // a saved pile is meant to overlap a little
  const bool isPile = state_.features().contacts && settings_.gravity != 0;
  if (overlaps().worst <= (isPile ? pileTolerance : tolerance)) return;
  edit([&] { overlapSolver_.relax(state_, parameters(), stepper_.broadphase(), components(), tolerance); });
  watch_.checkOverlapsNext();
}

std::optional<Ball> Simulation::ball(std::uint32_t id) {
  const auto slot = queries_.slotOf(state_, id);
  return slot ? std::optional(state_.readSlots(*slot, 1, parameters()).front()) : std::nullopt;
}

std::optional<Nearest> Simulation::nearest(glm::dvec2 point, double within) {
  return queries_.nearest(state_, parameters(), point, within);
}

void Simulation::change(const Settings& settings) {
  if (settings.size != settings_.size || settings.boundary != settings_.boundary) {
    throw Error("the size and the boundary of a running simulation cannot change. Start a new one");
  }
  if (needsContacts(settings)) {
    BallFeatures features = state_.features();
    features.contacts = true;
    requireRoom(device_->info(), count(), features);
  }
  edit([&] {
    if (std::exchange(settings_, settings).partition != settings.partition) partitionAnew();
  });
}

void Simulation::add(std::vector<Ball> balls) {
  requireValid(settings_, balls);
  edit([&] {
    append(std::move(balls));
    mayOverlap_ = true;
  });
}

void Simulation::pour(Emitter emitter, std::uint64_t count) {
  Settings settings = settings_;
  settings.seed += state_.nextId() + steps();
  emitter.rate = static_cast<double>(count);
  Emitters once(settings, {components().standing(), {emitter}});
  edit([&] {
    std::vector<Ball> born =
        once.emit(1, [&](const Region& region) { return queries_.within(state_, parameters(), region); });
    requireValid(settings_, born);
    if (!born.empty()) append(std::move(born));
  });
}

void Simulation::brush(const Brush& brush) {
  edit([&] {
    queries_.brush(state_, parameters(),
                   {state_.ticks().fromMetres(brush.centre), static_cast<float>(brush.radius),
                    static_cast<float>(brush.pull), static_cast<float>(brush.scale),
                    static_cast<float>(brush.jiggle), brush.erase ? 1U : 0U});
    if (brush.erase) dropErased();
  });
}

void Simulation::setComponents(std::vector<Component> components) {
  edit([&] {
    Components fresh(*device_, settings_, std::move(components));
    mayOverlap_ |= !fresh.inherit(stepper_.components());
    if (!fresh.empty()) state_.addPreviousPositions();
    // Without components, nothing has kept the previousPositions up to date.
    if (stepper_.components().empty() && !fresh.empty()) {
      state_.buffers().previousPositions.copyBytesFrom(state_.buffers().positions,
                                                       count() * sizeof(layout::int2));
    }
    emitters_.avoid(fresh.list());
    stepper_.setComponents(std::move(fresh));
    overlapSolver_ = OverlapSolver(*device_, stepper_.components());
  });
}

void Simulation::dropErased() {
  const std::uint64_t alive = read().values.balls;
  removedByHand_ += count() - alive;
  dropEmptySlots(alive);
}

void Simulation::removeFromId(std::uint32_t firstId) {
  edit([&] {
    queries_.removeFromId(state_, firstId);
    dropErased();
  });
}

void Simulation::replace(std::span<const Ball> balls) {
  requireValid(settings_, balls);
  requirePartitionTakes(settings_.partition, balls.size());
  edit([&] {
    State state(*device_, settings_);
    state.setContacts(state_.features().contacts);
    if (!components().empty()) state.addPreviousPositions();
    state.append(balls);
    state.expect(emitters_.extremes());
    state.skipIdsBelow(state_.nextId());
    emitted_ += std::max<std::size_t>(balls.size(), count()) - count();
    removedByHand_ += count() - std::min<std::size_t>(balls.size(), count());
    state_ = std::move(state);
    partitionAnew();
    mayOverlap_ = true;
  });
}

void Simulation::place(std::uint32_t id, std::optional<glm::dvec2> position, glm::dvec2 velocity) {
  const auto slot = queries_.slotOf(state_, id);
  if (!slot) return;
  edit([&] {
    state_.buffers().velocities.set(*slot, toFloat2(velocity));
    if (!position) return;
    state_.buffers().positions.set(*slot, state_.ticks().fromMetres(*position));
    if (state_.features().traced)
      state_.buffers().previousPositions.set(*slot, state_.ticks().fromMetres(*position));
    stepper_.broadphase().sort(state_, parameters());
    mayOverlap_ = true;
  });
}

void Simulation::hold(const std::optional<MouseJoint>& hold) {
  const bool grabbing = hold && !mouse_;
  mouse_ = hold;
  if (grabbing) edit([] {});
}

}  // namespace balls
