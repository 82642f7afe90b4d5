#pragma once

#include "engine/colliders/primitives.hpp"

namespace balls {

/// Where the components leave room for a new ball.
class Obstacles {
 public:
  Obstacles(const Settings& settings, std::span<const Component> components, double maxRadius);

  /// They start where the scene puts them. `standing` is the same components, as Components::standing() gives
  /// them.
  void moveTo(std::span<const Component> standing);

  [[nodiscard]] bool empty() const { return components_.empty(); }
  /// Clear of every edge, outside every solid shape and, if there are interior ones, inside one of those.
  [[nodiscard]] bool hasRoom(glm::dvec2 centre, double radius) const;

  /// The component at or within `margin` of a point; the margin must not exceed maxRadius.
  [[nodiscard]] std::optional<std::size_t> componentAt(glm::dvec2 point, double margin) const;

 private:
  struct Area {
    std::size_t component;
    glm::dvec2 offset;
    double extentSquared;
  };

  // Areas by the squares of a coarse grid that they reach, so that a test need not try them all.
  struct Areas {
    std::vector<Area> all;
    std::int64_t across = 1;
    std::vector<std::vector<std::size_t>>
        bySquare{};  // and then one list of those that reach very many, or move
  };

  void index(Areas& areas) const;
  [[nodiscard]] const Area* areaAt(const Areas& areas, glm::dvec2 point, bool barriersOnly) const;
  [[nodiscard]] glm::dvec2 inFrame(std::size_t component, glm::dvec2 point) const;
  [[nodiscard]] bool contains(const Area& area, glm::dvec2 point) const;
  [[nodiscard]] bool touches(std::uint32_t index, glm::dvec2 centre, double radius, bool barriersOnly) const;
  [[nodiscard]] std::optional<std::size_t> touched(glm::dvec2 centre, double radius, bool barriersOnly) const;

  Settings settings_;
  std::vector<Component> components_;
  std::vector<glm::dvec2> turns_;
  std::vector<layout::Primitive> primitives_;
  PrimitiveGrid grid_;
  Areas filled_;
  Areas interiors_;
};

}  // namespace balls
