#pragma once

#include <optional>
#include <span>

#include "geometry/obstacles.hpp"
#include "geometry/occupancy.hpp"
#include "model/group.hpp"

namespace balls {

/// The part of a region that a liquid can fill: what components and other balls leave of it.
class Basin {
 public:
  /// `spacing` is about that of the particles, and no less. A `stencil` with points confines it further.
  Basin(const Settings& world, const Region& region, std::span<const Component> components, double spacing,
        const Outline& stencil = {});

  /// Leaves room for a ball that is there already.
  void avoid(const Ball& ball, bool isLiquid);

  /// In m².
  [[nodiscard]] double area() const;
  /// Spreads the balls evenly over it, in rows, and returns the radius with which they fill it. Throws Error
  /// if it has no room.
  double fill(std::span<Ball> balls) const;
  /// The lowest places for so many particles of this radius, or as many as there are.
  [[nodiscard]] Points lowestPlaces(std::size_t count, double radius) const;

 private:
  struct Row {
    std::vector<Range> spans;  // that are free, along its middle
    double length = 0;
  };

  [[nodiscard]] std::vector<Row> rows(double spacing) const;
  [[nodiscard]] double areaOf(std::span<const Row> rows) const;
  [[nodiscard]] bool hasRoom(glm::dvec2 point, double clearance) const;
  /// The point, or one close to it, that is clear of all surfaces.
  [[nodiscard]] std::optional<glm::dvec2> cleared(glm::dvec2 point, double radius) const;

  Settings world_;
  Region region_;
  double spacing_;
  Obstacles obstacles_;
  Occupancy solids_, liquids_;
  std::optional<Slabs> stencil_;
};

}  // namespace balls
