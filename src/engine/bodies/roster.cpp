#include "engine/bodies/roster.hpp"

#include "core/sorted.hpp"
#include "engine/colliders/components.hpp"
#include "engine/matter/links.hpp"
#include "engine/size_statistics.hpp"
#include "engine/trend.hpp"
#include "geometry/pieces.hpp"

namespace balls {

Roster::Roster(const FrameState& frame, std::span<const Joint> joints, std::span<const Tie> ties,
               bool needsAll, Blueprint& plan)
    : frame_(frame), plan_(plan), components_(frame.components().withoutBroken()) {
  const Components& parts = frame.components();
  const std::vector<Link>& links = frame.links().list();
  const bool hasFree = parts.hasFreeBodies();
  std::vector<bool> isNeeded;
  isNeeded.reserve(components_.size());
  for (const Component& own : components_) isNeeded.push_back((needsAll || hasFree) && own.isBarrier());
  const auto need = [&](const std::vector<std::string>& names) {
    for (const std::string& name : names) {
      if (const auto index = names_.find(name)) isNeeded[*index] = true;
    }
  };
  for (const Joint& joint : joints) need(joint.components);
  for (const Link& link : links) {
    need(link.ends.components);
    need(link.ends.over);
  }

  plan.moverOf.assign(components_.size(), NO_MOVER);
  const std::vector<layout::Frame> frames = parts.frames();
  const auto addThose = [&](const auto& isChosen) {
    for (std::uint32_t index = 0; index < components_.size(); ++index) {
      if (plan.moverOf[index] == NO_MOVER && isChosen(index)) addComponent(index, frames[index]);
    }
    return static_cast<std::uint32_t>(plan.movers.size());
  };
  plan.counts.bodies = addThose([&](std::uint32_t index) { return components_[index].givesWay(); });
  addTied(ties);
  for (const Trend::Rate& rate : frame.trend().links) {
    const auto link = static_cast<std::size_t>(rate.index);
    if (link >= links.size() || !links[link].ends.anchor || rate.place == glm::dvec2(0)) continue;
    drifting_[link] = static_cast<std::uint32_t>(plan.movers.size());
    add(layout::MOVER_DRIFTING, *links[link].ends.anchor, rate.place);
  }
  if (hasFree) addWalls(true);
  plan.counts.moving = addThose([&](std::uint32_t index) {
    return isNeeded[index] && parts.rowOf(index).motion != layout::MOTION_NONE;
  });
  addThose([&](std::uint32_t index) { return isNeeded[index]; });
  if (hasFree) addWalls(false);
}

layout::Mover& Roster::add(std::uint32_t kind, glm::dvec2 point, glm::dvec2 velocity) {
  const double since = frame_.time() - frame_.trend().start;
  return plan_.movers.emplace_back(
      layout::Mover{.motion = {toFloat4(velocity.x, velocity.y, 0, 0)},
                    .position = frame_.ticks().shifted(frame_.ticks().fromMetres(point), velocity * since),
                    .turn = {1, 0},
                    .allowance = FLT_MAX,
                    .size = FLT_MAX,
                    .kind = kind,
                    .component = NO_COMPONENT,
                    .island = static_cast<std::uint32_t>(plan_.movers.size())});
}

void Roster::addComponent(std::uint32_t index, const layout::Frame& frame) {
  const Component& own = components_[index];
  const std::uint32_t motion = frame_.components().rowOf(index).motion;
  plan_.moverOf[index] = static_cast<std::uint32_t>(plan_.movers.size());
  layout::Mover& mover = add(!own.enabled                    ? layout::MOVER_GONE
                             : motion == layout::MOTION_BODY ? layout::MOVER_BODY
                             : motion == layout::MOTION_NONE ? layout::MOVER_STILL
                                                             : layout::MOVER_DRIVEN,
                             {0, 0});
  const Bulk bulk = own.givesWay() ? bulkOf(own) : Bulk{.reach = own.outline().extent(), .size = FLT_MAX};
  mover.component = index;
  mover.belt = static_cast<float>(own.belt());
  mover.turn = frame.now.turn;
  mover.angle = std::llround(std::atan2(double{mover.turn.y}, mover.turn.x) / radiansOf(1));
  mover.centre = toFloat2(bulk.centre);
  mover.reach = static_cast<float>(bulk.reach);
  mover.size = static_cast<float>(bulk.size);
  const glm::dvec2 arm = armOf(mover, bulk.centre);
  mover.position = frame_.ticks().shifted(frame.now.origin, arm);
  if (mover.kind == layout::MOVER_GONE) return;
  mover.motion[layout::VELOCITY] =
      toFloat4(frame.velocity.x - frame.spin * arm.y, frame.velocity.y + frame.spin * arm.x, frame.spin, 0);
  if (mover.kind != layout::MOVER_BODY) return;
  mover.yield = toFloat4(1 / bulk.mass, 1 / bulk.mass, bulk.inertia > 0 ? 1 / bulk.inertia : 0, 0);
  if (const Piston* piston = own.piston()) mover.force = toFloat2(piston->force * piston->direction);
  // Until they have been counted, as many balls as could touch it.
  if (frame_.count() > 0)
    mover.sharers = static_cast<std::uint32_t>(
        std::min<double>(frame_.count(), 1 + 3 * bulk.reach / frame_.sizes().minRadius));
}

void Roster::addWalls(bool moving) {
  const Settings& world = frame_.settings();
  const WallBelts belts = world.belts();
  const std::array clockwise{-belts.left, belts.right, belts.floor, -belts.ceiling};
  for (std::uint32_t wall = 0; wall < layout::WALL_COUNT; ++wall) {
    const int axis = static_cast<int>(wall / 2);
    glm::dvec2 point = world.size / 2.0, velocity(0);
    point[axis] = wall % 2 * world.size[axis];
    velocity[axis] = wall % 2 * frame_.trend().wallSpeed[axis];
    if (world.isPeriodic(axis) || moving != (velocity[axis] != 0)) continue;
    layout::Mover& mover = add(moving ? layout::MOVER_DRIFTING : layout::MOVER_STILL, point, velocity);
    mover.component = NO_COMPONENT + 1 + wall;
    mover.belt = static_cast<float>(clockwise.at(wall));
  }
}

void Roster::addTied(std::span<const Tie> ties) {
  std::vector<std::uint32_t>& ids = plan_.tiedIds = idsOfTies(ties);
  for (const Link& link : frame_.links().list()) {
    if (link.ends.reachesComponents()) std::ranges::copy(link.ends.ids(), std::back_inserter(ids));
  }
  sortUnique(ids);
  const std::vector<std::uint32_t> nodes = frame_.links().nodeIds().read();
  for (const std::uint32_t id : ids) {
    layout::Mover& mover = add(layout::MOVER_BALL, {0, 0});
    mover.id = id;
    mover.slot = NO_BALL;
    mover.isNode = std::ranges::binary_search(nodes, id) ? 1 : 0;
  }
  plan_.counts.tied = static_cast<std::uint32_t>(plan_.movers.size());
}

std::uint32_t Roster::ofBall(std::uint32_t id) const {
  return plan_.counts.bodies + rankAmong(plan_.tiedIds, id);
}

std::uint32_t Roster::ofName(std::string_view name) const {
  const auto index = names_.find(name);
  return index ? plan_.moverOf[*index] : NO_MOVER;
}

std::uint32_t Roster::anchorAt(glm::dvec2 point, std::size_t link) {
  if (const auto found = drifting_.find(link); found != drifting_.end()) return found->second;
  return add(layout::MOVER_STILL, point).island;
}

void Roster::close() {
  plan_.counts.movers = add(layout::MOVER_STILL, {0, 0}).island + 1;
}

}  // namespace balls
