#include "engine/colliders/drive.hpp"

#include <algorithm>
#include <cmath>
#include <glm/geometric.hpp>
#include <numbers>

namespace balls {
namespace {

double widthAlong(std::span<const glm::dvec2> points, glm::dvec2 direction) {
  if (points.empty()) return 0;
  const auto along = [&](glm::dvec2 point) { return glm::dot(point, direction); };
  const auto [low, high] = std::ranges::minmax(points, {}, along);
  return along(high) - along(low);
}

}  // namespace

// One ball's push on a far heavier piston is rounded away: see pistonSpeedUnit() in the kernels.
bool Drive::isRelentless(double ballMass) const {
  return topFrequency > 0 ||
         std::ranges::any_of(pistons, [&](const Piston& piston) { return piston.mass > 1e7 * ballMass; });
}

std::set<double> bowlRadiiOf(std::span<const Component> components) {
  constexpr double gentleBend = 0.1;  // rad
  std::set<double> radii;
  for (const Component& component : components) {
    if (!component.isBarrier()) continue;
    if (component.outline == Outline::circle && component.fill != Fill::solid) radii.insert(component.radius);
    const std::vector<glm::dvec2>& points = component.points;
    for (std::size_t k = 2; k < points.size(); ++k) {
      const glm::dvec2 in = points[k - 1] - points[k - 2];
      const glm::dvec2 out = points[k] - points[k - 1];
      const double bend = std::abs(std::atan2(in.x * out.y - in.y * out.x, glm::dot(in, out)));
      if (bend > 0 && bend < gentleBend)
        radii.insert((glm::length(in) + glm::length(out)) / (2 * bend) - component.thickness / 2);
    }
  }
  return radii;
}

double widthOfPiston(const Component& piston) {
  const glm::dvec2 across = rotated(piston.axis, 90 - piston.angle);
  const double one =
      piston.points.empty() ? 2 * piston.radius : widthAlong(piston.points, across) + piston.thickness;
  return one + widthAlong(piston.copies(), across);
}

Drive driveOf(std::span<const Component> components, std::span<const double> speeds, double gravity) {
  Drive drive;
  for (std::size_t index = 0; index < components.size(); ++index) {
    const Component& component = components[index];
    drive.isUnknown |= component.scattering == Scattering::user;
    if (component.scattering == Scattering::thermal)
      drive.hottest = std::max(drive.hottest, component.parameters.at(0));
    if (component.motion == Motion::piston) {
      drive.pistons.push_back({component.mass, component.force - component.mass * gravity * component.axis.y,
                               widthOfPiston(component), speeds[index]});
      drive.topSpeed = std::max(drive.topSpeed, speeds[index]);
    } else if (component.motion != Motion::none) {
      const double arm =
          component.motion == Motion::rotate ? component.extent() : glm::length(component.axis);
      drive.topFrequency = std::max(drive.topFrequency, std::abs(component.frequency));
      drive.topSpeed = std::max(drive.topSpeed, 2 * std::numbers::pi * std::abs(component.frequency) * arm);
    }
  }
  return drive;
}

}  // namespace balls
