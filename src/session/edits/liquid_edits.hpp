// Edits of a running simulation that a liquid calls for.
#pragma once

#include "engine/edits.hpp"
#include "engine/measure/queries.hpp"
#include "model/scene.hpp"

namespace balls {

/// A particle of the greatest size and the mean density among the liquids, or else one that an emitter of a
/// liquid will give.
std::optional<Ball> usualParticle(const FrameState& frame);

/// The balls that are no particles of a liquid, and whose centres lie in a region. It gives nothing if there
/// are more than `maximum`.
std::optional<std::vector<PickedBall>> solidsWithin(const FrameState& frame, const Region& region,
                                                    std::uint32_t maximum);
/// As ballNear(), but it passes over the particles of liquids.
std::optional<Ball> solidNear(const FrameState& frame, glm::dvec2 point, double within);

/// In m²: how much of a region is free for particles of this radius, as things stand, if the balls of a
/// `leaving` group are gone.
double freeArea(const FrameState& frame, const Region& region, double radius,
                std::optional<std::size_t> leaving = {});
/// Likewise as a scene starts.
double freeArea(const Scene& start, const Region& region, double radius);

/// Makes room for balls that are about to be put there, by lifting the liquid on to its surface.
void displaceLiquid(Simulation& simulation, std::span<const Ball> balls);

/// Fills the free part of the region from below, with particles that join a group.
void pourLiquid(Simulation& simulation, const Pour& pour, std::size_t group);
/// Has an emitter's balls join a group.
void handOver(Simulation& simulation, std::size_t emitter, std::size_t group);

}  // namespace balls
