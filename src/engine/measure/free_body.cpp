#include "engine/measure/free_body.hpp"

#include "core/sorted.hpp"
#include "engine/bodies/parts.hpp"
#include "engine/forces/far_forces.hpp"
#include "engine/matter/link_edits.hpp"
#include "engine/matter/links.hpp"
#include "engine/matter/material_table.hpp"
#include "engine/measure/contact_list.hpp"
#include "engine/storage/ball_store.hpp"

namespace balls {
namespace {

void addContactForces(const Parts& parts, std::span<const layout::Manifold> manifolds, std::uint32_t mover,
                      std::vector<BodyForce>& forces) {
  for (const layout::Manifold& manifold : manifolds) {
    if (manifold.count == 0 || (manifold.movers.x != mover && manifold.movers.y != mover)) continue;
    const bool isFirst = manifold.movers.x == mover;
    glm::dvec2 force(0), place(0);
    for (const layout::ManifoldPoint& point : std::span(manifold.points, manifold.count)) {
      force += toDvec2(point.force);
      place += parts.pointOn(mover, isFirst ? point.onFirst : point.onSecond) * double{point.force.x};
    }
    if (!(force.x > 0)) continue;
    const glm::dvec2 normal = toDvec2(manifold.normal) * (isFirst ? -1.0 : 1.0);
    forces.push_back({BodyForce::Kind::normal, place / force.x, normal * force.x});
    forces.push_back({BodyForce::Kind::friction, place / force.x, glm::dvec2(-normal.y, normal.x) * force.y});
  }
}

// A joint's rows add up to one force.
void addRowForces(const Parts& parts, std::uint32_t mover, std::vector<BodyForce>& forces) {
  const layout::Mover& own = parts.movers[mover];
  for (std::uint32_t lead = NO_SOURCE;
       const std::uint32_t end : std::span(parts.plan.ends).subspan(own.firstEnd, own.ends)) {
    const layout::Restraint& row = parts.rows[end / 2];
    if (!parts.isWhole(row)) continue;
    const layout::float4 lever = row.along[end % 2];
    glm::dvec2 point = parts.pointOn(mover, row.anchors[end % 2]);
    // A rope leaves a pulley at its rim.
    const double moment = lever.z - cross(point - parts.pointOn(mover, {}), linearPart(lever));
    if (row.cable != NO_SOURCE) point += glm::dvec2(lever.y, -lever.x) * moment;
    if (std::exchange(lead, row.lead) != row.lead || row.cable != NO_SOURCE)
      forces.push_back({row.isLink != 0 ? BodyForce::Kind::tension : BodyForce::Kind::joint, point});
    forces.back().force += linearPart(lever) * double{row.force};
    if (row.cable == NO_SOURCE) forces.back().torque += moment * row.force;
  }
}

// A few balls push each with its own force, so that two on a seesaw have their own torques.
void addForcesOfBalls(const ContactList& contacts, std::size_t component, std::vector<BodyForce>& forces) {
  const auto surface = -1 - static_cast<std::int64_t>(layout::WALL_COUNT + component);
  for (std::size_t k = 0; k < 2 * contacts.size(); k += 2) {
    if (contacts.ids[k + 1] != surface) continue;
    const glm::dvec2 point(contacts.points[k], contacts.points[k + 1]),
        normal(contacts.normals[k], contacts.normals[k + 1]),
        force(-contacts.forces[k], -contacts.forces[k + 1]);
    forces.push_back({BodyForce::Kind::normal, point, normal * glm::dot(force, normal)});
    forces.push_back({BodyForce::Kind::friction, point, force - forces.back().force});
  }
}

// The force of many balls acts along the line on which it has their moment.
BodyForce forceOfBalls(const layout::Mover& body, glm::dvec2 centre) {
  const glm::dvec2 borne = linearPart(body.borne);
  if (borne == glm::dvec2(0)) return {};
  const double size = glm::length(borne),
               offset = std::clamp<double>(body.borne.z / size, -body.reach, body.reach);
  return {BodyForce::Kind::other, centre + glm::dvec2(borne.y, -borne.x) * (offset / size), borne,
          body.borne.z - offset * size};
}

// With one contact, the force is the longest side of a triangle whose normal side is known. Friction turns
// the ball.
void addContact(const PickedBall& ball, glm::dvec2 force, std::vector<BodyForce>& forces) {
  const double size = glm::length(force);
  if (!(ball.pressed > 0 && size > 0.999 * ball.pressed)) {
    forces.push_back({BodyForce::Kind::other, ball.position, force});
    return;
  }
  const double degrees =
      ball.spinning == 0 ? 0 : std::acos(std::min(ball.pressed / size, 1.0)) * 180 / std::numbers::pi;
  const glm::dvec2 normal = rotated(force / size, std::copysign(degrees, ball.spinning)),
                   point = ball.position - normal * double{ball.radius};
  forces.push_back({BodyForce::Kind::normal, point, normal * glm::dot(force, normal)});
  forces.push_back({BodyForce::Kind::friction, point, force - forces.back().force});
}

// Of each ball, in m/s²: all that its contacts and its weight do not give it.
std::vector<glm::dvec2> accelerationsByForces(const FrameState& frame, std::span<const PickedBall> balls) {
  std::vector<std::uint32_t> ids(balls.size());
  std::ranges::transform(balls, ids.begin(), &Ball::id);
  std::vector<glm::dvec2> all(balls.size(), glm::dvec2(0));
  for (const auto& [slot, place] : slotsOf(frame, ids))
    all[place] = toDvec2(frame.store().buffers().forces.get(slot).acceleration);
  return all;
}

void dropNoise(std::vector<BodyForce>& forces) {
  double total = 0;
  for (const BodyForce& own : forces) total += glm::length(own.force);
  std::erase_if(forces, [&](const BodyForce& own) {
    return glm::length(own.force) <= 3e-4 * total && own.torque == 0;
  });
}

}  // namespace

std::vector<std::vector<BodyForce>> forcesOnBodies(const FrameState& frame,
                                                   std::span<const std::size_t> components) {
  std::vector<std::vector<BodyForce>> all(components.size());
  if (components.empty() || frame.mechanism().empty()) return all;
  const Parts parts{frame};
  const std::vector<layout::Manifold> manifolds = frame.mechanism().manifolds();
  const std::vector<layout::float4> fromAfar = frame.farForces().bodies.outside().read();
  constexpr std::uint32_t fewBalls = 20;
  const bool hasFewBalls =
      frame.count() <= fewBalls && !frame.hasLiquid() && frame.materials().attraction().surfaceCutoff == 0;
  const ContactList contacts = hasFewBalls ? listContacts(frame) : ContactList();
  for (std::size_t k = 0; k < components.size(); ++k) {
    const std::uint32_t mover = parts.plan.moverOf.at(components[k]);
    if (mover == NO_MOVER || parts.movers[mover].kind != layout::MOVER_BODY) continue;
    const layout::Mover& body = parts.movers[mover];
    const glm::dvec2 centre = parts.pointOn(mover, {});
    all[k] = {{BodyForce::Kind::weight, centre, frame.settings().gravityVector() / double{body.yield.x}},
              hasFewBalls ? BodyForce() : forceOfBalls(body, centre)};
    addForcesOfBalls(contacts, components[k], all[k]);
    if (mover < fromAfar.size())
      all[k].push_back({BodyForce::Kind::other, centre, linearPart(fromAfar[mover]) / double{body.yield.x},
                        body.yield.z > 0 ? fromAfar[mover].z / body.yield.z : 0.0});
    addContactForces(parts, manifolds, mover, all[k]);
    addRowForces(parts, mover, all[k]);
    dropNoise(all[k]);
  }
  return all;
}

std::vector<std::vector<BodyForce>> forcesOnBalls(const FrameState& frame,
                                                  std::span<const PickedBall> balls) {
  constexpr std::size_t maxLinks = 2000;
  std::vector<std::vector<BodyForce>> all;
  if (balls.empty()) return all;
  const bool readsLinks = frame.links().constraints().size() <= maxLinks;
  const std::optional<Parts> parts =
      readsLinks && frame.mechanism().hasTiedBalls() ? std::optional(Parts{frame}) : std::nullopt;
  const std::vector<ConstraintLine> lines =
      readsLinks && !frame.links().empty() ? constraintLines(frame) : std::vector<ConstraintLine>();
  // The mechanism has some of those, which it knows more of. Each goes by its link and its first ball.
  std::set<std::pair<std::size_t, std::uint32_t>> inRows;
  if (parts) {
    const std::vector<layout::Constraint> constraints = frame.links().constraints().read();
    for (const layout::Restraint& row : parts->rows) {
      if (row.constraint != NO_SOURCE)
        inRows.emplace(constraints[row.constraint].rule, parts->movers[row.movers.x].id);
    }
  }
  // A ball with no contact has those forces as its resultant.
  const bool isPulled = frame.store().features().hasForces &&
                        (!frame.matter().pairs.empty() || !frame.farForces().empty() || frame.hasLiquid());
  const bool isAnyPressed =
      std::ranges::any_of(balls, [](const PickedBall& ball) { return ball.pressed > 0; });
  const std::vector<glm::dvec2> pulls =
      isPulled && isAnyPressed ? accelerationsByForces(frame, balls) : std::vector<glm::dvec2>();
  for (const PickedBall& ball : balls) {
    std::vector<BodyForce>& forces = all.emplace_back();
    if (parts && std::ranges::binary_search(parts->plan.tiedIds, ball.id))
      addRowForces(*parts, parts->plan.counts.bodies + rankAmong(parts->plan.tiedIds, ball.id), forces);
    for (const ConstraintLine& line : lines) {
      if (inRows.contains({line.link, line.ids.x}) || line.from == line.to ||
          (line.ids.x != ball.id && line.ids.y != ball.id))
        continue;
      forces.push_back(
          {BodyForce::Kind::tension,
           {},
           glm::normalize(line.to - line.from) * (line.ids.x == ball.id ? line.tension : -line.tension)});
    }
    glm::dvec2 rest = ball.resultant;
    for (BodyForce& own : forces) {
      own.point = ball.position;
      rest -= own.force;
    }
    if (isPulled && ball.pressed > 0) {
      const glm::dvec2 ofContacts = glm::dvec2(ball.resultant) - pulls[all.size() - 1] * double{ball.mass};
      forces.push_back({BodyForce::Kind::other, ball.position, rest - ofContacts});
      rest = ofContacts;
    }
    // With no contact, what is left beside its links is their change over the step.
    if (forces.empty() || ball.pressed > 0 || isPulled) addContact(ball, rest, forces);
    forces.push_back(
        {BodyForce::Kind::weight, ball.position, frame.settings().gravityVector() * double{ball.mass}});
    dropNoise(forces);
  }
  return all;
}

}  // namespace balls
