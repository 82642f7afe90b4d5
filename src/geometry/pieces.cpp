#include "geometry/pieces.hpp"

#include <map>

#include "geometry/slabs.hpp"

namespace balls {
namespace {

constexpr int segmentsInTurn = 128;

// Of an area: its size, and its first and second moments about the origin.
struct Moments {
  double area = 0;
  glm::dvec2 first{0};
  double second = 0;

  void addPolygon(const Points& corners) {
    for (std::size_t k = 0; k < corners.size(); ++k) {
      const glm::dvec2 a = corners[k], b = corners[(k + 1) % corners.size()];
      const double part = cross(a, b) / 2;
      area += part;
      first += part * (a + b) / 3.0;
      second += part * (glm::dot(a, a) + glm::dot(a, b) + glm::dot(b, b)) / 6;
    }
  }
  void addDisc(glm::dvec2 centre, double radius) {
    const double part = std::numbers::pi * radius * radius;
    area += part;
    first += part * centre;
    second += part * (glm::dot(centre, centre) + radius * radius / 2);
  }
};

bool turnsLeft(glm::dvec2 a, glm::dvec2 b, glm::dvec2 c, double leastSine) {
  return cross(b - a, c - b) > leastSine * glm::distance(a, b) * glm::distance(b, c);
}

// Drops the corners that repeat, or at which it does not turn.
Points withoutIdleCorners(Points corners) {
  const double tiny = 1e-9 * glm::length(Region::around(corners).size());
  for (std::size_t k = 0; k < corners.size() && corners.size() > 2;) {
    const glm::dvec2 before = corners[(k + corners.size() - 1) % corners.size()];
    const glm::dvec2 after = corners[(k + 1) % corners.size()];
    if (glm::distance(corners[k], after) < tiny ||
        (glm::distance(before, corners[k]) >= tiny && !turnsLeft(before, corners[k], after, 1e-9))) {
      corners.erase(corners.begin() + static_cast<std::ptrdiff_t>(k));
    } else {
      ++k;
    }
  }
  return corners;
}

// Trapezoids that lie on one another are one piece for as long as that is convex.
std::vector<Convex> piecesOfPolygon(const Outline& outline) {
  constexpr std::size_t maxSide = 32;
  struct Stack {
    Points left, right;  // upwards
  };
  std::vector<Stack> stacks;
  std::map<std::array<double, 3>, std::size_t> tops;
  const Points corners = Slabs(outline).triangles();
  for (std::size_t k = 0; k < corners.size(); k += 6) {
    const glm::dvec2 lowLeft = corners[k], lowRight = corners[k + 1], right = corners[k + 2],
                     left = corners[k + 4];
    const auto top = tops.find({lowLeft.y, lowLeft.x, lowRight.x});
    std::size_t index = top != tops.end() && lowLeft != lowRight ? top->second : stacks.size();
    if (index < stacks.size() && (stacks[index].left.size() == maxSide ||
                                  turnsLeft(stacks[index].left.end()[-2], lowLeft, left, 1e-9) ||
                                  turnsLeft(right, lowRight, stacks[index].right.end()[-2], 1e-9)))
      index = stacks.size();
    if (index == stacks.size()) stacks.push_back({{lowLeft}, {lowRight}});
    stacks[index].left.push_back(left);
    stacks[index].right.push_back(right);
    tops[{left.y, left.x, right.x}] = index;
  }
  std::vector<Convex> pieces;
  for (Stack& stack : stacks) {
    stack.right.insert(stack.right.end(), stack.left.rbegin(), stack.left.rend());
    if (Points own = withoutIdleCorners(stack.right); own.size() > 2)
      pieces.push_back({std::move(own), outline.thickness / 2});
  }
  return pieces;
}

std::vector<Convex> piecesOfOneCopy(const Outline& outline, double leastRadius) {
  const bool isFilled = outline.isClosed && outline.fill == Fill::solid;
  if (isFilled)
    return outline.points.empty() ? std::vector<Convex>{{{{0, 0}}, outline.radius}}
                                  : piecesOfPolygon(outline);
  const double radius = outline.thickness > 0 ? outline.thickness / 2 : leastRadius;
  std::vector<Convex> pieces;
  pieces.reserve(outline.edges());
  for (std::size_t k = 0; k < outline.edges(); ++k)
    pieces.push_back({{outline.points[k], outline.after(k)}, radius});
  const double degrees = outline.points.empty() ? 360 - outline.gap : 0;
  const int count = static_cast<int>(std::ceil(degrees / 360 * segmentsInTurn));
  const auto pointAt = [&](int k) {
    return rotated({outline.radius, 0}, outline.gap / 2 + degrees * k / count);
  };
  for (int k = 0; k < count; ++k) pieces.push_back({{pointAt(k), pointAt(k + 1)}, radius});
  return pieces;
}

// With its rounding if it `isAlone`. The round ends of a chain's segments lie within their neighbours.
Points rimOf(const Convex& piece, bool isAlone) {
  const Points& corners = piece.corners;
  if (piece.radius == 0 || (!isAlone && corners.size() > 2)) return corners;
  Points rim;
  for (std::size_t k = 0; k < corners.size(); ++k) {
    const double in = directionOf(corners[k] - corners[(k + corners.size() - 1) % corners.size()]) - 90;
    const double out = directionOf(corners[(k + 1) % corners.size()] - corners[k]) - 90;
    const int steps = isAlone ? segmentsInTurn / 2 : 1;
    for (int step = 0; step <= steps; ++step)
      rim.push_back(corners[k] +
                    rotated({piece.radius, 0}, in + std::fmod(out - in + 720, 360) * step / steps));
  }
  return rim;
}

// What lies behind a line, of a convex polygon.
Points partBehind(const Points& corners, glm::dvec2 point, glm::dvec2 normal) {
  Points kept;
  for (std::size_t k = 0; k < corners.size(); ++k) {
    const glm::dvec2 a = corners[k], b = corners[(k + 1) % corners.size()];
    const double first = glm::dot(a - point, normal), second = glm::dot(b - point, normal);
    if (first <= 0) kept.push_back(a);
    if (first * second < 0) kept.push_back(glm::mix(a, b, first / (first - second)));
  }
  return kept;
}

Moments momentsOf(const std::vector<Points>& polygons) {
  Moments moments;
  for (const Points& polygon : polygons) moments.addPolygon(polygon);
  return moments;
}

// Each is cut through its centre, across its longer side.
std::vector<std::vector<Points>> halvesOf(const std::vector<std::vector<Points>>& parts) {
  std::vector<std::vector<Points>> halves;
  for (const std::vector<Points>& part : parts) {
    Region box = Region::none();
    for (const Points& polygon : part) {
      for (const glm::dvec2 corner : polygon) box = box.with(corner);
    }
    const Moments moments = momentsOf(part);
    const glm::dvec2 axis = box.size().x >= box.size().y ? glm::dvec2(1, 0) : glm::dvec2(0, 1);
    for (const glm::dvec2 normal : {axis, -axis}) {
      std::vector<Points>& half = halves.emplace_back();
      for (const Points& polygon : part)
        half.push_back(partBehind(polygon, moments.first / moments.area, normal));
      std::erase_if(half, [](const Points& polygon) { return polygon.size() < 3; });
    }
  }
  return halves;
}

}  // namespace

std::vector<Convex> convexPiecesOf(const Component& component) {
  constexpr double thinnest = 0.01;  // of its extent
  const Outline outline = component.outline();
  const std::vector<Convex> one =
      piecesOfOneCopy(outline, component.body() != nullptr ? thinnest * outline.extent() : 0);
  std::vector<Convex> all;
  for (const glm::dvec2 offset : outline.copies.offsets()) {
    for (const Convex& piece : one) {
      for (glm::dvec2& corner : all.emplace_back(piece).corners) corner += offset;
    }
  }
  return all;
}

Bulk bulkOf(const Component& component) {
  const std::vector<Convex> pieces = convexPiecesOf(component);
  const Outline outline = component.outline();
  Moments moments;
  for (const Convex& piece : pieces) {
    if (piece.corners.size() == 1) {
      moments.addDisc(piece.corners.front(), piece.radius);
    } else {
      moments.addPolygon(rimOf(piece, pieces.size() == 1 && outline.thickness > 0));
    }
  }
  Bulk bulk{.centre = moments.area > 0 ? moments.first / moments.area : glm::dvec2(0)};
  if (glm::length(bulk.centre) < 1e-9 * outline.extent() || component.piston() != nullptr)
    bulk.centre = {0, 0};
  double rim = 0, thickness = 0;
  for (const Convex& piece : pieces) {
    thickness = std::max(thickness, piece.radius);
    for (const glm::dvec2 corner : piece.corners)
      bulk.reach = std::max(bulk.reach, glm::distance(corner, bulk.centre) + piece.radius);
  }
  for (std::size_t k = 0; k < outline.edges(); ++k) rim += glm::distance(outline.points[k], outline.after(k));
  const bool isFilled = outline.isPolygon() && outline.fill == Fill::solid;
  bulk.size =
      std::max(thickness + (isFilled ? 2 * std::abs(outline.signedArea()) / rim : 0), 0.02 * bulk.reach);
  const Body* body = component.body();
  bulk.mass = body != nullptr                 ? body->mass.value_or(body->density * moments.area)
              : component.piston() != nullptr ? component.piston()->mass
                                              : 0;
  if (body != nullptr)
    bulk.inertia = bulk.mass * (moments.second / moments.area - glm::dot(bulk.centre, bulk.centre));
  return bulk;
}

std::vector<Lump> lumpsOf(const Component& component, int halvings) {
  const std::vector<Convex> pieces = convexPiecesOf(component);
  if (halvings == 0 || pieces.front().corners.size() == 1) {
    const Bulk bulk = bulkOf(component);
    return {{bulk.centre, 1, bulk.size}};
  }
  std::vector<std::vector<Points>> parts(1);
  for (const Convex& piece : pieces)
    parts.front().push_back(rimOf(piece, pieces.size() == 1 && component.outline().thickness > 0));
  const double whole = momentsOf(parts.front()).area;
  for (int cut = 0; cut < halvings; ++cut) parts = halvesOf(parts);
  std::vector<Lump> lumps;
  for (const std::vector<Points>& part : parts) {
    const Moments own = momentsOf(part);
    lumps.push_back({own.first / own.area, own.area / whole, std::sqrt(own.area / std::numbers::pi)});
  }
  return lumps;
}

double meanWidthOf(const Component& component) {
  constexpr int directions = 64;
  const std::vector<Convex> pieces = convexPiecesOf(component);
  double sum = 0;
  for (int k = 0; k < directions; ++k) {
    const glm::dvec2 way = rotated({1, 0}, 360 * (k + 0.5) / directions);
    double furthest = -never;
    for (const Convex& piece : pieces) {
      for (const glm::dvec2 corner : piece.corners)
        furthest = std::max(furthest, glm::dot(corner, way) + piece.radius);
    }
    sum += furthest;
  }
  return 2 * sum / directions;
}

double areaOfMatter(Component component) {
  component.motion = Body();
  return bulkOf(component).mass;
}

}  // namespace balls
