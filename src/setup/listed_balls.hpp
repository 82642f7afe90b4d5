// Puts balls from a file or a program into a scene, in place of its own.
#pragma once

#include <span>

#include "io/frames/frame.hpp"
#include "model/scene.hpp"

namespace balls {

/// A box from the origin with as much room beyond the balls as before them.
glm::dvec2 sizeAround(std::span<const Ball> balls);

/// Brings back those that a file's few digits have put just outside the world.
void absorbRounding(std::span<Ball> balls, glm::dvec2 size);

/// A group of the frame joins the scene's group or emitter of its name. If no name matches, they go by their
/// order. Any that is left over becomes a new group.
void takeBalls(Scene& scene, BallFrame frame);

}  // namespace balls
