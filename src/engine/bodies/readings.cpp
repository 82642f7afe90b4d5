#include "engine/bodies/readings.hpp"

#include "engine/bodies/parts.hpp"
#include "engine/colliders/components.hpp"
#include "engine/forces/far_forces.hpp"
#include "engine/forces/step_bounds.hpp"
#include "engine/matter/links.hpp"
#include "engine/size_statistics.hpp"

namespace balls {

namespace {

// In m/s^2: by gravity, and the most by any force at a distance.
double steadyAcceleration(const FrameState& frame) {
  return frame.settings().gravityMagnitude() + accelerationOf(frame.farForces().load());
}

// In N: the weights, the pistons' and the motors' forces, and the hand's.
double steadyLoad(const FrameState& frame, double bodyMass, double thinnest) {
  const double hand = frame.mouse() ? 0.1 * frame.mouse()->rate * frame.mouse()->maxSpeed : 0;
  double load = (bodyMass + frame.sizes().massSum) * steadyAcceleration(frame) + bodyMass * hand;
  for (const Drive::Press& press : frame.components().drive().presses) load += std::abs(press.force);
  for (const Joint& joint : frame.mechanism().joints) {
    if (joint.motor) load += joint.motor->force.value_or(0) + joint.motor->torque.value_or(0) / thinnest;
  }
  return load;
}

}  // namespace

BodySums sumBodies(const FrameState& frame, double energyOfBalls) {
  const Mechanism& mechanism = frame.mechanism();
  if (mechanism.empty()) return {};
  BodySums sums{.load = {mechanism.strain(), mechanism.blueprint().counts.tied}};
  const Settings& world = frame.settings();
  double total = 0, heaviest = 0, frailest = never, thinnest = never, stored = 0;
  for (const layout::Mover& body : mechanism.bodies()) {
    if (body.kind != layout::MOVER_BODY) continue;
    const layout::float4 velocity = body.motion[layout::VELOCITY];
    const double mass = 1.0 / body.yield.x,
                 turning = body.yield.z > 0 ? 0.5 * velocity.z * velocity.z / body.yield.z : 0;
    const glm::dvec2 place = placeOf(body, frame.ticks(), world);
    sums.kinetic += mass * glm::dot(linearPart(velocity), linearPart(velocity)) / 2 + turning;
    sums.rotational += turning;
    total += mass;
    heaviest = std::max(heaviest, mass);
    frailest = std::min(frailest, mass * body.size);
    thinnest = std::min<double>(thinnest, body.size);
    stored += body.energy;
    const std::array words{body.position.x,
                           body.position.y,
                           static_cast<std::int32_t>(body.angle),
                           std::bit_cast<std::int32_t>(velocity.x),
                           std::bit_cast<std::int32_t>(velocity.y),
                           std::bit_cast<std::int32_t>(velocity.z)};
    for (const std::int32_t word : words)
      sums.hash = (sums.hash ^ static_cast<std::uint32_t>(word)) * 0x100000001B3;
    sums.momentum += mass * linearPart(velocity);
    sums.ofHeight -= mass * glm::dot(world.gravityVector(), place);
    sums.potential +=
        body.energy - mass * glm::dot(world.gravityVector(), place) -
        glm::dot(toDvec2(body.force), place - frame.components().list()[body.component].position);
  }
  for (const layout::float4& own : frame.farForces().bodies.outside().read()) sums.potential += own.w;
  if (frame.components().hasFreeBodies() && total > 0) {
    const SizeStatistics& sizes = frame.sizes();
    const Drive drive = frame.components().drive();
    // A heavy ball would sink into a light body before its force had built up and shortened the step.
    if (sizes.maxMass > 4 * mechanism.hulls().masses.low)
      sums.load.strain.pressing =
          std::max(sums.load.strain.pressing,
                   static_cast<float>(2.5 * steadyAcceleration(frame) * sizes.maxMass / frailest));
    const double energy = energyOfBalls + sums.kinetic + stored + total * drive.topSpeed * drive.topSpeed;
    sums.load.mostPressing =
        (100 * steadyLoad(frame, total, thinnest) + 4 * energy / thinnest) /
        std::min(frailest, mechanism.hasTiedBalls() ? double{sizes.minMass} * sizes.minRadius : never);
  }
  // A column of a square heap, or the heaviest, on the corner of the frailest.
  if (frame.count() == 0 && mechanism.restraints().empty() && steadyAcceleration(frame) > 0 &&
      !frame.components().drive().canSupply())
    sums.load.pressingAtRest =
        2 * steadyAcceleration(frame) * (total / std::sqrt(sums.load.movers) + heaviest) / frailest;
  return sums;
}

std::vector<JointReading> readJoints(const FrameState& frame) {
  const std::vector<Joint>& joints = frame.mechanism().joints;
  std::vector<JointReading> readings(joints.size());
  if (joints.empty()) return readings;
  const Parts parts{frame};
  for (const auto& [index, own] : parts.plan.ofJoints)
    readings[index] = parts.readJoint(own, joints[index].kind == Joint::Kind::slider);
  return readings;
}

std::vector<Joint> presentJoints(const FrameState& frame) {
  if (frame.mechanism().joints.empty()) return {};
  const Parts parts{frame};
  std::vector<Joint> present;
  for (const auto& [index, own] : parts.plan.ofJoints) {
    Joint joint = frame.mechanism().joints[index];
    const JointReading now = parts.readJoint(own, joint.kind == Joint::Kind::slider);
    const layout::Restraint& lead = parts.rows[own.first];
    if (lead.isBroken != 0) continue;
    joint.at = now.place;
    if (joint.kind == Joint::Kind::slider)
      joint.direction = armOf(parts.movers[lead.movers.x], {lead.axis.y, -lead.axis.x});
    if (joint.kind != Joint::Kind::weld)
      joint.travel =
          joint.limits ? std::clamp(now.travel, joint.limits->low, joint.limits->high) : now.travel;
    present.push_back(joint);
  }
  return present;
}

std::map<std::size_t, LinkReading> readEachCable(const FrameState& frame) {
  if (frame.mechanism().blueprint().ofLinks.empty()) return {};
  const Parts parts{frame};
  std::map<std::size_t, LinkReading> readings;
  for (const auto& [link, own] : parts.plan.ofLinks) {
    LinkReading& reading = readings[link];
    reading.broken = parts.rows[own.first].isBroken;
    reading.whole = parts.isWhole(parts.rows[own.first]) ? 1 : 0;
    for (const layout::Restraint& row : std::span(parts.rows).subspan(own.first, own.count))
      reading += {.tension = -row.force};
  }
  return readings;
}

LinkReading readCables(const FrameState& frame) {
  LinkReading all;
  for (const auto& [link, reading] : readEachCable(frame)) all += reading;
  return all;
}

std::map<std::size_t, Points> spansOfCables(const FrameState& frame) {
  if (frame.mechanism().cables().empty()) return {};
  const Parts parts{frame};
  std::map<std::size_t, Points> ends;
  for (const layout::Cable& cable : frame.mechanism().cables().read()) {
    if (!parts.isWhole(parts.rows[cable.restraint])) continue;
    for (const layout::int2 end : std::span(cable.spans, 2 * std::size_t{cable.count - 1}))
      ends[cable.rule].push_back(frame.ticks().toMetres(end));
  }
  return ends;
}

std::map<std::size_t, LinkEnds> presentCables(const FrameState& frame) {
  if (frame.mechanism().blueprint().ofLinks.empty()) return {};
  const Parts parts{frame};
  std::map<std::size_t, LinkEnds> present;
  for (const auto& [link, own] : parts.plan.ofLinks) {
    const std::span rows = std::span(parts.rows).subspan(own.first, own.count);
    if (!parts.isWhole(rows.front()) || !parts.isWhole(rows.back())) continue;
    LinkEnds& ends = present[link] = frame.links().list()[link].ends;
    const std::array points{parts.pointOn(rows.front().movers.x, rows.front().anchors[0]),
                            parts.pointOn(rows.back().movers.y, rows.back().anchors[1])};
    ends.at.clear();
    for (std::size_t k = 0; k < ends.components.size(); ++k)
      ends.at.push_back(points.at(ends.ids().size() + k));
    if (rows.size() == 1) ends.length = rows.front().rest;
  }
  return present;
}

std::string mostPressedPair(const FrameState& frame) {
  const std::vector<layout::Manifold> all = frame.mechanism().manifolds();
  const layout::uint2 pair =
      std::ranges::max(all, {}, [](const layout::Manifold& own) {
        return own.count > 0 ? own.points[0].force.x + own.points[own.count - 1].force.x : 0;
      }).movers;
  const auto nameOf = [&](std::uint32_t mover) {
    const std::uint32_t index = frame.mechanism().blueprint().movers[mover].component;
    return index < NO_COMPONENT ? frame.components().list()[index].nameAt(index) : "a wall";
  };
  return nameOf(pair.x) + " and " + nameOf(pair.y);
}

void requireBodiesApart(const FrameState& frame) {
  constexpr double tolerated = 0.1;  // of the smaller one's size. A heap that was saved overlaps by far less
  const std::vector<layout::Mover>& movers = frame.mechanism().blueprint().movers;
  const std::vector<Component>& components = frame.components().list();
  for (const layout::Manifold& manifold : frame.mechanism().manifolds()) {
    const layout::Mover &a = movers[manifold.movers.x], &b = movers[manifold.movers.y];
    const float depth =
        -std::min(manifold.points[0].gap, manifold.count > 1 ? manifold.points[1].gap : FLT_MAX);
    if (manifold.count == 0 || depth <= tolerated * std::min(a.size, b.size)) continue;
    const bool isLater = b.component < NO_COMPONENT && components[b.component].body() != nullptr;
    const std::uint32_t own = isLater ? b.component : a.component,
                        other = isLater ? a.component : b.component;
    const auto mayOverlap = [&](std::uint32_t index) {
      return index < NO_COMPONENT && components[index].body() != nullptr &&
             components[index].body()->mayOverlap;
    };
    if (mayOverlap(own) || mayOverlap(other)) continue;
    components[own].body()->origin.fail(
        fmt::format("{} starts {:.3g} m inside {}. Move them apart", components[own].nameAt(own), depth,
                    other < NO_COMPONENT ? components[other].nameAt(other) : "a wall"));
  }
}

}  // namespace balls
