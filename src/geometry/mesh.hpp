#pragma once

#include <glm/vec2.hpp>
#include <span>
#include <vector>

#include "model/ball.hpp"

namespace balls {

/// The pairs of neighbours, by their places in the list. Two balls are neighbours if no third lies between
/// them, and they are no further apart than twice the spacing at either. That makes triangles of a crystal,
/// and gives a square lattice its diagonals. No pair crosses a periodic edge.
std::vector<glm::uvec2> meshOf(std::span<const Ball> balls);

}  // namespace balls
