#include "engine/rules/vacancy.hpp"

#include "engine/colliders/components.hpp"
#include "engine/measure/queries.hpp"

namespace balls {

Vacancy::Vacancy(const FrameState& frame, const Region& region, double maxRadius, std::uint32_t besides)
    : Vacancy(frame, ballsWithin(frame, region.grown(maxRadius)), maxRadius, besides) {}

Vacancy::Vacancy(const FrameState& frame, const std::vector<Ball>& near, double maxRadius,
                 std::uint32_t besides)
    : frame_(frame), maxRadius_(maxRadius), balls_(frame.settings(), near.size() + 16) {
  for (const Ball& ball : near) {
    if (ball.id != besides) take(ball.position, ball.radius);
  }
}

const Obstacles& Vacancy::obstacles() {
  if (obstacles_) return *obstacles_;
  std::vector<Component> solids = frame_.components().standing();
  std::erase_if(solids, [](const Component& own) { return !own.isBarrier(); });
  return obstacles_.emplace(frame_.settings(), solids, maxRadius_);
}

bool Vacancy::isClearOfSolids(glm::dvec2 centre, double radius) {
  const double core =
      0.999 * radius;  // a ball that was set down on a surface touches it, give or take rounding
  const Settings& world = frame_.settings();
  for (int axis = 0; axis < 2; ++axis) {
    if (!world.isPeriodic(axis) && (centre[axis] < core || centre[axis] > world.size[axis] - core))
      return false;
  }
  return !obstacles().componentAt(centre, core);
}

// The places that are tried lie on a sunflower's spiral, about half a radius apart.
std::optional<glm::dvec2> Vacancy::nearest(glm::dvec2 point, double radius, double reach) {
  constexpr double goldenAngle = 137.507764;
  const double finest = 0.05 * radius;
  for (int k = 0; 0.3 * radius * std::sqrt(k) <= reach; ++k) {
    const glm::dvec2 place = point + rotated({0, 0.3 * radius * std::sqrt(k)}, goldenAngle * k),
                     wrapped = k == 0 ? point : frame_.settings().wrapped(place);
    if (isClearOfBalls(wrapped, radius) && isClearOfSolids(wrapped, radius) &&
        (obstacles().componentAt(point, 2 * finest) || obstacles().isInSight(point, place, finest)))
      return wrapped;
  }
  return {};
}

}  // namespace balls
