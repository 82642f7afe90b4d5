#include "model/matter/pair_laws.hpp"

namespace balls {

Side sideOf(const Matter& matter, const BallMaterial& material, std::string_view name,
            std::string_view alias) {
  Side side{material, {}};
  for (const PairRule& rule : matter.pairs) {
    for (const std::string& given : rule.groups)
      side.isNamed.push_back(isNameOf(given, name) || isNameOf(given, alias));
  }
  return side;
}

std::vector<Side> ballSides(const Matter& matter, std::span<const Emitter> emitters) {
  std::vector<Side> sides;
  sides.reserve(matter.groups.size() + 1 + emitters.size());
  for (const Matter::Group& group : matter.groups)
    sides.push_back(sideOf(matter, group.material, group.name, everyBall));
  sides.push_back(sideOf(matter, {}, "", everyBall));
  for (const Emitter& emitter : emitters)
    sides.push_back(sideOf(matter, emitter.material, emitter.name, everyBall));
  return sides;
}

bool joins(std::size_t rule, const Side& a, const Side& b) {
  return (a.isNamed[2 * rule] && b.isNamed[2 * rule + 1]) || (b.isNamed[2 * rule] && a.isNamed[2 * rule + 1]);
}

PairLaw lawOf(const Matter& matter, const Side& a, const Side& b) {
  PairLaw law;
  for (std::size_t index = 0; index < matter.pairs.size(); ++index) {
    const PairRule& rule = matter.pairs[index];
    if (!joins(index, a, b)) continue;
    law.collides = rule.collide.value_or(law.collides);
    if (rule.sigma) law.sigma = rule.sigma;
    if (rule.hasPotential()) law.potential = &rule;
  }
  if (!law.collides || a.material.liquid || b.material.liquid) law.potential = nullptr;
  return law;
}

layout::Interaction attractionOf(const PairLaw& law) {
  // In sigma. Lennard-Jones balls that come closer, at 43 epsilon, are said to overlap.
  constexpr float softCore = 0.8F;
  if (!law.collides) return {.attraction = layout::ATTRACTION_GHOST};
  if (law.potential == nullptr) return {};
  if (const auto& well = law.potential->lennardJones) {
    const double sixth = std::pow(well->cutoff, -6);
    return {.attraction = layout::ATTRACTION_LENNARD_JONES,
            .strength = static_cast<float>(well->epsilon),
            .cutoff = static_cast<float>(well->cutoff),
            .shift = static_cast<float>(4 * well->epsilon * sixth * (sixth - 1)),
            .sigma = static_cast<float>(law.sigma.value_or(0)),
            .core = softCore};
  }
  if (const auto& cohesion = law.potential->cohesion) {
    return {.attraction = layout::ATTRACTION_COHESION,
            .strength = static_cast<float>(cohesion->force),
            .cutoff = static_cast<float>(1 + cohesion->range)};
  }
  const Points& points = law.potential->potential;
  const auto [first, last] = std::minmax(points.front().x, points.back().x);
  return {.attraction = layout::ATTRACTION_TABLE,
          .cutoff = 1,
          .sigma = static_cast<float>(last),
          .core = static_cast<float>(first / last)};
}

}  // namespace balls
