#include "setup/liquid/basin.hpp"

#include "core/parallel.hpp"
#include "layouts/liquid.h"

namespace balls {

Basin::Basin(const Settings& world, const Region& region, std::span<const Component> components,
             double spacing, const Outline& stencil)
    : world_(world),
      region_(region),
      spacing_(spacing),
      obstacles_(world, components, spacing),
      solids_(world, 1024),
      liquids_(world, static_cast<std::size_t>(region.size().x * region.size().y / (spacing * spacing))) {
  if (!stencil.points.empty()) stencil_.emplace(stencil);
}

void Basin::avoid(const Ball& ball, bool isLiquid) {
  constexpr double toCorners = 1.3;  // in radii, of the square that a particle stands for
  const double radius = isLiquid ? toCorners * ball.radius : ball.radius;
  if (world_.boundary == Boundary::walls && !region_.grown(radius + spacing_).holds(ball.position)) return;
  (isLiquid ? liquids_ : solids_).add(ball.position, radius);
}

bool Basin::hasRoom(glm::dvec2 point, double clearance) const {
  return (!stencil_ || stencil_->holds(point)) && obstacles_.hasRoom(point, clearance) &&
         solids_.hasRoom(point, clearance) && liquids_.hasRoom(point, 0);
}

std::vector<Basin::Row> Basin::rows(double spacing) const {
  constexpr double samplesInSpacing = 3;
  const glm::dvec2 size = region_.size();
  const bool isOpen = obstacles_.empty() && solids_.size() + liquids_.size() == 0 && !stencil_;
  const auto samples = static_cast<std::size_t>(isOpen ? 1 : std::ceil(samplesInSpacing * size.x / spacing));
  const double width = size.x / static_cast<double>(samples);
  std::vector<Row> all(static_cast<std::size_t>(std::max(1.0, std::round(size.y / spacing))));
  forRanges(all.size(), 16, [&](std::size_t first, std::size_t end) {
    for (std::size_t index = first; index < end; ++index) {
      Row& row = all[index];
      const double y =
          region_.low.y + size.y * (static_cast<double>(index) + 0.5) / static_cast<double>(all.size());
      bool wasFree = false;
      for (std::size_t k = 0; k < samples; ++k) {
        const double x = region_.low.x + width * static_cast<double>(k);
        const bool isFree = hasRoom({x + width / 2, y}, 0);
        if (isFree && !wasFree) row.spans.push_back({x, x});
        if (isFree) row.spans.back().high = x + width;
        row.length += isFree ? width : 0;
        wasFree = isFree;
      }
    }
  });
  return all;
}

double Basin::areaOf(std::span<const Row> rows) const {
  double length = 0;
  for (const Row& row : rows) length += row.length;
  return length * region_.size().y / static_cast<double>(rows.size());
}

double Basin::area() const {
  return areaOf(rows(spacing_));
}

std::optional<glm::dvec2> Basin::cleared(glm::dvec2 point, double radius) const {
  constexpr int directions = 16, rings = 6;
  const double clearance = LIQUID_CUSHION * radius;
  if (hasRoom(point, clearance)) return point;
  const Region within = region_.grown(-LIQUID_CORE * radius);
  for (int k = directions; k < directions * (rings + 1); ++k) {
    const int ring = k / directions;
    const glm::dvec2 tried = point + rotated({ring * radius / 4, 0}, 360.0 * k / directions);
    if (within.holds(tried) && hasRoom(tried, clearance)) return tried;
  }
  return {};
}

// Each span gets its share of the balls.
double Basin::fill(std::span<Ball> balls) const {
  const auto count = static_cast<double>(balls.size());
  const double roughly = area();
  const std::vector<Row> all =
      roughly > 0 ? rows(std::max(std::sqrt(roughly / count), spacing_ / 16)) : std::vector<Row>(1);
  const double free = areaOf(all), height = region_.size().y / static_cast<double>(all.size());
  const double radius = std::sqrt(free / (discArea(1) * count));
  std::size_t placed = 0, met = 0;
  double passed = 0;
  for (std::size_t index = 0; index < all.size(); ++index) {
    for (const Range span : all[index].spans) {
      passed += (span.high - span.low) * height;
      const std::size_t own =
          static_cast<std::size_t>(std::min(std::round(count * passed / free), count)) - met;
      for (std::size_t k = 0; k < own; ++k, ++met) {
        const glm::dvec2 point(
            std::lerp(span.low, span.high, (static_cast<double>(k) + 0.5) / static_cast<double>(own)),
            region_.low.y + height * (static_cast<double>(index) + 0.5));
        if (const auto place = cleared(point, radius)) balls[placed++].position = *place;
      }
    }
  }
  if (2 * placed < balls.size())
    throw Error(
        "components and other balls leave no room for a liquid in its region. Move that, raise the count, or "
        "list a liquid before one that surrounds it");
  if (2 * radius > std::min(world_.size.x, world_.size.y))
    throw Error("its particles would not fit in the world. Raise the count");
  // Those that a crack would have had join the others, and the pressure spreads them.
  for (std::size_t k = placed; k < balls.size(); ++k) {
    const glm::dvec2 other = balls[(k - placed) * placed / (balls.size() - placed)].position;
    balls[k].position = other + 0.4 * radius * glm::sign(region_.centre() - other + 1e-6 * radius);
  }
  return radius;
}

Points Basin::lowestPlaces(std::size_t count, double radius) const {
  const double spacing = LIQUID_SPACING * radius;
  const glm::dvec2 sides = glm::floor(region_.size() / spacing);
  Points places;
  for (std::size_t k = 0; places.size() < count && static_cast<double>(k) < sides.x * sides.y; ++k) {
    const auto number = static_cast<double>(k);
    const glm::dvec2 point =
        region_.low + spacing * (glm::dvec2(std::fmod(number, sides.x), std::floor(number / sides.x)) + 0.5);
    if (hasRoom(point, LIQUID_CUSHION * radius) && liquids_.hasRoom(point, radius / 4))
      places.push_back(point);
  }
  return places;
}

}  // namespace balls
