// Exact places for a group's balls. Unlike a Placer's, they take no notice of what is there already.
#pragma once

#include <span>

#include "model/ball.hpp"
#include "model/shapes.hpp"

namespace balls {

/// There must be at least one ball.
inline float greatestRadius(std::span<const Ball> balls) {
  return std::ranges::max(balls, {}, &Ball::radius).radius;
}

inline double areaOf(std::span<const Ball> balls) {
  double area = 0;
  for (const Ball& ball : balls) area += discArea(ball.radius);
  return area;
}

/// Evenly along a line, from its first point to its last. Throws Error if they do not fit.
void layAlong(std::span<Ball> balls, const Points& line);

/// In triangles that fill the region, row by row from the bottom. Throws Error if they would stand more than
/// three rows above it.
void layCrystal(std::span<Ball> balls, const Region& region);

}  // namespace balls
