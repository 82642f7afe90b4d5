// Keeps names and pictures with their balls.
#pragma once

#include "model/scene.hpp"

namespace balls {

/// Turns the groups' `names` and `pictures` into racers. A group that does not list its balls has numbered
/// them from its place in `firstIds`.
void takeRacersFromGroups(Scene& scene, std::span<const std::uint32_t> firstIds);

/// `next` gives NO_BALL for a ball that has gone.
void renumberRacers(std::vector<Racer>& racers, const std::function<std::uint32_t(std::uint32_t)>& next);

}  // namespace balls
