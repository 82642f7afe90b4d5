#pragma once

#include "engine/bodies/mechanism.hpp"
#include "engine/bodies/readings.hpp"

namespace balls {

inline glm::dvec2 linearPart(layout::float4 motion) {
  return {motion.x, motion.y};
}

/// A mechanism's movers and restraints as they now are.
struct Parts {
  FrameState frame;
  const Blueprint& plan = frame.mechanism().blueprint();
  std::vector<layout::Mover> movers = frame.mechanism().movers().read(plan.counts.movers);
  std::vector<layout::Restraint> rows = frame.mechanism().restraints().read();

  [[nodiscard]] glm::dvec2 pointOn(std::uint32_t mover, layout::float2 anchor) const {
    return placeOf(movers[mover], frame.ticks(), frame.settings()) + armOf(movers[mover], toDvec2(anchor));
  }
  [[nodiscard]] bool isWhole(const layout::Restraint& row) const {
    return rows[row.lead].isBroken == 0 && movers[row.movers.x].kind != layout::MOVER_GONE &&
           movers[row.movers.y].kind != layout::MOVER_GONE;
  }

  [[nodiscard]] JointReading readJoint(const Rows& own, bool slides) const {
    const layout::Restraint& lead = rows[own.first];
    const layout::Mover &base = movers[lead.movers.x], &moved = movers[lead.movers.y];
    JointReading reading{.place = pointOn(lead.movers.y, lead.anchors[1]), .isBroken = !isWhole(lead)};
    const glm::dvec2 axis = armOf(base, {lead.axis.y, -lead.axis.x});
    const auto speedOf = [&](const layout::Mover& mover) {
      const layout::float4 velocity = mover.motion[layout::VELOCITY];
      const glm::dvec2 arm =
          frame.settings().shortestWay(reading.place - placeOf(mover, frame.ticks(), frame.settings()));
      return slides ? glm::dot(axis, linearPart(velocity)) + velocity.z * cross(arm, axis) : velocity.z;
    };
    reading.speed = speedOf(moved) - speedOf(base);
    const glm::dvec2 last = toDvec2(lead.apart);
    reading.travel =
        slides ? glm::dot(axis, last + frame.settings().shortestWay(
                                           reading.place - pointOn(lead.movers.x, lead.anchors[0]) - last))
               : (radiansOf(moved.angle - base.angle) - own.zero) * 180 / std::numbers::pi;
    for (const layout::Restraint& row : std::span(rows).subspan(own.first, own.count)) {
      reading.force += linearPart(row.along[1]) * double{row.force};
      if (row.measure == layout::MEASURE_ANGLE) reading.torque += row.force;
    }
    return reading;
  }
};

}  // namespace balls
