#include "engine/system.hpp"

#include <unordered_map>

#include "engine/limits.hpp"
#include "engine/matter/upkeep.hpp"
#include "engine/measure/queries.hpp"
#include "engine/storage/columns.hpp"

namespace balls {

System::System(Device& owner, const Settings& world, const Apparatus& apparatus)
    : device(&owner),
      model{world, MaterialTable(owner), apparatus.forceFields},
      state{{owner, world},
            {owner, world, apparatus.components},
            {world, apparatus},
            Links(owner),
            {owner, apparatus.joints},
            FarForces(owner),
            Broadphase(owner),
            HeatBath(owner),
            EpochLog(owner),
            Observables(owner)} {}

void System::updateDrive(const Reading& start) {
  Drive& drive = state.drive = state.components.drive();
  drive.heldSpeed =
      std::max({drive.heldSpeed, std::abs(model.trend.wallSpeed.x), std::abs(model.trend.wallSpeed.y)});
  for (const Trend::Rate& rate : model.trend.links)
    drive.heldSpeed = std::max(drive.heldSpeed, glm::length(rate.place) + std::abs(rate.size.x));
  for (const double rate : model.trend.swelling) drive.heldSpeed = std::max(drive.heldSpeed, std::abs(rate));
  drive.hasMotors =
      std::ranges::any_of(state.mechanism.joints, [](const Joint& joint) { return joint.motor.has_value(); });
  const double bodySpeed = start.activity.mechanism.strain.topSpeed;
  drive.topSpeed = std::max(drive.topSpeed, model.settings.belts().fastest());
  drive.drivenSpeed = std::max(drive.topSpeed, drive.heldSpeed);
  drive.topSpeed = std::max(drive.drivenSpeed, bodySpeed);
  for (Drive::Press& press : drive.presses) press.speed = bodySpeed;
  state.bath.plan(model.settings.thermostat, start.values);
  if (model.settings.thermostat)
    state.drive.hottest = std::max(state.drive.hottest, model.settings.thermostat->temperature);
}

std::vector<Ball> System::emitFrom(Emitters& sources, double time, double lastStep) const {
  requireRoomToEmit(*this, sources, time);
  std::vector<Ball> born = sources.emit(model.settings, time, lastStep,
                                        [&](const Region& region) { return ballsWithin(*this, region); });
  std::vector<std::uint16_t> groups;
  for (std::size_t index = 0; !born.empty() && index < sources.list().size(); ++index)
    groups.push_back(groupOfEmitter(model.materials.matter, sources.list(), index, model.laterGroup));
  for (Ball& ball : born) ball.group = groups[ball.group];
  return born;
}

// Without its pressure a liquid would take each edit for a new start, and give way to a wall that is eased.
static void carryPressures(const BallStore& old, std::span<const Ball> balls, BallStore& fresh) {
  const std::vector<std::uint32_t> ids = old.buffers().ids.read(old.count());
  const std::vector<layout::Flow> before = old.buffers().flows.read(old.count());
  std::unordered_map<std::uint32_t, float> stored(ids.size());
  for (std::size_t slot = 0; slot < ids.size(); ++slot) stored[ids[slot]] = before[slot].stored;
  std::vector<layout::Flow> flows(balls.size());
  for (std::size_t slot = 0; slot < balls.size(); ++slot) flows[slot].stored = stored[balls[slot].id];
  fresh.setMatter(false, false, true);
  fresh.buffers().flows.write(flows);
}

void System::fill(std::span<const Ball> first) {
  BallStore fresh(*device, model.settings);
  fresh.setContacts(state.balls.features().contacts);
  if (!state.components.empty()) fresh.addPreviousPositions();
  fresh.append(first);
  if (state.balls.features().hasLiquid) carryPressures(state.balls, first, fresh);
  if (state.balls.features().countsImages) {
    // Only balls that are all given back, in their order, keep their images.
    std::vector<glm::ivec2> images = readImages(state.balls);
    if (images.size() != first.size()) images.assign(first.size(), glm::ivec2(0));
    writeImages(fresh, images);
  }
  fresh.expect(state.emitters.extremes());
  fresh.skipIdsBelow(state.balls.nextId());
  state.emitted += std::max<std::size_t>(first.size(), state.balls.count()) - state.balls.count();
  state.removedByHand += state.balls.count() - std::min<std::size_t>(first.size(), state.balls.count());
  state.balls = std::move(fresh);
  state.mayOverlap = true;
  partition();
}

void System::append(std::vector<Ball> added, bool keepsGroups) {
  if (state.balls.nextId() + added.size() >= FIRST_OBSTACLE_ID)
    throw Error("there are no ids left for new balls");
  requirePartitionTakes(model.settings.partition, state.balls.count() + added.size());
  std::uint32_t id = state.balls.nextId();
  for (Ball& ball : added) {
    ball.id = id++;
    if (!keepsGroups) ball.group = model.laterGroup;
  }
  state.balls.append(added);
  state.emitted += added.size();
  partition();
}

void System::moveSlots(const std::vector<std::uint32_t>& slots, const std::vector<layout::int2>& places) {
  runOnBalls(*this, queryKernels, "moveSlots", Buffer(*device, slots), Buffer(*device, places),
             static_cast<std::uint32_t>(slots.size()));
  sort();
}

void System::dropEmptySlots(std::uint64_t alive) {
  if (alive == state.balls.count()) return;
  state.sleep.wakeAll(*this);
  sort();
  state.balls.truncate(static_cast<std::uint32_t>(alive));
  partition();
}

// The names here are part of the snapshot format.
void System::transfer(const Archive& archive) {
  archive.value("emitted", state.emitted);
  archive.value("removed_by_hand", state.removedByHand);
  archive.value("may_overlap", state.mayOverlap);
  archive.value("later_group", model.laterGroup);
  state.controller.transfer(archive);
  model.trend.transfer(archive);
  state.emitters.transfer(archive);
  state.balls.transfer(archive, !state.components.empty());
  transferMatter(*this, archive);
  state.broadphase.transfer(archive, model.settings, state.balls, nextStep());
  state.components.transfer(archive);
  if (archive.isRestoring()) state.components.follow(model.trend);
  state.rankings.transfer(archive);
  state.nursery.transfer(archive);
  state.mechanism.transfer(*this, archive);
  if (archive.isRestoring()) markBalls(*this);
  state.farForces.transfer(archive);
  state.liquids.transfer(*this, archive);
  state.bath.transfer(archive);
  state.sleep.transfer(archive);
  state.epoch.transfer(archive, state.balls.nextId());
  Archive::require(!archive.isRestoring() || !state.controller.plan().followsOutliers() ||
                       (!state.balls.features().contacts && !state.balls.features().hasForces &&
                        state.broadphase.kind() == Partition::grid),
                   "plan_ordinary_speed");
  state.observables.transfer(archive, *this);
}

}  // namespace balls
