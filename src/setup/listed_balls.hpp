// Puts balls from a file or a program into a scene, in place of its own.
#pragma once

#include <span>

#include "io/frames/frame.hpp"
#include "model/scene.hpp"

namespace balls {

/// A box from the origin with as much room beyond the balls as before them. `usual` stands for a radius of 0.
glm::dvec2 sizeAround(std::span<const Ball> balls, double usual);

/// Moves the balls together, along each axis on which some lie before the origin: midway between the walls of
/// the `world` or, if one is yet to be fitted to them, just clear of its walls. Returns by how much.
glm::dvec2 shiftIntoWorld(BallFrame& frame, double usual, const Settings* world);

/// Brings back those that a file's few digits have put just outside the world.
void absorbRounding(std::span<Ball> balls, glm::dvec2 size);

/// A group of the frame joins the scene's group or emitter of its name. If no name matches, they go by their
/// order. Any that is left over becomes a new group. Each keeps the keys for what its balls lack, and
/// fillGaps() must follow.
void takeBalls(Scene& scene, BallFrame frame);

/// Gives the balls what they lack from those keys, or else the defaults, and says so in the scene's warnings.
/// Unless the file's format has a `usualRadius`, that is half its `unit`, or less in a crowded world.
void fillGaps(Scene& scene, std::optional<double> usualRadius, double unit);

}  // namespace balls
