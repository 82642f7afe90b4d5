// From a scene's bodies, joints and links to the movers and restraints that they stand for.
#pragma once

#include <set>

#include <cfloat>
#include <map>
#include "engine/frame_state.hpp"
#include "geometry/ticks.hpp"
#include "layouts/bodies.h"
#include "layouts/components.h"
#include "model/joint.hpp"
#include "model/matter/link.hpp"

namespace balls {

/// Where a joint or a link holds its two parts. It outlasts edits, since they may have moved since it was
/// made.
struct Fastening {
  std::array<glm::dvec2, 2> points{};  ///< in the frames of the parts. For a joint the world's comes first
  glm::dvec2 axis{1, 0};               ///< likewise, in the first
  double turned = 0;                   ///< rad: of a joint
  bool isBroken = false;
  glm::dvec2 apart{0};                  ///< m: from the first point to the second, for a slider
  std::vector<layout::Cable> cables{};  ///< of a link, with components in place of their movers
  std::vector<float> lengths{};         ///< of those
};

/// Those of the joints and of the links, by their indices.
struct Fastenings {
  std::map<std::size_t, Fastening> joints, links;
  std::map<std::pair<std::uint32_t, std::uint32_t>, layout::Cable> ropes;  ///< by link and first ball
};

/// The rows of one joint or link.
struct Rows {
  std::uint32_t first = 0, count = 0;
  double zero = 0;  ///< rad: the angle between a joint's movers at no travel
};

/// A mechanism as the host has laid it out.
struct Blueprint {
  /// What has no fastening yet gets one where its parts now stand.
  Blueprint(const FrameState& frame, std::span<const Joint> joints, const Fastenings& kept);
  Blueprint() = default;

  /// From the present movers, restraints and cables.
  [[nodiscard]] Fastenings fasteningsOf(std::span<const layout::Mover> present,
                                        std::span<const layout::Restraint> rows,
                                        std::span<const layout::Cable> ways) const;

  Settings world;
  layout::Assembly counts{};
  bool hasLoops = false;
  std::vector<layout::Mover> movers;
  std::vector<std::uint32_t> tiedIds;
  std::vector<std::uint32_t> moverOf;  ///< each component's, or NO_MOVER
  std::vector<layout::Restraint> restraints;
  std::vector<std::uint32_t> ends;
  std::vector<layout::Cable> cables;
  std::vector<layout::Wrap> pegs;
  std::vector<std::uint8_t> solvers;  ///< of the links' constraints; empty if the sweeps take all
  std::map<std::size_t, Rows> ofJoints, ofLinks;
  std::set<std::pair<std::uint32_t, std::uint32_t>> neverMeet;  ///< movers, the lower first
};

inline double radiansOf(std::int64_t angle) {
  return static_cast<double>(angle) * 2 * std::numbers::pi * 0x1p-32;
}

/// A point of a mover's frame, as it lies from that mover's centre in the world.
inline glm::dvec2 armOf(const layout::Mover& mover, glm::dvec2 point) {
  return double{mover.turn.x} * point + double{mover.turn.y} * glm::dvec2(-point.y, point.x);
}

/// The other way.
inline glm::dvec2 inMover(const layout::Mover& mover, glm::dvec2 arm) {
  return double{mover.turn.x} * arm - double{mover.turn.y} * glm::dvec2(-arm.y, arm.x);
}

/// In m. It may lie beyond a wall.
inline glm::dvec2 placeOf(const layout::Mover& mover, const Ticks& ticks, const Settings& world) {
  return world.size / 2.0 + ticks.separation({0, 0}, mover.position);
}

}  // namespace balls
