#include "session/race/course.hpp"

#include <queue>

#include "geometry/obstacles.hpp"

namespace balls {
namespace {

glm::ivec2 squaresFor(const Course::Plan& plan) {
  constexpr double maxSquares = 40'000;
  const double side = std::max(0.7 * plan.radius, std::sqrt(plan.size.x * plan.size.y / maxSquares));
  return glm::clamp(glm::ceil(plan.size / side), 1.0, maxSquares);
}

}  // namespace

Course::Plan::Plan(glm::dvec2 world, std::span<const Component> standing, std::string_view finishName,
                   double ballRadius)
    : size(world), radius(ballRadius) {
  for (const Component& own : standing) {
    const bool isFinish = !finishName.empty() && isNameOf(finishName, own.name);
    if (isFinish || (own.isBarrier() && !own.moves()))
      (isFinish ? finish : walls)
          .push_back({.position = own.origin(),
                      .angle = own.angle,
                      .shape = own.shape,
                      .fill = own.fill,
                      .copies = own.copies});
  }
}

template <typename Visit>
void Course::forEachAround(glm::ivec2 square, const Visit& visit) const {
  const glm::ivec2 low = glm::max(square - 1, 0), high = glm::min(square + 1, squares_ - 1);
  for (int y = low.y; y <= high.y; ++y) {
    for (int x = low.x; x <= high.x; ++x) visit(glm::ivec2(x, y));
  }
}

std::vector<bool> Course::near(std::span<const Component> components, double reach) const {
  const Obstacles obstacles({.size = plan_.size}, components, reach);
  std::vector<bool> found;
  for (int y = 0; y < squares_.y; ++y) {
    for (int x = 0; x < squares_.x; ++x)
      found.push_back(!components.empty() && obstacles.componentAt(middleOf({x, y}), reach));
  }
  return found;
}

Course::Course(Plan plan)
    : plan_(std::move(plan)), squares_(squaresFor(plan_)), side_(plan_.size / glm::dvec2(squares_)) {
  // A step across a thin wall has one of its ends within half a diagonal of it.
  const double reach = 0.51 * glm::length(side_), toll = plan_.size.x + plan_.size.y;
  const std::vector<bool> isWall = near(plan_.walls, reach), isFinish = near(plan_.finish, reach);
  using Reached = std::pair<double, int>;
  std::priority_queue<Reached, std::vector<Reached>, std::greater<>> front;
  for (int index = 0; const bool isThere : isFinish) {
    if (distances_.emplace_back(isThere ? 0 : never) == 0) front.emplace(0, index);
    ++index;
  }
  while (!front.empty()) {
    const Reached nearest = front.top();
    front.pop();
    const glm::ivec2 from(nearest.second % squares_.x, nearest.second / squares_.x);
    if (nearest.first > distances_[indexOf(from)]) continue;
    forEachAround(from, [&](glm::ivec2 to) {
      const std::size_t index = indexOf(to);
      const double way =
          nearest.first + glm::length(glm::dvec2(to - from) * side_) + (isWall[index] ? toll : 0);
      if (way < distances_[index]) front.emplace(distances_[index] = way, static_cast<int>(index));
    });
  }
}

double Course::toGo(glm::dvec2 point) const {
  double least = never;
  forEachAround(glm::clamp(glm::ivec2(point / side_), glm::ivec2(0), squares_ - 1), [&](glm::ivec2 square) {
    least = std::min(least, distances_[indexOf(square)] + glm::distance(point, middleOf(square)));
  });
  return least;
}

}  // namespace balls
