#pragma once

#include "model/component.hpp"
#include "model/settings.hpp"

namespace balls {

/// How far a ball has yet to go, by the shortest way round the walls. On a zigzag, the ball that is nearest
/// to the finish as the crow flies may well be the last.
///
/// The world is cut into squares, and Dijkstra's search spreads from those on the finish. Whatever moves is
/// left out. A wall is only very costly to cross, so balls behind a closed gate are in order too.
class Course {
 public:
  /// What shapes a course.
  struct Plan {
    /// `standing` are the world's components. The finish is all of them that have this name.
    Plan(glm::dvec2 world, std::span<const Component> standing, std::string_view finishName,
         double ballRadius);

    glm::dvec2 size;
    double radius;
    std::vector<Component> walls, finish;

    bool operator==(const Plan&) const = default;
  };

  explicit Course(Plan plan);

  /// In m. It changes smoothly with the point.
  [[nodiscard]] double toGo(glm::dvec2 point) const;
  [[nodiscard]] const Plan& plan() const { return plan_; }

 private:
  [[nodiscard]] std::size_t indexOf(glm::ivec2 square) const {
    return static_cast<std::size_t>(square.y) * squares_.x + square.x;
  }
  [[nodiscard]] glm::dvec2 middleOf(glm::ivec2 square) const { return (glm::dvec2(square) + 0.5) * side_; }
  /// The square, and those that touch it.
  template <typename Visit>
  void forEachAround(glm::ivec2 square, const Visit& visit) const;
  /// Whether each square's middle is so near to any of the components, or in one.
  [[nodiscard]] std::vector<bool> near(std::span<const Component> components, double reach) const;

  Plan plan_;
  glm::ivec2 squares_;
  glm::dvec2 side_;
  std::vector<double> distances_;
};

}  // namespace balls
