#include "physics/census.hpp"

#include <algorithm>
#include <bit>

namespace balls {

void Census::add(std::span<const Ball> balls) {
  for (const Ball& ball : balls) {
    SizeClass& sizeClass = classes[std::bit_cast<std::uint32_t>(ball.radius) >> 20];
    sizeClass.count++;
    sizeClass.maxRadius = std::max(sizeClass.maxRadius, ball.radius);
    minRadius = std::min(minRadius, ball.radius);
    maxRadius = std::max(maxRadius, ball.radius);
    minMass = std::min(minMass, ball.mass);
    maxMass = std::max(maxMass, ball.mass);
    maxMassPerDiameter = std::max(maxMassPerDiameter, ball.mass / (2 * ball.radius));
    radiusSum += ball.radius;
    areaSum += discArea(ball.radius);
    massSum += ball.mass;
  }
  count += balls.size();
}

std::vector<float> Census::levelRadii() const {
  constexpr float widestRatio = 3.5F;  // within a level, over the radius of its smallest tenth
  std::vector<float> radii;
  std::uint64_t remaining = count;
  for (auto next = classes.begin(); next != classes.end();) {
    const std::uint64_t tenth = remaining / 10;
    std::uint64_t taken = 0;
    float ceiling = 0;
    radii.push_back(0);
    for (; next != classes.end() && (taken <= tenth || next->second.maxRadius <= ceiling); ++next) {
      if (taken <= tenth) ceiling = widestRatio * next->second.maxRadius;
      taken += next->second.count;
      radii.back() = next->second.maxRadius;
    }
    remaining -= taken;
  }
  return radii.empty() ? std::vector{1.0F} : radii;
}

}  // namespace balls
