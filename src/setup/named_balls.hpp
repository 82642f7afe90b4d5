// The balls that a scene names by id: in links, for the camera, in plots and readouts, and in its timeline.
#pragma once

#include "model/scene.hpp"

namespace balls {

/// `scene` was `old` before its groups' counts changed. Each id in it goes on naming the same ball. Throws
/// Error if that has gone from under a link, unless `linksAreReplaced`.
void followCounts(Scene old, Scene& scene, bool linksAreReplaced);

/// Whether anything in it could make a ball after the start.
bool makesMoreBalls(const Scene& scene);

/// Throws Error if it names a ball that it will never have. What `saved` names already is let through, since
/// a saved scene may outlive a ball.
void requireNamedBalls(Scene scene, Scene saved);

}  // namespace balls
