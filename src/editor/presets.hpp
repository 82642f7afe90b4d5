// Values to start from, which suit the scene at hand.
#pragma once

#include "session/session.hpp"

namespace balls {

/// In m/s: one that looks lively in this world.
double livelySpeed(const Scene& scene);
/// That of the balls or, if they are at rest or in a liquid, a lively one.
double usualSpeed(const Session& session);
/// In m/s: the most for a hand. A faster one would throw a liquid to the ceiling, and shorten the step.
double fastestHand(const Session& session);
/// In J: that of the balls, or of the usual speed.
double usualTemperature(const Session& session);
/// Of the usual size and density.
Ball usualBall(const Session& session);
BallSizes usualSizes(const Session& session);
/// The mean, leaving out the particles of liquids. It asks the device nothing.
double usualRadius(const Session& session);
/// In N/m: of a spring that this mass stretches by a third or, with no gravity, swings on at a pace to watch.
double usualStiffness(const Session& session, double mass, double length);
/// In kg: that of a shape that is as dense as the usual ball.
double usualMass(const Session& session, Component component);
/// For a component that is set free: of the usual density.
Body usualBody(const Session& session, const Component& component);
/// One that turns clockwise at a pace to watch, and could lift all the bodies of the scene.
Motor usualMotor(const Scene& scene, const Joint& joint);
/// Sets a component free, or else fixes it. Its joints then hold their other parts to the world.
void setFree(const Session& session, Scene& scene, std::size_t component, bool isFree);
/// For a group of such balls: soft, but its sound outruns `speed`.
Link meshOfSprings(const std::string& group, double mass, double spacing, double speed);

/// The ordinary surfaces, by their everyday names.
inline const Names finishNames{"Solid", "Hot", "Cold", "Drain", "Counter", "Glass"};
/// Gives a component of the scene one of those.
Set finishFor(const Session& session, const Scene& scene, std::size_t component, std::string_view finish);

/// Sets a key of a table to a word, such as a shape's name, with values for the keys which that calls for.
Set choiceFor(const Session& session, const std::string& table, std::string_view key, std::string_view word);
/// Gives a value to a key that is absent, such as a motion or the thermostat.
Set presenceFor(const Session& session, const std::string& table, std::string_view key);

/// The scene with each edge of a component as a segment of its own. The first takes its place.
Scene withEdgesApart(Scene scene, std::size_t component);

}  // namespace balls
