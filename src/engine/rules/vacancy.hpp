#pragma once

#include "engine/frame_state.hpp"
#include "geometry/obstacles.hpp"
#include "geometry/occupancy.hpp"

namespace balls {

/// Where a rule can put a ball, in one region of a simulation as it stands.
class Vacancy {
 public:
  /// For centres in that region, and balls up to that radius. The ball in the slot `besides` takes no room.
  Vacancy(const FrameState& frame, const Region& region, double maxRadius, std::uint32_t besides = NO_BALL);

  [[nodiscard]] bool isClearOfBalls(glm::dvec2 centre, double radius) const {
    return balls_.hasRoom(centre, radius);
  }
  /// Of the walls and the components.
  bool isClearOfSolids(glm::dvec2 centre, double radius);
  /// The nearest free place within `reach` of a point. It is not behind a wall from there.
  std::optional<glm::dvec2> nearest(glm::dvec2 point, double radius, double reach);
  void take(glm::dvec2 centre, double radius) { balls_.add(centre, radius); }

 private:
  Vacancy(const FrameState& frame, const std::vector<Ball>& near, double maxRadius, std::uint32_t besides);
  const Obstacles& obstacles();

  FrameState frame_;
  double maxRadius_;
  Occupancy balls_;
  std::optional<Obstacles> obstacles_;  // once they are needed
};

}  // namespace balls
