// Gives the liquids of a scene their places, and the pressure of their own weight.
#pragma once

#include "engine/simulation.hpp"
#include "model/scene.hpp"

namespace balls {

/// Sets the places, radii and masses of the groups that are filled. `members` has each group's balls, and
/// all the others have their places.
void fillLiquids(const Scene& scene, std::span<const std::span<Ball>> members);

/// For a new simulation. Liquid that lies on something starts with the pressure that bears it, so that it
/// need not first sink into itself.
void weighLiquids(Simulation& simulation);

/// Puts the particles that lie inside a component on top of the liquid around them.
void liftTrappedLiquid(Simulation& simulation, std::span<const Component> standing);

}  // namespace balls
