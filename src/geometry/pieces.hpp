// A shape as bodies meet it, and as it weighs.
#pragma once

#include "model/component.hpp"

namespace balls {

/// A convex polygon, a segment or a point, grown by a radius. The corners run anticlockwise.
struct Convex {
  Points corners;
  double radius = 0;
};

/// In the component's frame. Rings and arcs become many short segments, and a user's shape its circle. The
/// lines of a body get a little thickness if they have none.
std::vector<Convex> convexPiecesOf(const Component& component);

/// Of a body or a piston, whose matter is spread evenly.
struct Bulk {
  double mass = 0;
  double inertia = 0;    ///< about the centre
  glm::dvec2 centre{0};  ///< in its frame
  double reach = 0;      ///< m: from there to its furthest point
  double size = 0;       ///< m: about half its thickness
};

Bulk bulkOf(const Component& component);

}  // namespace balls
