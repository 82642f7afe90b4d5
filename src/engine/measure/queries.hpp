// Questions about single balls, and about those in a region.
#pragma once

#include "engine/frame_state.hpp"

namespace balls {

std::optional<std::uint32_t> slotOf(const FrameState& frame, std::uint32_t id);
std::optional<Ball> findBall(const FrameState& frame, std::uint32_t id);
/// The nearest whose rim is `within` so many metres.
std::optional<Ball> ballNear(const FrameState& frame, glm::dvec2 point, double within);
/// The positions and radii of the balls that reach into a region, in no fixed order. Each has its slot for an
/// id.
std::vector<Ball> ballsWithin(const FrameState& frame, const Region& region);

}  // namespace balls
