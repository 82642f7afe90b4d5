#include "engine/system.hpp"

#include <bit>

#include "core/parse.hpp"
#include "engine/limits.hpp"
#include "engine/matter/upkeep.hpp"
#include "engine/storage/columns.hpp"

namespace balls {

bool needsContacts(const Settings& settings) {
  return settings.restitution < 1 || settings.friction > 0 || settings.rollingResistance > 0;
}

System::System(Device& owner, const Settings& world, const Apparatus& apparatus)
    : device(&owner),
      settings(world),
      state(owner, world),
      stepper(owner, Components(owner, world, apparatus.components)),
      emitters(world, apparatus) {}

void System::updateDrive(const Measurements& start) {
  drive = components().drive(settings.fall());
  stepper.bath.plan(settings.thermostat, start);
  if (settings.thermostat) drive.hottest = std::max(drive.hottest, settings.thermostat->temperature);
}

layout::Step System::nextStep() const {
  return nextStepOf(controller, settings, state, mouse, components().mayRemove(), components().moves());
}

bool System::losesEnergy() const {
  return stepper.kinds.empty() ? needsContacts(settings) || components().needContacts()
                               : stepper.kinds.losesEnergy();
}

bool System::isSupplied() const {
  const bool fallsForEver = (settings.gravity != 0 && settings.isPeriodic(1)) ||
                            (settings.gravityAcross != 0 && settings.isPeriodic(0));
  return drive.canSupply() || mouse || fallsForEver;
}

std::vector<Ball> System::within(const Region& region) {
  std::uint32_t found = 256;
  do {
    discs.reserve(*device, found);
    answer.clear();
    run("edits/queries.cl", "findWithin", state.ticks().fromMetres(region.centre()),
        toFloat2(region.size() / 2.0), answer, static_cast<std::uint32_t>(discs.size()), discs);
    found = answer.get(0);
  } while (found > discs.size());
  std::vector<Ball> near;
  near.reserve(found);
  for (const layout::float4& disc : discs.read(found))
    near.push_back({.position = region.centre() + glm::dvec2(disc.x, disc.y),
                    .radius = disc.z,
                    .id = std::bit_cast<std::uint32_t>(disc.w)});
  return near;
}

void System::requireRoomToEmit(const Emitters& sources, double time) const {
  if (const std::uint64_t more = sources.expectedBy(time); more > 0)
    inContext("with what the emitters make",
              [&] { requireRoom(device->info(), state.count() + more, state.features()); });
}

std::vector<Ball> System::emitFrom(Emitters& sources, double time) {
  requireRoomToEmit(sources, time);
  std::vector<Ball> born = sources.emit(time, [&](const Region& region) { return within(region); });
  std::vector<std::uint16_t> groups;
  for (std::size_t index = 0; !born.empty() && index < sources.list().size(); ++index)
    groups.push_back(groupOfEmitter(stepper.kinds.matter, sources.list(), index, laterGroup));
  for (Ball& ball : born) ball.group = groups[ball.group];
  return born;
}

void System::fill(std::span<const Ball> first) {
  State fresh(*device, settings);
  fresh.setContacts(state.features().contacts);
  if (!components().empty()) fresh.addPreviousPositions();
  fresh.append(first);
  if (state.features().lapped) {
    // Only balls that are all given back, in their order, keep their images.
    std::vector<glm::ivec2> images = readImages(state);
    if (images.size() != first.size()) images.assign(first.size(), glm::ivec2(0));
    writeImages(fresh, images);
  }
  fresh.expect(emitters.extremes());
  fresh.skipIdsBelow(state.nextId());
  emitted += std::max<std::size_t>(first.size(), state.count()) - state.count();
  removedByHand += state.count() - std::min<std::size_t>(first.size(), state.count());
  state = std::move(fresh);
  mayOverlap = true;
  partition();
}

void System::append(std::vector<Ball> added, bool keepsGroups) {
  if (state.nextId() + added.size() >= FIRST_OBSTACLE_ID) throw Error("there are no ids left for new balls");
  requirePartitionTakes(settings.partition, state.count() + added.size());
  std::uint32_t id = state.nextId();
  for (Ball& ball : added) {
    ball.id = id++;
    if (!keepsGroups) ball.group = laterGroup;
  }
  state.append(added);
  emitted += added.size();
  partition();
}

void System::moveSlots(const std::vector<std::uint32_t>& slots, const std::vector<layout::int2>& places) {
  run("edits/queries.cl", "moveSlots", Buffer(*device, slots), Buffer(*device, places),
      static_cast<std::uint32_t>(slots.size()));
  stepper.broadphase().sort(state, nextStep());
}

void System::dropEmptySlots(std::uint64_t alive) {
  if (alive == state.count()) return;
  stepper.broadphase().sort(state, nextStep());
  state.truncate(static_cast<std::uint32_t>(alive));
  partition();
}

// The names here are part of the snapshot format.
void System::transfer(const Archive& archive) {
  archive.value("emitted", emitted);
  archive.value("removed_by_hand", removedByHand);
  archive.value("may_overlap", mayOverlap);
  archive.value("later_group", laterGroup);
  controller.transfer(archive);
  emitters.transfer(archive);
  state.transfer(archive, !components().empty());
  transferMatter(*this, archive);
  stepper.transfer(archive, settings, state, nextStep());
  Archive::require(!archive.isRestoring() || !controller.plan().followsOutliers() ||
                       (!state.features().contacts && !state.features().pulled &&
                        stepper.broadphase().kind() == Partition::grid),
                   "plan_ordinary_speed");
}

}  // namespace balls
