#include "engine/bodies/blueprint.hpp"

#include "core/disjoint_sets.hpp"
#include "engine/bodies/rigging.hpp"
#include "engine/colliders/components.hpp"
#include "engine/matter/links.hpp"

namespace balls {
namespace {

// Rows of a closed loop may do one job twice, or stand in a straight line, where they could bear nothing
// across it. They give way by this share, which leaves a taut chain a sag of about a hundredth.
constexpr float giveOfLoop = 2e-4F;

bool isRigid(const layout::Restraint& row) {
  return row.role != layout::ROLE_SPRING;
}

void findIslands(Blueprint& plan) {
  const std::uint32_t ground = plan.counts.tied;
  DisjointSets islands(ground);
  for (const layout::Restraint& row : plan.restraints) {
    if (isRigid(row) && std::max(row.movers.x, row.movers.y) < ground)
      islands.unite(row.movers.x, row.movers.y);
  }
  // A tree has one joint fewer than it has movers, of which the ground may be one.
  std::vector<int> excess(ground);
  std::vector<bool> isGrounded(ground);
  for (std::uint32_t mover = 0; mover < ground; ++mover)
    excess[plan.movers[mover].island = islands.rootOf(mover)]--;
  const auto islandOf = [&](const layout::Restraint& row) {
    return plan.movers[std::min(row.movers.x, row.movers.y)].island;
  };
  for (std::uint32_t index = 0; const layout::Restraint& row : plan.restraints) {
    const bool isJoint = row.lead == index++ || row.cable != NO_SOURCE;
    if (!isJoint || !isRigid(row) || islandOf(row) >= ground) continue;
    excess[islandOf(row)]++;
    if (std::max(row.movers.x, row.movers.y) >= ground) isGrounded[islandOf(row)] = true;
  }
  for (layout::Restraint& row : plan.restraints) {
    if (islandOf(row) < ground && excess[islandOf(row)] >= (isGrounded[islandOf(row)] ? 1 : 0))
      row.give = giveOfLoop;
    plan.hasLoops |= row.give > 0;
  }
}

void listEnds(Blueprint& plan) {
  std::vector<std::pair<std::uint32_t, std::uint32_t>> ends;
  for (std::uint32_t index = 0; const layout::Restraint& row : plan.restraints) {
    ends.emplace_back(row.movers.x, index++);
    ends.emplace_back(row.movers.y, index++);
    plan.counts.hasBounds |= row.bounds.x > -FLT_MAX || row.bounds.y < FLT_MAX ? 1 : 0;
    plan.counts.mayBreak |= row.strength < FLT_MAX ? 1 : 0;
  }
  std::ranges::sort(ends);
  for (const auto& [mover, end] : ends) {
    if (plan.movers[mover].ends++ == 0)
      plan.movers[mover].firstEnd = static_cast<std::uint32_t>(plan.ends.size());
    plan.ends.push_back(end);
  }
}

}  // namespace

Blueprint::Blueprint(const FrameState& frame, std::span<const Joint> joints, const Fastenings& kept) {
  const std::vector<Link>& links = frame.links().list();
  const TakenTies taken = tiesForMechanism(frame);
  const bool hasCables =
      std::ranges::any_of(links, [](const Link& link) { return link.ends.reachesComponents(); });
  if (taken.ties.empty() && !hasCables && !frame.components().hasBodies()) return;
  const bool hasRopes = std::ranges::count(links, Link::Kind::rope, &Link::kind) > 0;
  Rigging rigging{frame, kept, *this, Roster(frame, joints, taken.ties, hasRopes, *this)};

  for (std::uint32_t mover = 0; mover < counts.bodies; ++mover) {
    if (frame.components().list()[movers[mover].component].piston() != nullptr) rigging.addPiston(mover);
  }
  for (std::size_t index = 0; index < joints.size(); ++index) rigging.addJoint(index, joints[index]);
  for (std::size_t index = 0; index < links.size(); ++index) {
    if (links[index].ends.reachesComponents()) rigging.addCables(index, links[index]);
  }
  if (!taken.ties.empty()) solvers.assign(frame.links().constraints().size(), layout::BY_SWEEPS);
  for (std::size_t k = 0; k < taken.ties.size(); ++k) rigging.addTie(taken.ties[k], taken.places[k]);
  rigging.addPegs();
  if (frame.steps() == 0) rigging.catchRopes();
  rigging.roster.close();
  findIslands(*this);
  listEnds(*this);
  counts.restraints = static_cast<std::uint32_t>(restraints.size());
  counts.pegs = static_cast<std::uint32_t>(pegs.size());
}

Fastenings Blueprint::fasteningsOf(std::span<const layout::Mover> present,
                                   std::span<const layout::Restraint> rows,
                                   std::span<const layout::Cable> ways) const {
  const auto pointOf = [&](const layout::Restraint& row, std::size_t end) {
    const layout::Mover& mover = present[end == 0 ? row.movers.x : row.movers.y];
    return toDvec2(row.anchors[end]) + toDvec2(mover.centre);
  };
  const auto byComponents = [&](layout::Cable cable) {
    for (layout::Wrap& wrap : std::span(cable.wraps, cable.count)) wrap.mover = present[wrap.mover].component;
    return cable;
  };
  Fastenings all;
  for (const auto& [index, own] : ofJoints) {
    const layout::Restraint& lead = rows[own.first];
    const layout::Mover& base = present[lead.movers.x];
    Fastening& held = all.joints[index] = {{pointOf(lead, 0), pointOf(lead, 1)},
                                           {lead.axis.y, -lead.axis.x},
                                           radiansOf(present[lead.movers.y].angle - base.angle) - own.zero,
                                           lead.isBroken != 0,
                                           toDvec2(lead.apart)};
    if (base.component == NO_COMPONENT) held.points[0] += placeOf(base, Ticks(world), world);
  }
  for (const auto& [index, own] : ofLinks) {
    const std::span parts = rows.subspan(own.first, own.count);
    Fastening& held = all.links[index] = {.points = {pointOf(parts.front(), 0), pointOf(parts.back(), 1)},
                                          .isBroken = parts.front().isBroken != 0};
    for (const layout::Restraint& row : parts) {
      held.cables.push_back(byComponents(ways[row.cable]));
      held.lengths.push_back(row.rest);
    }
  }
  for (const layout::Cable& cable : ways) {
    if (rows[cable.restraint].constraint != NO_SOURCE)
      all.ropes[{cable.rule, present[cable.wraps[0].mover].id}] = byComponents(cable);
  }
  return all;
}

}  // namespace balls
