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

/// A part of a body's matter, as it pulls others.
struct Lump {
  glm::dvec2 centre{0};  ///< in its frame
  double share = 1;      ///< of the mass
  double radius = 0;     ///< of a disc as large
};

/// Cuts it in two so many times. A disc stays whole, as a ball does.
std::vector<Lump> lumpsOf(const Component& component, int halvings);

/// In m: how wide it is, on average over all directions.
double meanWidthOf(const Component& component);
/// In m²: what its mass is spread over, if it is free.
double areaOfMatter(Component component);

}  // namespace balls
