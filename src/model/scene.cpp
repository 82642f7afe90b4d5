#include "model/scene.hpp"

namespace balls {

namespace {

// Of the thermal walls and the balls.
Range temperaturesIn(const Scene& scene) {
  Range all{never, -never};
  const auto compare = [&](double other) { all = {std::min(all.low, other), std::max(all.high, other)}; };
  for (const Component& other : scene.apparatus.components) {
    if (const auto* thermal = std::get_if<Thermal>(&other.surface)) compare(thermal->temperature);
  }
  for (const Group& group : scene.groups) {
    const double temperature =
        group.temperature + group.sizes.massAt(group.sizes.radius.low) * group.speed * group.speed / 2;
    if (temperature > 0) compare(temperature);
  }
  return all;
}

}  // namespace

std::uint32_t ComponentColours::operator()(std::size_t component) {
  const Component& own = scene_->apparatus.components[component];
  const auto* wall = std::get_if<Thermal>(&own.surface);
  if (own.colour != 0) return own.colour;
  constexpr std::uint32_t freeColour = 0xFFFFB35C;
  if (own.body() != nullptr && std::holds_alternative<Solid>(own.surface)) return freeColour;
  if (wall == nullptr) return kindOf(own.surface).colour;
  if (!temperatures_) temperatures_ = temperaturesIn(*scene_);
  const bool isCold = wall->temperature == 0 ||
                      wall->temperature < 0.999 * std::sqrt(temperatures_->low * temperatures_->high);
  return isCold ? coldColour : Thermal::kind.colour;
}

}  // namespace balls
