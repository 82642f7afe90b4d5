#pragma once

#include <span>

#include "model/scene.hpp"

namespace balls {

/// Ball::colour, for one that lies so far across and up its region.
std::uint32_t paintOf(const Group& group, glm::dvec2 fraction);

/// Makes the scene's balls, with no overlaps among those that it places. Throws Error if they do not fit.
std::vector<Ball> populate(const Scene& scene);

/// Gives the listed balls the ids that populate() will.
void numberListedBalls(Scene& scene);

/// The area of the balls that populate() will make for one group.
double groupArea(const Scene& scene, std::size_t index);

/// `count` more balls like the present ones, in free places, or nothing if there is no room.
/// Different `stream`s give different balls.
std::optional<std::vector<Ball>> moreLike(std::span<const Ball> present, std::size_t count,
                                          const Settings& settings, std::span<const Component> components,
                                          std::uint64_t stream);

}  // namespace balls
