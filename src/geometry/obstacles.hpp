#pragma once

#include "geometry/primitives.hpp"
#include "geometry/slabs.hpp"

namespace balls {

/// Where the components leave room for a new ball.
class Obstacles {
 public:
  Obstacles(const Settings& settings, std::span<const Component> components, double maxRadius);

  /// The same components, as Components::standing() gives them. They start where the scene puts them, and a
  /// free body is found only there.
  void moveTo(std::span<const Component> standing);

  [[nodiscard]] bool empty() const { return bodies_.empty(); }
  /// Clear of every edge, outside every solid shape and, if there are interior ones, inside one of those.
  [[nodiscard]] bool hasRoom(glm::dvec2 centre, double radius) const;

  /// Whether the straight way between two points crosses no barrier. One that comes within twice `finest` may
  /// count.
  [[nodiscard]] bool isInSight(glm::dvec2 from, glm::dvec2 to, double finest) const;

  /// The component at or within `margin` of a point; the margin must not exceed maxRadius.
  [[nodiscard]] std::optional<std::size_t> componentAt(glm::dvec2 point, double margin) const {
    return touched(point, margin, false);
  }

 private:
  struct Body {
    Outline outline;
    glm::dvec2 origin, turn;
    bool isBarrier;
    double extent;                   // of one copy
    std::optional<Slabs> polygon{};  // if it has an inside that counts
  };

  // Primitives, and the grid that lists them.
  struct Layer {
    std::vector<layout::Primitive> primitives;
    PrimitiveGrid grid{};
  };

  /// The component of the first primitive near the point that passes `test(primitive, point in its frame)`.
  template <typename Test>
  [[nodiscard]] std::optional<std::size_t> find(const Layer& layer, glm::dvec2 point, const Test& test) const;
  [[nodiscard]] std::optional<std::size_t> enclosing(const Layer& areas, glm::dvec2 point,
                                                     bool barriersOnly) const;
  [[nodiscard]] std::optional<std::size_t> touched(glm::dvec2 centre, double radius, bool barriersOnly) const;
  /// Of the point's periodic image that is nearest to `near`, which is in the frame.
  [[nodiscard]] glm::dvec2 inFrame(std::size_t component, glm::dvec2 point, glm::dvec2 near) const;

  Settings settings_;
  double maxRadius_;
  std::vector<Body> bodies_;
  Layer edges_;
  Layer filled_;     // a disc that holds each copy of a shape
  Layer interiors_;  // likewise
};

}  // namespace balls
