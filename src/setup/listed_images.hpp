#pragma once

#include "engine/simulation.hpp"
#include "model/scene.hpp"

namespace balls {

/// Has a new simulation count periodic images on from those of the scene's listed balls. `balls` are what
/// populate() gave it. One that was listed beyond the world starts in the image that it lay in.
void carryOnImages(Simulation& simulation, const Scene& scene, std::span<const Ball> balls);

}  // namespace balls
