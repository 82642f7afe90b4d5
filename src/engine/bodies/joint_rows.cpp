#include "engine/bodies/rigging.hpp"
#include "engine/colliders/components.hpp"
#include "model/matter/interactions.hpp"

namespace balls {
namespace {

glm::dvec2 across(glm::dvec2 axis) {
  return {-axis.y, axis.x};
}

// Adds a stop at either end of a range.
void addStops(std::vector<layout::Restraint>& rows, layout::Restraint row, Range range) {
  for (const bool isUpper : {false, true}) {
    row.rest = static_cast<float>(isUpper ? range.high : range.low);
    row.bounds = isUpper ? layout::float2{-FLT_MAX, 0} : layout::float2{0, FLT_MAX};
    if (range.low == range.high) row.bounds = {-FLT_MAX, FLT_MAX};
    if (range.low != range.high || isUpper) rows.push_back(row);
  }
}

// `free` measures the joint's travel, times `unit`, plus its rest.
void addDrives(std::vector<layout::Restraint>& rows, const Joint& joint, const layout::Restraint& free,
               double unit) {
  if (joint.limits)
    addStops(rows, free, {free.rest + unit * joint.limits->low, free.rest + unit * joint.limits->high});
  if (const auto& motor = joint.motor) {
    layout::Restraint& row = rows.emplace_back(free);
    const auto most =
        static_cast<float>((joint.kind == Joint::Kind::slider ? motor->force : motor->torque).value_or(0));
    row.role = layout::ROLE_MOTOR;
    row.restRate = static_cast<float>(motor->speed);
    row.bounds = {-most, most};
  }
  if (const auto& spring = joint.spring) {
    layout::Restraint& row = rows.emplace_back(free);
    row.role = layout::ROLE_SPRING;
    row.rest += static_cast<float>(unit * spring->rest);
    row.stiffness = static_cast<float>(spring->stiffness);
    row.damping = static_cast<float>(spring->damping);
  }
}

void makeOne(std::vector<layout::Restraint>& rows, std::uint32_t first) {
  for (layout::Restraint& row : std::span(rows).subspan(first)) row.lead = first;
  rows[first].span = static_cast<std::uint32_t>(rows.size()) - first;
}

}  // namespace

layout::Restraint Rigging::rowBetween(std::uint32_t measure, layout::uint2 movers,
                                      std::array<glm::dvec2, 2> points) const {
  const layout::Mover &a = plan.movers[movers.x], &b = plan.movers[movers.y];
  const auto materialOf = [&](const layout::Mover& mover) {
    return mover.component < NO_COMPONENT ? frame.components().list()[mover.component].material()
                                          : BallMaterial();
  };
  const float reach = std::min(a.yield.x > 0 ? a.reach : FLT_MAX, b.yield.x > 0 ? b.reach : FLT_MAX);
  return {.anchors = {toFloat2(points[0] - toDvec2(a.centre)), toFloat2(points[1] - toDvec2(b.centre))},
          .movers = movers,
          .bounds = {-FLT_MAX, FLT_MAX},
          .strength = FLT_MAX,
          .scale = measure == layout::MEASURE_ANGLE || reach == FLT_MAX ? 1 : reach,
          .measure = measure,
          .lead = static_cast<std::uint32_t>(plan.restraints.size()),
          .span = 1,
          .constraint = NO_SOURCE,
          .cable = NO_SOURCE,
          .restitution = resolved(frame.settings(), mixed(materialOf(a), materialOf(b))).restitution};
}

glm::dvec2 Rigging::inFrameOf(std::uint32_t mover, std::optional<glm::dvec2> point) const {
  return point ? frame.components().list()[plan.movers[mover].component].toFrame(*point) : glm::dvec2(0);
}

glm::dvec2 Rigging::presentPlace(std::uint32_t mover, glm::dvec2 point) const {
  const layout::Mover& own = plan.movers[mover];
  return placeOf(own, frame.ticks(), frame.settings()) + armOf(own, point - toDvec2(own.centre));
}

std::vector<std::uint32_t> Rigging::componentsAt(glm::dvec2 point) {
  const std::vector<Component>& all = frame.components().list();
  if (!bounds) {
    std::vector<Region> boxes(all.size());
    // That is more than the slack of covers().
    std::ranges::transform(all, boxes.begin(), [](const Component& own) {
      return own.bounds().grown(0.01 * own.outline().extent());
    });
    bounds.emplace(frame.settings(), boxes);
  }
  std::vector<std::uint32_t> found;
  std::ranges::copy_if(bounds->near(frame.settings(), point), std::back_inserter(found),
                       [&](std::uint32_t index) { return all[index].covers(point); });
  return found;
}

void Rigging::addPiston(std::uint32_t mover) {
  const Component& own = frame.components().list()[plan.movers[mover].component];
  const auto first = static_cast<std::uint32_t>(plan.restraints.size());
  const Range stroke = own.piston()->stroke;
  layout::Restraint row = rowBetween(layout::MEASURE_OFFSET, {roster.anchorAt(own.position), mover}, {});
  row.axis = toFloat2(across(own.axis()));
  plan.restraints.push_back(row);
  row.axis = toFloat2(own.axis());
  addStops(plan.restraints, row, stroke);
  makeOne(plan.restraints, first);
}

void Rigging::addJoint(std::size_t index, const Joint& joint) {
  const std::uint32_t moved = roster.ofName(joint.components.front());
  std::uint32_t base = roster.ofName(joint.components.back());
  if (moved == NO_MOVER || base == NO_MOVER) return;
  const bool slides = joint.kind == Joint::Kind::slider, isOnWorld = joint.components.size() == 1;
  const double unit = slides ? 1 : std::numbers::pi / 180;

  const auto old = kept.joints.find(index);
  Fastening held = old != kept.joints.end() ? old->second : Fastening();
  if (old == kept.joints.end()) {
    const Component& own = frame.components().list()[plan.movers[moved].component];
    const glm::dvec2 axis = armOf(plan.movers[moved], rotated(joint.direction, -own.angle));
    held.points[1] = inFrameOf(moved, joint.at);
    held.apart = (slides ? joint.travel : 0) * axis;
    held.points[0] = presentPlace(moved, held.points[1]) - held.apart;
    held.axis = isOnWorld ? axis : inMover(plan.movers[base], axis);
    held.turned = slides ? 0 : unit * joint.travel;
    if (!isOnWorld)
      held.points[0] = inMover(plan.movers[base],
                               frame.settings().shortestWay(held.points[0] - presentPlace(base, {0, 0})));
  }
  if (isOnWorld) {
    // The body does not meet the post or the wedge that it is mounted on.
    for (const std::uint32_t part : componentsAt(held.points[0])) {
      if (const std::uint32_t mover = plan.moverOf[part];
          mover != NO_MOVER && !frame.components().list()[part].givesWay())
        plan.neverMeet.insert(std::minmax(mover, moved));
    }
    base = roster.anchorAt(held.points[0]);
    held.points[0] -= presentPlace(base, {0, 0});
  }
  plan.neverMeet.insert(std::minmax(base, moved));

  std::vector<layout::Restraint>& rows = plan.restraints;
  const auto first = static_cast<std::uint32_t>(rows.size());
  const double zero = radiansOf(plan.movers[moved].angle - plan.movers[base].angle) - held.turned;
  layout::Restraint along = rowBetween(layout::MEASURE_OFFSET, {base, moved}, held.points);
  layout::Restraint turn = rowBetween(layout::MEASURE_ANGLE, {base, moved}, held.points);
  along.axis = toFloat2(held.axis);
  along.apart = toFloat2(held.apart);
  turn.rest = static_cast<float>(zero);
  rows.emplace_back(along).axis = toFloat2(across(held.axis));
  if (!slides) rows.push_back(along);
  if (joint.kind != Joint::Kind::hinge) rows.push_back(turn);
  addDrives(rows, joint, slides ? along : turn, unit);
  makeOne(rows, first);
  rows[first].strength = static_cast<float>(joint.breakForce.value_or(FLT_MAX));
  rows[first].isBroken = held.isBroken ? 1 : 0;
  plan.ofJoints[index] = {first, rows[first].span, zero};
}

}  // namespace balls
