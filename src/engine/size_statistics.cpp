#include "engine/size_statistics.hpp"

#include <algorithm>
#include <bit>

namespace balls {
namespace {

std::uint32_t classOf(float radius) {
  return std::bit_cast<std::uint32_t>(radius) >> 20;
}

}  // namespace

void SizeStatistics::add(std::span<const Ball> balls) {
  for (const Ball& ball : balls) {
    SizeClass& sizeClass = classes[classOf(ball.radius)];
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

void SizeStatistics::replace(layout::BallProperties before, layout::BallProperties after) {
  add(std::array{Ball{.radius = after.radius, .mass = after.mass}});
  const auto own = classes.find(classOf(before.radius));
  if (own == classes.end()) return;
  if (--own->second.count == 0) classes.erase(own);
  count--;
  radiusSum -= before.radius;
  areaSum -= discArea(before.radius);
  massSum -= before.mass;
  maxRadius = classes.rbegin()->second.maxRadius;
  minRadius = std::max(minRadius, std::bit_cast<float>(classes.begin()->first << 20));
}

float SizeStatistics::maxRadiusBesides(float radius) const {
  const auto top = classes.rbegin();
  return top->first == classOf(radius) && top->second.count == 1 && classes.size() > 1
             ? std::next(top)->second.maxRadius
             : maxRadius;
}

float SizeStatistics::minRadiusBeyond(std::uint64_t few) const {
  std::uint64_t passed = 0;
  for (const auto& [key, sizeClass] : classes) {
    if (passed + sizeClass.count > few) return std::max(minRadius, std::bit_cast<float>(key << 20));
    passed += sizeClass.count;
  }
  return minRadius;
}

std::vector<SizeStatistics::SizeClass> SizeStatistics::levels() const {
  constexpr float widestRatio = 3.5F;  // within a level, over the radius of its smallest tenth
  std::vector<SizeClass> found;
  std::uint64_t remaining = count;
  for (auto next = classes.begin(); next != classes.end(); remaining -= found.back().count) {
    const std::uint64_t tenth = remaining / 10;
    float ceiling = 0;
    SizeClass& level = found.emplace_back();
    for (; next != classes.end() && (level.count <= tenth || next->second.maxRadius <= ceiling); ++next) {
      if (level.count <= tenth) ceiling = widestRatio * next->second.maxRadius;
      level = {level.count + next->second.count, next->second.maxRadius};
    }
  }
  return found.empty() ? std::vector<SizeClass>{{0, 1}} : found;
}

void SizeStatistics::transfer(const Archive& archive) {
  std::vector<glm::dvec2> radiiAndCounts;
  radiiAndCounts.reserve(classes.size());
  for (const auto& [key, sizeClass] : classes)
    radiiAndCounts.emplace_back(sizeClass.maxRadius, sizeClass.count);
  archive.rows<double>("census_classes", radiiAndCounts);
  classes.clear();
  count = 0;
  maxRadius = 0;
  for (const glm::dvec2 row : radiiAndCounts) {
    Archive::require(row.x > std::max(maxRadius, 1e-30F) && row.x < 1e9 && row.y >= 1 && row.y < 1e15,
                     "census_classes");
    maxRadius = static_cast<float>(row.x);
    count += (classes[classOf(maxRadius)] = {static_cast<std::uint64_t>(row.y), maxRadius}).count;
  }
  archive.value("census_min_radius", minRadius);
  archive.value("census_min_mass", minMass);
  archive.value("census_max_mass", maxMass);
  archive.value("census_max_mass_per_diameter", maxMassPerDiameter);
  archive.value("census_radius_sum", radiusSum);
  archive.value("census_area_sum", areaSum);
  archive.value("census_mass_sum", massSum);
  Archive::require(minRadius > 0, "census_min_radius");
  if (count == 0) return;
  const auto isPositive = [](double value) { return value > 0 && std::isfinite(value); };
  Archive::require(isPositive(radiusSum), "census_radius_sum");
  Archive::require(isPositive(areaSum), "census_area_sum");
  Archive::require(isPositive(minMass), "census_min_mass");
  Archive::require(std::isfinite(massSum), "census_mass_sum");
}

}  // namespace balls
