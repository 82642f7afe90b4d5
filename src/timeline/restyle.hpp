#pragma once

#include "engine/simulation.hpp"
#include "model/scene.hpp"

namespace balls {

/// Makes those changes from `scene` to `next` for which an edit would start the run, or a group, anew: the
/// world's size and boundary, and the sizes, masses, charges and colours of a group's balls. `scene` follows.
void changeInPlace(Simulation& simulation, Scene& scene, const Scene& next);

}  // namespace balls
