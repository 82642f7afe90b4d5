#include "engine/colliders/drive.hpp"

#include <algorithm>
#include <cmath>
#include <glm/geometric.hpp>
#include <numbers>
#include "geometry/pieces.hpp"

namespace balls {
namespace {

double widthAlong(std::span<const glm::dvec2> points, glm::dvec2 direction) {
  if (points.empty()) return 0;
  const auto along = [&](glm::dvec2 point) { return glm::dot(point, direction); };
  const auto [low, high] = std::ranges::minmax(points, {}, along);
  return along(high) - along(low);
}

}  // namespace

// A far heavier piston hardly notices the balls.
bool Drive::isRelentless(double ballMass) const {
  return topFrequency > 0 || heldSpeed > 0 ||
         std::ranges::any_of(presses, [&](const auto& piston) { return piston.mass > 1e7 * ballMass; });
}

std::set<double> bowlRadiiOf(std::span<const Component> components) {
  constexpr double gentleBend = 0.1;  // rad
  std::set<double> radii;
  for (const Component& component : components) {
    if (!component.isBarrier()) continue;
    const Outline outline = component.outline();
    if (outline.isCircle() && outline.fill != Fill::solid) radii.insert(outline.radius);
    if (outline.isArc()) radii.insert(outline.radius - outline.thickness / 2);
    const Points& points = outline.points;
    for (std::size_t k = 2; k < points.size(); ++k) {
      const glm::dvec2 in = points[k - 1] - points[k - 2];
      const glm::dvec2 out = points[k] - points[k - 1];
      const double bend = std::abs(std::atan2(in.x * out.y - in.y * out.x, glm::dot(in, out)));
      if (bend > 0 && bend < gentleBend)
        radii.insert((glm::length(in) + glm::length(out)) / (2 * bend) - outline.thickness / 2);
    }
  }
  return radii;
}

static double widthOfPiston(const Component& piston) {
  const Outline outline = piston.outline();
  const glm::dvec2 across = rotated(piston.axis(), 90 - piston.angle);
  return 2 * outline.radius + widthAlong(outline.points, across) + outline.thickness +
         widthAlong(outline.copies.offsets(), across);
}

Drive driveOf(std::span<const Component> components) {
  Drive drive;
  Drive::Press hardest;
  for (const Component& component : components) {
    drive.isUnknown |=
        kindOf(component.surface).supplies || (component.onHit && component.onHit->speedUp != 1);
    drive.hasGates |= component.enabled && component.actsAtCentre() && !kindOf(component.surface).isForRays;
    if (const auto* wall = std::get_if<Thermal>(&component.surface))
      drive.hottest = std::max(drive.hottest, wall->temperature);
    if (component.isBarrier()) drive.beltSpeed = std::max(drive.beltSpeed, std::abs(component.belt()));
    drive.bodies += component.givesWay() ? 1 : 0;
    if (component.body() != nullptr) {
      const Bulk bulk = bulkOf(component);
      drive.freeMass += bulk.mass;
      drive.exposure = std::max(drive.exposure, 2 * std::numbers::pi * bulk.reach / bulk.mass);
      if (bulk.mass * hardest.width >= hardest.mass * 2 * bulk.size)
        hardest = {.mass = bulk.mass, .width = 2 * bulk.size};
    } else if (const Piston* piston = component.piston(); component.givesWay()) {
      drive.presses.push_back({piston->mass, piston->force, piston->direction, widthOfPiston(component)});
      drive.exposure = std::max(drive.exposure, 4 * drive.presses.back().width / piston->mass);
    } else if (const double frequency = std::abs(component.frequency()); frequency > 0) {
      const double arm = component.turns() ? component.outline().extent() : glm::length(component.axis());
      drive.topFrequency = std::max(drive.topFrequency, frequency);
      drive.topSpeed = std::max(drive.topSpeed, 2 * std::numbers::pi * frequency * arm);
    }
  }
  drive.topSpeed += drive.beltSpeed;
  drive.pistons = drive.presses.size();
  if (hardest.mass > 0) drive.presses.push_back(hardest);
  return drive;
}

}  // namespace balls
