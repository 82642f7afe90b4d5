#include "model/film/nest.hpp"

#include "model/component.hpp"

namespace balls {
namespace {

// From red, at 0, to violet, at 1.
std::uint32_t colourOfRing(double share) {
  std::uint32_t colour = 0xFF;
  for (const double offset : {0, 120, 240})
    colour = colour << 8 | static_cast<std::uint32_t>(std::clamp(
                               165 + 135 * rotated({1, 0}, 290 * share - 15 - offset).x, 50.0, 255.0));
  return colour;
}

double& radiusOfRing(Shape& shape) {
  auto* arc = std::get_if<Arc>(&shape);
  return arc != nullptr ? arc->radius : std::get<Circle>(shape).radius;
}

}  // namespace

Fields Nest::fields() {
  return {Field("count", &count, "With this one. Without a colour, they make a rainbow", "", {1, 200}),
          Field("spacing", maybe(spacing, "a third of the radius"), "From one radius to the next", "m",
                {1e-12, 1e6}),
          Field("twist", &twist, "Each is turned so far from the one inside it", "°", {-360, 360}),
          Field("ratio", &ratio, "And turns so many times as fast. Below 0, it turns the other way", "",
                {-2, 2})};
}

void partNests(std::vector<Component>& components) {
  for (std::size_t index = 0, given = components.size(); index < given; ++index) {
    const std::optional<Nest> nest = std::exchange(components[index].rings, {});
    if (!nest) continue;
    Component ring = components[index];
    if (ring.name.empty()) ring.name = "rings";
    const bool isRainbow = ring.colour == 0;
    const double first = radiusOfRing(ring.shape);
    for (std::uint32_t k = 0; k < nest->count; ++k) {
      radiusOfRing(ring.shape) = first + k * nest->spacing.value_or(first / 3);
      if (isRainbow) ring.colour = colourOfRing(k / std::max(nest->count - 1.0, 1.0));
      (k == 0 ? components[index] : components.emplace_back()) = ring;
      ring.angle = std::remainder(ring.angle + nest->twist, 360);
      if (auto* turning = std::get_if<Rotation>(&ring.motion))
        turning->frequency = std::clamp(turning->frequency * nest->ratio, -1e9, 1e9);
    }
  }
}

}  // namespace balls
