// Questions about single balls, and about those in a region.
#pragma once

#include <span>

#include "engine/frame_state.hpp"

namespace balls {

struct PickedBall : Ball {
  glm::vec2 resultant{0};  ///< N: the force of its resting contacts, links and attraction
  float pressed = 0;       ///< N: the sum of the contacts' normal forces
  float spinning = 0;      ///< rad/s², by those contacts
  float angle = 0;         ///< rad: how far it has turned, from -pi to pi
};

/// Reads the balls with these ids, and those whose centres lie in the region, in order of id. It takes one
/// launch and one transfer, and gives nothing if there are more than `maximum`.
std::optional<std::vector<PickedBall>> pickBalls(const FrameState& frame, std::vector<std::uint32_t> ids,
                                                 const Region& region, std::uint32_t maximum);
/// Those of them that are still there.
std::vector<PickedBall> pickBalls(const FrameState& frame, const std::vector<std::uint32_t>& ids);

std::vector<std::uint32_t> idsOf(std::span<const Ball> balls);
/// For each of the ids that is still there: its slot, and its place among the ids. They are in rising order.
std::vector<std::pair<std::uint32_t, std::size_t>> slotsOf(const FrameState& frame,
                                                           std::span<const std::uint32_t> ids);
/// One for each id.
std::vector<std::optional<Ball>> findBalls(const FrameState& frame, std::span<const std::uint32_t> ids);
std::optional<Ball> findBall(const FrameState& frame, std::uint32_t id);
/// The nearest whose rim is `within` so many metres.
std::optional<Ball> ballNear(const FrameState& frame, glm::dvec2 point, double within);
/// The positions and radii of the balls that reach into a region, in no fixed order. Each has its slot for an
/// id.
std::vector<Ball> ballsWithin(const FrameState& frame, const Region& region);

}  // namespace balls
