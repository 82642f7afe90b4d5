#include "engine/colliders/drive.hpp"

#include <algorithm>
#include <cmath>
#include <glm/geometric.hpp>
#include <limits>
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
    if (component.outline == Outline::circle && component.fill != Fill::solid && component.isBarrier())
      drive.tightestBowl = std::min(drive.tightestBowl, component.radius);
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
