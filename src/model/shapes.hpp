// The shapes of components. The engine and the renderer know only their outlines.
#pragma once

#include "model/stencil.hpp"

namespace balls {

using Points = std::vector<glm::dvec2>;

enum class Fill { flat, solid, interior };

/// OpenCL C that a scene brings along.
struct UserKernel {
  std::string file{};  ///< as the scene names it, for messages
  std::string source{};

  /// Reads the file, unless the scene has given its text.
  void load(const Keys& keys, std::string_view key, const Names& entryPoints);
  bool operator==(const UserKernel&) const = default;
};

struct Copies {
  glm::uvec2 repeat{1};
  glm::dvec2 spacing{0};
  bool stagger = false;

  [[nodiscard]] Points offsets() const;
  bool operator==(const Copies&) const = default;
};

/// In the component's frame: edges between points or, if there are none, a circle about the origin.
struct Outline {
  Points points{};
  double thickness = 0;
  bool isClosed = true;
  double radius = 0;
  double gap = 0;       ///< degrees of the circle that are missing, about +x
  UserKernel kernel{};  ///< if it has a source, the true shape, which lies within the circle
  std::vector<double> parameters{};
  Copies copies{};
  Fill fill = Fill::flat;
  std::vector<std::size_t> ringEnds{};  ///< if the points form several closed rings, where each ends

  [[nodiscard]] bool isCircle() const { return points.empty() && kernel.source.empty() && !isArc(); }
  [[nodiscard]] bool isArc() const { return gap > 0; }
  [[nodiscard]] bool isPolygon() const { return isClosed && !points.empty(); }
  [[nodiscard]] std::size_t edges() const { return points.size() - (isClosed || points.empty() ? 0 : 1); }
  /// The point at which the edge from point `k` ends.
  [[nodiscard]] glm::dvec2 after(std::size_t k) const {
    if (ringEnds.empty()) return points[(k + 1) % points.size()];
    const auto ring = std::ranges::upper_bound(ringEnds, k);
    return points[k + 1 < *ring ? k + 1 : ring == ringEnds.begin() ? 0 : *std::prev(ring)];
  }
  /// Whether a point lies within one copy of a circle or a polygon, and in none of its holes.
  [[nodiscard]] bool encloses(glm::dvec2 point) const;
  /// An arc's upper end.
  [[nodiscard]] glm::dvec2 end() const { return rotated({radius, 0}, gap / 2); }
  /// From a point to the middle line of one copy's edges, circle or arc.
  [[nodiscard]] double distanceTo(glm::dvec2 point) const;
  /// Of one copy of a polygon. It is positive if the points run anticlockwise.
  [[nodiscard]] double signedArea() const;
  /// How far it reaches from the origin.
  [[nodiscard]] double extent() const;
  bool operator==(const Outline&) const = default;
};

struct ShapeKind {
  std::string_view name;
  std::string_view help;
};

inline Field thicknessField(double& thickness) {
  return {"thickness", &thickness, "Of its edges", "m", {0, 1e9}, Scale::length};
}

struct Circle {
  static constexpr ShapeKind kind{"circle", "About the position"};
  double radius = 0;

  Fields fields() { return {Field("radius", &radius, "", "m", lengthRange, Scale::length).required()}; }
  [[nodiscard]] Outline outline() const { return {.radius = radius}; }
  bool operator==(const Circle&) const = default;
};

struct Arc {
  static constexpr ShapeKind kind{"arc", "A ring about the position, with a gap on the frame's x axis"};
  double radius = 0;
  double gap = 0;
  double thickness = 0;

  Fields fields();
  [[nodiscard]] Outline outline() const {
    return {.thickness = thickness, .isClosed = false, .radius = radius, .gap = gap};
  }
  bool operator==(const Arc&) const = default;
};

/// Edges through a list of points.
template <std::size_t minimum, std::size_t maximum, bool isClosed>
struct Edges {
  Points points{};
  double thickness = 0;

  Fields fields() {
    return {Field("points", &points, "In the frame or, without a position, in the world", "m", anyNumber,
                  Scale::inFrame)
                .required(),
            thicknessField(thickness)};
  }
  void check(const Keys& keys) {
    if (isClosed && points.size() > 1 && points.front() == points.back()) points.pop_back();
    if (points.size() < minimum || points.size() > maximum)
      keys.fail("points", fmt::format("expected {}{} points", minimum,
                                      minimum < maximum ? fmt::format(" to {}", maximum) : ""));
    if (std::ranges::adjacent_find(points) != points.end())
      keys.fail("points", "the same point stands twice in a row");
  }
  [[nodiscard]] Outline outline() const { return {points, thickness, isClosed}; }
  bool operator==(const Edges&) const = default;
};

struct Segment : Edges<2, 2, false> {
  static constexpr ShapeKind kind{"segment", "One edge"};
};

struct Polyline : Edges<2, 10'000, false> {
  static constexpr ShapeKind kind{"polyline", "An open chain of edges"};
};

struct Polygon : Edges<3, 10'000, true> {
  static constexpr ShapeKind kind{"polygon", "A closed chain of edges"};
};

struct Rectangle {
  static constexpr ShapeKind kind{"box", "About the position"};
  glm::dvec2 size{0};
  double thickness = 0;

  Fields fields();
  [[nodiscard]] Outline outline() const { return {Region{-size / 2.0, size / 2.0}.corners(), thickness}; }
  bool operator==(const Rectangle&) const = default;
};

struct Slit {
  static constexpr ShapeKind kind{"slit", "Two jaws on the frame's y axis, which absorb by default"};
  double gap = 0;
  double length = 0;
  double thickness = 0;

  Fields fields();
  void check(const Keys& keys) const {
    if (length <= gap) keys.fail("length", "the whole length must be more than the gap");
  }
  [[nodiscard]] Outline outline() const {
    return {.points = {{0, -length / 2}, {0, -gap / 2}},
            .thickness = thickness,
            .isClosed = false,
            .copies = {{1, 2}, {0, (length + gap) / 2}}};
  }
  bool operator==(const Slit&) const = default;
};

/// As large as fits in the box, and in its middle.
Outline outlineWithin(const Stencil& stencil, const Region& box);

template <bool isText>
struct Traced {
  static constexpr ShapeKind kind{isText ? "text" : "image", isText ? "Letters, about the position"
                                                                    : "The outline of a picture, likewise"};
  Stencil stencil{};
  glm::dvec2 size{0};

  Fields fields() {
    return {
        (isText ? stencil.textField() : stencil.imageField()).required(),
        Field("size", &size, "Of a box that it is fitted into", "m", lengthRange, Scale::inFrame).required(),
        stencil.tracedField()};
  }
  void check(const Keys& keys) {
    stencil.check(keys);
    if (stencil.traced.empty()) keys.fail(kind.name, "it is empty");
  }
  [[nodiscard]] Outline outline() const { return outlineWithin(stencil, {-size / 2.0, size / 2.0}); }
  bool operator==(const Traced&) const = default;
};

struct UserShape {
  static constexpr ShapeKind kind{"FILE.cl", "Your own geometry kernel"};
  UserKernel kernel;
  double radius = 0;
  std::vector<double> parameters;

  Fields fields();
  void check(const Keys& keys) { kernel.load(keys, "shape", {"intersect", "normalAt"}); }
  [[nodiscard]] Outline outline() const {
    return {.radius = radius, .kernel = kernel, .parameters = parameters};
  }
  bool operator==(const UserShape&) const = default;
};

/// The user's comes last.
using Shape = std::variant<Circle, Segment, Polyline, Polygon, Rectangle, Slit, Arc, Traced<true>,
                           Traced<false>, UserShape>;

/// Null unless it is a segment, a polyline or a polygon.
Points* ownPoints(Shape& shape);

}  // namespace balls
