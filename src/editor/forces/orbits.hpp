// Puts balls on circular orbits.
#pragma once

#include "session/session.hpp"

namespace balls {

/// Of the balls that have at least `leastMass`, the one whose mass pulls hardest on the satellite.
std::optional<Ball> primaryOf(const Ball& satellite, std::span<const Ball> balls, double leastMass,
                              const Settings& world);

/// Anticlockwise, and relative to the primary. It is 0 unless their masses and charges attract.
glm::dvec2 circularVelocity(const Ball& satellite, const Ball& primary, const Settings& world);

/// With a G that suits orbits round this mass, unless it is on already.
void turnOnGravitation(Scene& scene, double primaryMass);
/// The balls no longer fall, and their paths are shown.
void prepareForOrbits(Scene& scene);

/// Puts a ball on a circle round its primary, in the sense in which it is going. Their momentum stays. Throws
/// Error if no other ball is as heavy.
Revise circularOrbit(const Session& session, const Ball& satellite);

}  // namespace balls
