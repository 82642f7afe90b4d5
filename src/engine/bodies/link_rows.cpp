#include "core/disjoint_sets.hpp"
#include "core/sorted.hpp"
#include "engine/bodies/elimination.hpp"
#include "engine/bodies/rigging.hpp"
#include "engine/colliders/components.hpp"
#include "engine/matter/links.hpp"
#include "engine/measure/queries.hpp"
#include "engine/size_statistics.hpp"
#include "engine/trend.hpp"
#include "geometry/pieces.hpp"

namespace balls {
namespace {

bool isPin(const Tie& tie) {
  return tie.constraint.state == layout::CONSTRAINT_PIN;
}

// A chain of any length is solved directly, and so is a mesh of a few hundred balls.
bool isWorthEliminating(std::span<const layout::uint2> rows, std::size_t balls) {
  constexpr std::size_t maxInMesh = 1000, termsOfRow = 12, spareTerms = 50'000;
  if (rows.size() <= 2) return true;
  return (rows.size() <= maxInMesh || 2 * rows.size() < 3 * balls) &&
         eliminate(rows, termsOfRow * rows.size() + spareTerms);
}

layout::Restraint asLink(layout::Restraint row, const FrameState& frame, std::size_t index, float length) {
  const Link& link = frame.links().list()[index];
  const Trend::Rate* rate = Trend::rateOf(frame.trend().links, index);
  row.isLink = 1;
  row.rest = length;
  row.restRate = rate != nullptr ? static_cast<float>(rate->size.x) : 0;
  row.scale = std::max(length > 0 ? length : 0, frame.count() > 0 ? 5 * frame.sizes().minRadius : row.scale);
  row.strength = static_cast<float>(link.breakForce.value_or(FLT_MAX));
  row.stiffness = static_cast<float>(link.stiffness.value_or(0));
  row.damping = static_cast<float>(link.damping);
  if (link.kind == Link::Kind::rope) row.bounds.y = 0;
  if (link.kind == Link::Kind::spring) row.role = layout::ROLE_SPRING;
  return row;
}

// Gives a row its cable. An old one has the pegs that the rope is on.
void addWithCable(Blueprint& plan, layout::Restraint row, layout::Cable cable, const layout::Cable* old) {
  if (old != nullptr) {
    const layout::Wrap last = cable.wraps[cable.count - 1];
    cable.wraps[0].angle = old->wraps[0].angle;
    cable.count = 1;
    for (layout::Wrap wrap : std::span(old->wraps, old->count - 1).subspan(1)) {
      wrap.mover = wrap.mover < plan.moverOf.size() ? plan.moverOf[wrap.mover] : NO_MOVER;
      if (wrap.mover != NO_MOVER && plan.movers[wrap.mover].kind != layout::MOVER_GONE)
        cable.wraps[cable.count++] = wrap;
    }
    cable.wraps[cable.count] = last;
    cable.wraps[cable.count++].angle = old->wraps[old->count - 1].angle;
  }
  cable.restraint = static_cast<std::uint32_t>(plan.restraints.size());
  row.cable = static_cast<std::uint32_t>(plan.cables.size());
  plan.cables.push_back(cable);
  plan.restraints.push_back(row);
}

// The component that an anchor lies in or on, whose corners would only snag its rope.
std::uint32_t holderOf(Rigging& rigging, glm::dvec2 anchor) {
  const std::vector<std::uint32_t> found = rigging.componentsAt(anchor);
  return found.empty() ? NO_COMPONENT : found.front();
}

// An end of a link, or a pulley that it runs over.
struct Station {
  std::uint32_t mover = NO_MOVER;
  glm::dvec2 point{0};  // in its frame
  glm::dvec2 place{0};
  double radius = 0;
  std::uint32_t passed = NO_COMPONENT;
};

std::vector<Station> stationsOf(Rigging& rigging, std::size_t index, const LinkEnds& ends,
                                const Fastening* old) {
  std::vector<Station> all;
  for (const std::uint32_t id : ends.ids()) {
    const std::optional<Ball> ball = findBall(rigging.frame, id);
    all.push_back({rigging.roster.ofBall(id), {0, 0}, ball ? ball->position : glm::dvec2(0)});
  }
  const auto onComponent = [&](const std::string& name, auto pointOn) {
    Station own{rigging.roster.ofName(name)};
    if (own.mover == NO_MOVER) return own;
    own.point = pointOn(own.mover);
    own.place = rigging.presentPlace(own.mover, own.point);
    own.passed = rigging.plan.movers[own.mover].component;
    return own;
  };
  for (std::size_t k = 0; k < ends.components.size(); ++k) {
    all.push_back(onComponent(ends.components[k], [&](std::uint32_t mover) {
      return old != nullptr
                 ? old->points.at(all.size())
                 : rigging.inFrameOf(mover, k < ends.at.size() ? std::optional(ends.at[k]) : std::nullopt);
    }));
  }
  if (ends.anchor)
    all.push_back({rigging.roster.anchorAt(*ends.anchor, index),
                   {0, 0},
                   *ends.anchor,
                   0,
                   holderOf(rigging, *ends.anchor)});
  for (const std::string& name : ends.over) {
    Station& pulley =
        *all.insert(all.end() - 1, onComponent(name, [](std::uint32_t) { return glm::dvec2(0); }));
    if (pulley.mover != NO_MOVER)
      pulley.radius = rigging.frame.components().list()[pulley.passed].outline().radius;
  }
  return all;
}

}  // namespace

TakenTies tiesForMechanism(const FrameState& frame) {
  const std::vector<Link>& links = frame.links().list();
  const auto isTaken = [&](const Link& link) { return link.kind != Link::Kind::spring; };
  if (std::ranges::none_of(links, isTaken) && !frame.links().hasPins() && frame.trend().links.empty())
    return {};
  const std::vector<Tie> all = frame.links().tiesInCells(frame.ticks());
  const std::vector<std::uint32_t> ids = idsOfTies(all);
  const auto rowOf = [&](const Tie& tie) {
    return layout::uint2{rankOfId(ids, tie.first), tie.isAnchored() ? NO_MOVER : rankOfId(ids, tie.second)};
  };
  const auto isRigid = [&](const Tie& tie) { return isPin(tie) || isTaken(links[tie.constraint.rule]); };

  DisjointSets joined(ids.size());
  for (const Tie& tie : all) {
    if (isRigid(tie) && !tie.isAnchored()) joined.unite(rowOf(tie).x, rowOf(tie).y);
  }
  std::vector<std::vector<layout::uint2>> rows(ids.size());
  std::vector<std::size_t> balls(ids.size());
  for (std::uint32_t ball = 0; ball < ids.size(); ++ball) balls[joined.rootOf(ball)]++;
  for (const Tie& tie : all) {
    if (isRigid(tie)) rows[joined.rootOf(rowOf(tie).x)].push_back(rowOf(tie));
  }
  std::vector<bool> isDirect(rows.size());
  for (std::size_t root = 0; root < rows.size(); ++root)
    isDirect[root] = isWorthEliminating(rows[root], balls[root]);

  TakenTies taken;
  for (std::uint32_t place = 0; place < all.size(); ++place) {
    const Tie& tie = all[place];
    if (isRigid(tie) ? isDirect[joined.rootOf(rowOf(tie).x)]
                     : tie.isAnchored() && Trend::rateOf(frame.trend().links, tie.constraint.rule) != nullptr)
      taken.places.push_back(place);
  }
  // Along a chain, every other row can then be eliminated at once.
  std::ranges::stable_sort(taken.places, {}, [&](std::uint32_t place) { return all[place].first; });
  for (const std::uint32_t place : taken.places) taken.ties.push_back(all[place]);
  return taken;
}

bool mayCatch(const Tie& tie, const FrameState& frame) {
  const Link& link = frame.links().list()[tie.constraint.rule];
  const bool isShort = link.ends.ids().size() == 1 || link.ends.ids().size() == 2;
  return link.kind == Link::Kind::rope && !isPin(tie) && !frame.components().empty() && isShort;
}

void Rigging::addTie(const Tie& tie, std::uint32_t place) {
  const layout::Constraint& constraint = tie.constraint;
  const bool hasOwnAnchor = frame.links().list()[constraint.rule].ends.ball == tie.first;
  const layout::uint2 movers{roster.ofBall(tie.first),
                             !tie.isAnchored()
                                 ? roster.ofBall(tie.second)
                                 : roster.anchorAt(tie.anchor, hasOwnAnchor ? constraint.rule : SIZE_MAX)};
  layout::Restraint row =
      asLink(rowBetween(layout::MEASURE_DISTANCE, movers, {}), frame, constraint.rule, constraint.length);
  row.constraint = place;
  row.force = -constraint.tension;
  row.isBroken = constraint.state == layout::CONSTRAINT_BROKEN ? 1 : 0;
  plan.solvers[place] = mayCatch(tie, frame) ? layout::BY_CABLE : layout::BY_MECHANISM;
  if (isPin(tie)) {
    layout::Restraint pin = rowBetween(layout::MEASURE_OFFSET, {movers.y, movers.x}, {});
    std::tie(pin.constraint, pin.scale, pin.isLink, pin.span) = std::tuple(place, row.scale, 1, 2);
    plan.restraints.emplace_back(pin).axis = {1, 0};
    plan.restraints.emplace_back(pin).axis = {0, 1};
  } else if (mayCatch(tie, frame)) {
    const auto old = kept.ropes.find({constraint.rule, tie.first});
    addWithCable(plan, row,
                 {.wraps = {{.mover = movers.x}, {.mover = movers.y}},
                  .count = 2,
                  .catches = 1,
                  .passed = {NO_COMPONENT, tie.isAnchored() ? holderOf(*this, tie.anchor) : NO_COMPONENT},
                  .rule = constraint.rule},
                 old != kept.ropes.end() ? &old->second : nullptr);
  } else {
    plan.restraints.push_back(row);
  }
}

// A free pulley grips the rope, which is therefore a cable of its own on either side of it.
void Rigging::addCables(std::size_t index, const Link& link) {
  const auto found = kept.links.find(index);
  const Fastening* old = found != kept.links.end() ? &found->second : nullptr;
  const std::vector<Station> stations = stationsOf(*this, index, link.ends, old);
  if (std::ranges::count(stations, NO_MOVER, &Station::mover) > 0) return;

  const auto first = static_cast<std::uint32_t>(plan.restraints.size());
  const layout::Cable empty{.catches = link.kind == Link::Kind::rope ? 1U : 0U,
                            .passed = {stations.front().passed, stations.back().passed},
                            .rule = static_cast<std::uint32_t>(index)};
  layout::Cable cable = empty;
  double length = 0;
  for (std::size_t k = 0, start = 0; k < stations.size(); ++k) {
    const Station& own = stations[k];
    const bool isLast = k + 1 == stations.size();
    const glm::dvec2 in = frame.settings().shortestWay(own.place - stations[k > 0 ? k - 1 : 0].place);
    const glm::dvec2 out = frame.settings().shortestWay(stations[isLast ? k : k + 1].place - own.place);
    const double turn = own.radius > 0 ? std::atan2(cross(in, out), glm::dot(in, out)) : 0;
    const bool ends = k > 0 && (isLast || own.mover < plan.counts.bodies);
    const std::size_t part = plan.restraints.size() - first;
    const layout::Cable* before = old != nullptr && part < old->cables.size() ? &old->cables[part] : nullptr;
    // Once it is rigged, the rope stays on its side of a pulley.
    const double side = ends && before != nullptr ? before->wraps[before->count - 1].radius : turn;
    const layout::Wrap wrap{toFloat2(own.point - toDvec2(plan.movers[own.mover].centre)),
                            static_cast<float>(std::copysign(own.radius, side)),
                            ends ? 0 : static_cast<float>(std::abs(turn)), own.mover, 1};
    cable.wraps[cable.count++] = wrap;
    length += glm::length(in);
    if (!ends) continue;

    const float rest = link.ends.length    ? static_cast<float>(*link.ends.length)
                       : before != nullptr ? old->lengths[part]
                                           : NAN;
    layout::Restraint row = asLink(rowBetween(layout::MEASURE_DISTANCE, {stations[start].mover, own.mover},
                                              {stations[start].point, own.point}),
                                   frame, index, rest);
    row.scale = std::max(row.scale, static_cast<float>(length));
    row.lead = first;
    row.isBroken = old != nullptr && old->isBroken ? 1 : 0;
    addWithCable(plan, row, cable, before);
    cable = empty;
    cable.wraps[cable.count++] = wrap;
    start = k;
  }
  plan.restraints[first].span = static_cast<std::uint32_t>(plan.restraints.size()) - first;
  plan.ofLinks[index] = {first, plan.restraints[first].span};
}

// The circles and the corners of whatever does not give way. A rope to an anchor reaches only some.
void Rigging::addPegs() {
  std::vector<std::pair<glm::dvec2, double>> reaches;
  for (const layout::Cable& cable : plan.cables) {
    const layout::Restraint& row = plan.restraints[cable.restraint];
    const bool isBounded = plan.movers[row.movers.y].kind == layout::MOVER_STILL && row.rest > 0;
    if (cable.catches != 0)
      reaches.emplace_back(presentPlace(row.movers.y, toDvec2(row.anchors[1])),
                           isBounded ? 1.1 * row.rest : never);
  }
  for (std::uint32_t mover = plan.counts.tied; mover < plan.movers.size() && !reaches.empty(); ++mover) {
    const layout::Mover& own = plan.movers[mover];
    if (own.component >= NO_COMPONENT || own.kind == layout::MOVER_GONE) continue;
    const Component& component = frame.components().list()[own.component];
    std::set<std::array<double, 3>> corners;
    for (const Convex& piece : component.isBarrier() ? convexPiecesOf(component) : std::vector<Convex>()) {
      for (const glm::dvec2 corner : piece.corners) corners.insert({corner.x, corner.y, piece.radius});
    }
    for (const auto& corner : corners) {
      const glm::dvec2 point(corner[0], corner[1]), place = presentPlace(mover, point);
      const auto isWithin = [&](const auto& reach) {
        return glm::length(frame.settings().shortestWay(place - reach.first)) < reach.second + corner[2];
      };
      if (own.kind == layout::MOVER_DRIVEN || std::ranges::any_of(reaches, isWithin))
        plan.pegs.push_back(
            {toFloat2(point), static_cast<float>(std::max(corner[2], 1e-6 * own.reach)), 0, mover, 0});
    }
  }
}

}  // namespace balls
