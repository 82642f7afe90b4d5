// Groups that start in a ring, on circular orbits.
#pragma once

#include <span>

#include "model/scene.hpp"

namespace balls {

/// The square round its ring.
Region regionOf(const Orbit& orbit, const Settings& settings);

/// Spreads them as the seeds of a sunflower are, so that none are close. It takes no notice of what is there.
void layRing(std::span<Ball> balls, const Orbit& orbit, const Settings& settings, Random random);

/// Adds to each of the `orbiting` the velocity of a circular orbit, under the mean pull at its distance of
/// `all` the balls and of the scene's bodies. One that is pushed away gets none.
void setOrbiting(std::span<Ball> orbiting, const Orbit& orbit, std::span<const Ball> all, const Scene& scene);

}  // namespace balls
