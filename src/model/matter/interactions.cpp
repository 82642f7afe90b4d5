#include "model/matter/interactions.hpp"

#include <map>

namespace balls {
namespace {

// A group or a surface, as far as it differs from others in how it meets things.
struct Side {
  BallMaterial material;
  std::vector<bool> isNamed;  // by each of the two names of each pair

  bool operator<(const Side& other) const {
    return std::tie(material, isNamed) < std::tie(other.material, other.isNamed);
  }
};

Side sideOf(const Matter& matter, const BallMaterial& material, std::string_view name,
            std::string_view alias = "") {
  Side side{material, {}};
  for (const PairRule& rule : matter.pairs) {
    for (const std::string& given : rule.groups)
      side.isNamed.push_back(isNameOf(given, name) || isNameOf(given, alias));
  }
  return side;
}

// In the order of a census.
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

double cutoffOfRule(const PairRule& rule) {
  return rule.lennardJones ? rule.lennardJones->cutoff : rule.cohesion ? 1 + rule.cohesion->range : 0;
}

// Of two pairs that give the same key, the later holds.
layout::Interaction interactionOf(const Settings& world, const Matter& matter, const Side& a, const Side& b) {
  BallMaterial own = mixed(a.material, b.material);
  layout::Interaction found{};
  bool collides = true;
  for (std::size_t index = 0; index < matter.pairs.size(); ++index) {
    const PairRule& rule = matter.pairs[index];
    if (!joins(index, a, b)) continue;
    collides = rule.collide.value_or(collides);
    if (rule.material.friction) own.staticFriction.reset();
    for (const auto member : {&BallMaterial::restitution, &BallMaterial::friction,
                              &BallMaterial::rollingResistance, &BallMaterial::staticFriction}) {
      if (rule.material.*member) own.*member = rule.material.*member;
    }
    const auto cutoff = static_cast<float>(cutoffOfRule(rule));
    if (const auto& well = rule.lennardJones) {
      const double sixth = std::pow(well->cutoff, -6);
      found = {.attraction = layout::ATTRACTION_LENNARD_JONES,
               .strength = static_cast<float>(well->epsilon),
               .cutoff = cutoff,
               .shift = static_cast<float>(4 * well->epsilon * sixth * (sixth - 1))};
    } else if (rule.cohesion) {
      found = {.attraction = layout::ATTRACTION_COHESION,
               .strength = static_cast<float>(rule.cohesion->force),
               .cutoff = cutoff};
    }
  }
  if (!collides) found = {.attraction = layout::ATTRACTION_GHOST};
  const layout::Material material = resolved(world, own);
  std::tie(found.restitution, found.friction, found.rollingResistance, found.staticFriction, found.swelling) =
      std::tie(material.restitution, material.friction, material.rollingResistance, material.staticFriction,
               material.swelling);
  return found;
}

void requireKnownNames(const Matter& matter, const Apparatus& apparatus) {
  std::vector<std::string> ofBalls = groupNames(matter, apparatus.emitters);
  ofBalls.emplace_back(everyBall);
  Names known{theWalls};
  known.insert(known.end(), ofBalls.begin(), ofBalls.end());
  for (const Component& component : apparatus.components) {
    if (!component.name.empty()) known.emplace_back(component.name);
  }
  const auto isAmong = [](const auto& names, const std::string& given) {
    return std::ranges::any_of(names, [&](std::string_view own) { return isNameOf(given, own); });
  };
  for (const PairRule& rule : matter.pairs) {
    for (const std::string& given : rule.groups) {
      if (!isAmong(known, given))
        rule.groupsOrigin.fail(fmt::format("no group, emitter or component has the name '{}'.{}", given,
                                           suggestion(given, known)));
    }
    if (!isAmong(ofBalls, rule.groups[0]) && !isAmong(ofBalls, rule.groups[1]))
      rule.groupsOrigin.fail("surfaces do not act on each other. Name a group of balls for one of the two");
    if (rule.collide && !(isAmong(ofBalls, rule.groups[0]) && isAmong(ofBalls, rule.groups[1])))
      rule.groupsOrigin.fail("`collide` is for two groups of balls, and not for a surface");
  }
}

// Gives each distinct side a number, from 0.
class KindList {
 public:
  std::uint8_t kindOf(const Side& side) {
    const auto [place, isNew] = numbers_.try_emplace(side, sides.size());
    if (isNew && sides.size() == MAX_MATERIALS)
      throw Error("a scene may have {} kinds of ball, and as many of surface. Make some alike",
                  MAX_MATERIALS);
    if (isNew) sides.push_back(side);
    return static_cast<std::uint8_t>(place->second);
  }

  std::vector<Side> sides;

 private:
  std::map<Side, std::size_t> numbers_;
};

void summarise(const layout::Interaction& own, bool isWithSurface, Interactions& all) {
  AttractionSummary& summary = all.attraction;
  const bool isSoft = !layout::hasHardCore(own.attraction);
  if (own.attraction == layout::ATTRACTION_LENNARD_JONES)
    summary.epsilon = std::max<double>(summary.epsilon, own.strength);
  if (own.attraction == layout::ATTRACTION_COHESION) {
    summary.cohesion = std::max<double>(summary.cohesion, own.strength);
    summary.cohesionRange = std::min<double>(summary.cohesionRange, own.cutoff - 1);
  }
  double& cutoff = isWithSurface ? summary.surfaceCutoff : summary.cutoff;
  cutoff = std::max<double>(cutoff, own.cutoff);
  summary.hasHardPairs |= !isWithSurface && !isSoft;
  if (isWithSurface || !isSoft)
    all.losesEnergy |= own.restitution < 1 || own.staticFriction > 0 || own.rollingResistance > 0;
}

void requireShortCutoff(const Settings& settings, const Matter& matter, std::span<const Emitter> emitters,
                        std::span<const float> census) {
  const double half = std::min(settings.isPeriodic(0) ? settings.size.x : never,
                               settings.isPeriodic(1) ? settings.size.y : never) /
                      2;
  const std::vector<Side> sides = ballSides(matter, emitters);
  for (std::size_t index = 0; index < matter.pairs.size(); ++index) {
    std::array<double, 2> radii{};
    for (std::size_t group = 0; group < sides.size(); ++group) {
      for (std::size_t end = 0; end < 2; ++end) {
        if (sides[group].isNamed[2 * index + end])
          radii.at(end) = std::max<double>(radii.at(end), census[group]);
      }
    }
    const double cutoff = cutoffOfRule(matter.pairs[index]) * (radii[0] + radii[1]);
    if (radii[0] > 0 && radii[1] > 0 && cutoff > half * (1 + 1e-6))
      matter.pairs[index].reachOrigin.fail(
          fmt::format("its cutoff of {:.4g} m is beyond half the periodic world, which is {:.4g} m. Shorten "
                      "it, or use more "
                      "balls or a larger --size",
                      cutoff, half));
  }
}

}  // namespace

std::uint16_t groupOfEmitter(const Matter& matter, std::span<const Emitter> emitters, std::size_t index,
                             std::uint16_t later) {
  const Emitter& emitter = emitters[index];
  if (emitter.material.empty()) {
    if (emitter.name.empty()) return later;
    for (std::size_t group = 0; group < matter.groups.size(); ++group) {
      if (isNameOf(emitter.name, matter.groups[group].name)) return groupIndex(group);
    }
  }
  return groupIndex(FIRST_EMITTER_GROUP + index);
}

std::vector<std::uint16_t> groupsNamed(const Matter& matter, std::span<const Emitter> emitters,
                                       std::string_view name) {
  std::vector<std::uint16_t> found;
  for (std::size_t index = 0; index < matter.groups.size(); ++index) {
    if (isNameOf(name, matter.groups[index].name)) found.push_back(groupIndex(index));
  }
  for (std::size_t index = 0; index < emitters.size(); ++index) {
    if (isNameOf(name, emitters[index].name)) found.push_back(groupIndex(FIRST_EMITTER_GROUP + index));
  }
  return found;
}

std::vector<std::string> groupNames(const Matter& matter, std::span<const Emitter> emitters) {
  std::vector<std::string> names;
  const auto take = [&](const std::string& name) {
    if (!name.empty() &&
        std::ranges::none_of(names, [&](const std::string& own) { return isNameOf(name, own); }))
      names.push_back(name);
  };
  std::ranges::for_each(matter.groups, take, &Matter::Group::name);
  std::ranges::for_each(emitters, take, &Emitter::name);
  return names;
}

BallMaterial mixed(const BallMaterial& a, const BallMaterial& b) {
  const auto mix = [](std::optional<double> first, std::optional<double> second, bool takesLesser) {
    if (!first || !second) return first ? first : second;
    return std::optional(takesLesser ? std::min(*first, *second) : std::sqrt(*first * *second));
  };
  return {mix(a.restitution, b.restitution, true), mix(a.friction, b.friction, false),
          mix(a.rollingResistance, b.rollingResistance, false),
          a.staticFriction || b.staticFriction ? mix(a.staticFriction ? a.staticFriction : a.friction,
                                                     b.staticFriction ? b.staticFriction : b.friction, false)
                                               : std::nullopt,
          a.swelling + b.swelling};
}

layout::Material resolved(const Settings& world, const BallMaterial& own) {
  const double friction = own.friction.value_or(world.friction);
  const double holding =
      own.staticFriction.value_or(own.friction ? friction : world.staticFriction.value_or(friction));
  return {static_cast<float>(own.restitution.value_or(world.restitution)), static_cast<float>(friction),
          static_cast<float>(own.rollingResistance.value_or(world.rollingResistance)),
          static_cast<float>(std::max(holding, friction)), static_cast<float>(own.swelling)};
}

Interactions interactionsOf(const Settings& settings, const Matter& matter, const Apparatus& apparatus,
                            std::span<const float> census) {
  Interactions all{.attraction = {.hasHardPairs = false}};
  KindList balls, surfaces;
  for (const Side& side : ballSides(matter, apparatus.emitters))
    all.materialOfGroup.push_back(census[all.materialOfGroup.size()] > 0 ? balls.kindOf(side) : 0);
  if (balls.sides.empty()) return {};
  surfaces.kindOf(sideOf(matter, {}, theWalls));
  for (const Component& component : apparatus.components)
    all.materialOfComponent.push_back(WALL_MATERIAL +
                                      surfaces.kindOf(sideOf(matter, component.material(), component.name)));
  const bool hasSurfaces = settings.boundary != Boundary::periodic || !apparatus.components.empty();
  for (const Side& ball : balls.sides) {
    const std::size_t row = all.table.size();
    all.table.resize(row + MATERIAL_COLUMNS);
    for (std::size_t other = 0; other < balls.sides.size(); ++other)
      summarise(all.table[row + other] = interactionOf(settings, matter, ball, balls.sides[other]), false,
                all);
    for (std::size_t other = 0; hasSurfaces && other < surfaces.sides.size(); ++other)
      summarise(all.table[row + WALL_MATERIAL + other] =
                    interactionOf(settings, matter, ball, surfaces.sides[other]),
                true, all);
  }
  return all;
}

std::vector<bool> pairsThatNeverTouch(const Matter& matter, const Apparatus& apparatus) {
  const std::vector<Side> balls = ballSides(matter, apparatus.emitters);
  std::vector<std::pair<Side, bool>> surfaces{
      {sideOf(matter, {}, theWalls), true}};  // and whether it is hard
  for (const Component& own : apparatus.components) {
    if (!own.name.empty())
      surfaces.emplace_back(sideOf(matter, {}, own.name),
                            !own.actsAtCentre() && !kindOf(own.surface).isForRays);
  }
  const auto neverTouch = [&](std::size_t rule) {
    bool namesAny = false;  // else its names are wrong, which has a better message
    for (const Side& ball : balls) {
      if (!ball.isNamed[2 * rule] && !ball.isNamed[2 * rule + 1]) continue;
      for (const auto& [surface, isHard] : surfaces) {
        if (joins(rule, ball, surface) && isHard) return false;
        namesAny |= joins(rule, ball, surface);
      }
      for (const Side& other : balls) {
        if (!joins(rule, ball, other)) continue;
        if (layout::hasHardCore(interactionOf({}, matter, ball, other).attraction)) return false;
        namesAny = true;
      }
    }
    return namesAny;
  };
  std::vector<bool> all;
  all.reserve(matter.pairs.size());
  for (const PairRule& rule : matter.pairs) all.push_back(!rule.material.empty() && neverTouch(all.size()));
  return all;
}

void validateMatter(const Settings& settings, const Matter& matter, const Apparatus& apparatus,
                    std::span<const float> census) {
  requireKnownNames(matter, apparatus);
  requireShortCutoff(settings, matter, apparatus.emitters, census);
  interactionsOf(settings, matter, apparatus, std::vector<float>(census.size(), 1));
}

}  // namespace balls
