#include "engine/stepping/blow_forecast.hpp"

#include <algorithm>
#include <cmath>
#include <glm/geometric.hpp>

#include "kernels/layout.h"

namespace balls {
namespace {

constexpr double gentlestFall = 0.04;  // in radii: a blow from lower down cannot be seen
constexpr double restingFall = 0.01;   // in radii: a ball that could rise no higher is at rest

// `pull` is the most that the striker can gain on the target, in m/s^2.
double longestStepForPair(const Settings& settings, const Ball& striker, const Ball& target, double pull) {
  const double gravity = settings.weight();
  const double radius = std::min(striker.radius, target.radius);
  const glm::dvec2 apart = settings.shortestWay(target.position - striker.position);
  const double distance = glm::length(apart);
  const double gap = std::max(0.0, distance - striker.radius - target.radius);
  const double closing = glm::dot(glm::dvec2(striker.velocity - target.velocity), apart) / distance;
  const double speed = std::sqrt(closing * closing + 2 * pull * gap);
  const bool isBlow = speed * speed > 2 * gravity * gentlestFall * radius && (pull > 0 || closing > 0);
  // Balls that tumble along together are a flow, in which no single blow can be followed.
  if (!isBlow || speed < 2 * glm::length(glm::dvec2(target.velocity))) return never;
  const double soonest = pull > 0 ? (speed - closing) / pull : gap / closing;
  // The forces that held the target do work over the blow's travel, which must be small beside the fall. And
  // the striker must not get far into a light target, which takes about sqrt(M/m) impacts to stop it.
  const double impacts = std::sqrt(1 + striker.mass / target.mass);
  const double resolving = std::min(0.001 * speed / gravity, 0.01 * radius / (impacts * speed));
  return std::max(resolving, soonest / (1.25 * EPOCH_STEPS));
}

}  // namespace

double longestStepForBlows(const Settings& settings, std::span<const Ball> balls,
                           const std::vector<bool>& loaded) {
  const double gravity = settings.weight();
  double longest = never;
  for (std::size_t j = 0; j < balls.size(); ++j) {
    const Ball& target = balls[j];
    const bool isSlow =
        glm::dot(target.velocity, target.velocity) < 2 * gravity * restingFall * target.radius;
    if (target.id == NO_BALL || !(loaded[j] || isSlow)) continue;
    for (std::size_t i = 0; i < balls.size(); ++i) {
      if (i == j || balls[i].id == NO_BALL) continue;
      longest = std::min(longest, longestStepForPair(settings, balls[i], target, loaded[i] ? 0 : gravity));
    }
  }
  return longest;
}

}  // namespace balls
