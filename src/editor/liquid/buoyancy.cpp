#include "editor/liquid/buoyancy.hpp"

#include "engine/liquid/liquids.hpp"

namespace balls {

// A force that differs from the mean by less than this share of it is only the liquid's trembling.
constexpr double trembling = 0.3;

void BuoyancyMeter::note(const Simulation& simulation, std::span<const ComponentReading> readings,
                         double seconds) {
  const double now = simulation.time();
  std::erase_if(tallies_, [&](const Tally& own) {
    return !simulation.hasLiquid() || own.impulses.size() != readings.size() || own.time >= now ||
           own.time < simulation.averagesStart();
  });
  if (!simulation.hasLiquid()) return;
  tallies_.push_back({now, std::vector<glm::dvec2>(readings.size())});
  std::ranges::transform(readings, tallies_.back().impulses.begin(), &ComponentReading::liquidImpulse);
  while (tallies_.size() > 2 && tallies_[1].time <= now - seconds) tallies_.pop_front();
}

std::optional<glm::dvec2> BuoyancyMeter::forceOn(std::size_t component) const {
  if (tallies_.size() < 2 || component >= tallies_.back().impulses.size()) return {};
  return meanSince(0, component);
}

std::optional<glm::dvec2> BuoyancyMeter::presentForceOn(std::size_t component) const {
  const std::optional<glm::dvec2> mean = forceOn(component);
  if (!mean) return {};
  const glm::dvec2 latest = meanSince(tallies_.size() - 2, component);
  return glm::distance(latest, *mean) > trembling * glm::length(*mean) ? latest : *mean;
}

glm::dvec2 BuoyancyMeter::meanSince(std::size_t tally, std::size_t component) const {
  const Tally &first = tallies_[tally], &last = tallies_.back();
  return (last.impulses[component] - first.impulses[component]) / (last.time - first.time);
}

std::optional<BodyForce> takeBuoyancy(const FrameState& frame, std::vector<BodyForce>& forces,
                                      std::optional<glm::dvec2> mean) {
  const auto pushed = std::ranges::find(forces, BodyForce::Kind::other, &BodyForce::kind);
  if (!frame.hasLiquid() || pushed == forces.end() || mean == glm::dvec2(0)) return {};
  BodyForce buoyancy = *pushed;
  buoyancy.force = mean.value_or(pushed->force);
  pushed->force -= buoyancy.force;
  const glm::dvec2 tremble = pushed->force;
  if (frame.liquids().sums().solid.total.x > 0 &&
      glm::length(tremble) > trembling * glm::length(buoyancy.force))
    return buoyancy;
  forces.erase(pushed);
  // What a sunken body lies on takes up the trembling, so that is taken out of its force too.
  const auto support = std::ranges::find(forces, BodyForce::Kind::normal, &BodyForce::kind);
  if (support != forces.end() && support->force != glm::dvec2(0))
    support->force *=
        std::max(0.0, 1 + glm::dot(tremble, support->force) / glm::dot(support->force, support->force));
  return buoyancy;
}

}  // namespace balls
