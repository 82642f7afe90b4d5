#include "model/matter/interactions.hpp"

#include <map>
#include <set>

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

// What the pairs say of two sides, besides their material. Of two that give the same key, the later holds.
struct PairLaw {
  const PairRule* potential = nullptr;  // null for none, and for ghosts
  std::optional<double> sigma{};
  bool collides = true;

  [[nodiscard]] bool isTabulated() const { return potential != nullptr && !potential->potential.empty(); }
  [[nodiscard]] bool takesSigma() const { return potential != nullptr && potential->lennardJones; }
};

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

// Its core neither bounces nor grips. Two liquids that meet have the difference of their tensions between
// them, by Antonov's rule.
layout::Interaction withLiquid(const Side& a, const Side& b, bool isWithSurface, bool collides) {
  const Liquid first = a.material.liquid.value_or(b.material.liquid.value_or(Liquid()));
  const Liquid second = b.material.liquid.value_or(first);
  const bool passes = !collides && !(a.material.liquid && b.material.liquid);
  const double sum = first.viscosity + second.viscosity;
  return {.attraction = isWithSurface ? layout::ATTRACTION_NONE
                        : passes      ? layout::ATTRACTION_GHOST
                                      : layout::ATTRACTION_LIQUID,
          .strength = static_cast<float>(sum > 0 ? 2 * first.viscosity * second.viscosity / sum : 0),
          .shift = static_cast<float>(std::min(first.surfaceTension, second.surfaceTension))};
}

// It lacks the material, and the place of a table's pieces.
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

layout::Material materialOf(const Settings& world, const Matter& matter, const Side& a, const Side& b) {
  BallMaterial own = mixed(a.material, b.material);
  for (std::size_t index = 0; index < matter.pairs.size(); ++index) {
    const PairRule& rule = matter.pairs[index];
    if (!joins(index, a, b)) continue;
    if (rule.material.friction) own.staticFriction.reset();
    for (const auto member : {&BallMaterial::restitution, &BallMaterial::friction,
                              &BallMaterial::rollingResistance, &BallMaterial::staticFriction}) {
      if (rule.material.*member) own.*member = rule.material.*member;
    }
  }
  return resolved(world, own);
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

// Makes the entries of the table, and notes in `all` what else they need.
class Entries {
 public:
  Entries(const Settings& settings, const Matter& matter, double largestRadius, Interactions& all)
      : settings_(&settings), matter_(&matter), diameter_(2 * largestRadius), all_(&all) {}

  layout::Interaction between(const Side& ball, const Side& other, bool isWithSurface) {
    const PairLaw law = lawOf(*matter_, ball, other);
    if (ball.material.liquid || other.material.liquid)
      return withLiquid(ball, other, isWithSurface, law.collides);
    layout::Interaction own = attractionOf(law);
    const layout::Material material = materialOf(*settings_, *matter_, ball, other);
    std::tie(own.restitution, own.friction, own.rollingResistance, own.staticFriction, own.swelling) =
        std::tie(material.restitution, material.friction, material.rollingResistance, material.staticFriction,
                 material.swelling);
    if (law.isTabulated()) own.firstPiece = firstPieceOf(*law.potential);
    noteStrength(own);
    noteReach(own, isWithSurface);
    const bool isHard = layout::hasHardCore(own.attraction);
    all_->attraction.hasHardPairs |= !isWithSurface && isHard;
    if (isWithSurface || isHard)
      all_->losesEnergy |= own.restitution < 1 || own.staticFriction > 0 || own.rollingResistance > 0;
    return own;
  }

 private:
  std::uint32_t firstPieceOf(const PairRule& rule) {
    const auto [place, isNew] = firstPieces_.try_emplace(&rule, all_->pieces.size());
    if (isNew) {
      const std::vector<layout::PotentialPiece> pieces = piecesOf(rule.potential);
      all_->pieces.insert(all_->pieces.end(), pieces.begin(), pieces.end());
      all_->attraction.tables.emplace_back(pieces);
    }
    return static_cast<std::uint32_t>(place->second);
  }

  void noteStrength(const layout::Interaction& own) {
    AttractionSummary& summary = all_->attraction;
    if (own.attraction == layout::ATTRACTION_LENNARD_JONES) {
      summary.epsilon = std::max<double>(summary.epsilon, own.strength);
      summary.hasSigmaOfRadii |= own.sigma == 0;
      if (own.sigma > 0) summary.leastSigma = std::min<double>(summary.leastSigma, own.sigma);
    }
    if (own.attraction == layout::ATTRACTION_COHESION) {
      summary.cohesion = std::max<double>(summary.cohesion, own.strength);
      summary.cohesionRange = std::min<double>(summary.cohesionRange, own.cutoff - 1);
    }
  }

  void noteReach(const layout::Interaction& own, bool isWithSurface) {
    AttractionSummary& summary = all_->attraction;
    const double range = double{own.cutoff} * own.sigma;
    if (isWithSurface) {
      // No gap over which it acts is as wide as the range.
      summary.surfaceCutoff = std::max(summary.surfaceCutoff, range > 0 ? 1 + range / diameter_ : own.cutoff);
      return;
    }
    summary.cutoff = std::max(summary.cutoff, range > 0 ? range / diameter_ : own.cutoff);
    summary.range = std::max(summary.range, range);
    summary.widestCore = std::max(summary.widestCore, double{own.core} * own.sigma);
  }

  const Settings* settings_;
  const Matter* matter_;
  double diameter_;
  Interactions* all_;
  std::map<const PairRule*, std::size_t> firstPieces_;
};

LiquidSummary withKinds(LiquidSummary summary, std::span<const Side> balls) {
  for (const Side& side : balls) {
    const std::optional<Liquid>& liquid = side.material.liquid;
    summary.hasSolids |= !liquid;
    if (!liquid) continue;
    summary.kinds++;
    summary.viscosity = std::max(summary.viscosity, liquid->viscosity);
    summary.tension = std::max(summary.tension, liquid->surfaceTension);
  }
  return summary;
}

void requireShortCutoff(const Settings& settings, const Matter& matter, std::span<const Emitter> emitters,
                        std::span<const float> census) {
  const double half = std::min(settings.isPeriodic(0) ? settings.size.x : never,
                               settings.isPeriodic(1) ? settings.size.y : never) /
                      2;
  std::map<Side, double> largest;
  for (auto radius = census.begin(); const Side& side : ballSides(matter, emitters)) {
    if (*radius > 0) largest[side] = std::max<double>(largest[side], *radius);
    ++radius;
  }
  for (const auto& [side, radius] : largest) {
    for (const auto& [other, otherRadius] : largest) {
      const PairLaw law = lawOf(matter, side, other);
      const layout::Interaction own = attractionOf(law);
      const double cutoff = own.cutoff * (own.sigma > 0 ? own.sigma : radius + otherRadius);
      if (law.potential != nullptr && cutoff > half * (1 + 1e-6))
        law.potential->reachOrigin.fail(fmt::format(
            "its cutoff of {:.4g} m is beyond half the periodic world, which is {:.4g} m. Shorten "
            "it, or use more balls or a larger --size",
            cutoff, half));
    }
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

bool isLiquid(const Matter& matter, std::span<const Emitter> emitters, std::uint16_t group) {
  if (group < matter.groups.size()) return matter.groups[group].material.liquid.has_value();
  return group - FIRST_EMITTER_GROUP < emitters.size() &&
         emitters[group - FIRST_EMITTER_GROUP].material.liquid;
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
  LiquidSummary liquid;
  for (const Side& side : ballSides(matter, apparatus.emitters)) {
    const double radius = census[all.materialOfGroup.size()];
    all.materialOfGroup.push_back(radius > 0 ? balls.kindOf(side) : 0);
    if (side.material.liquid) liquid.radius = std::max(liquid.radius, radius);
  }
  if (balls.sides.empty()) return {};
  if (liquid.radius > 0) all.attraction.liquid = withKinds(liquid, balls.sides);
  surfaces.kindOf(sideOf(matter, {}, theWalls));
  for (const Component& component : apparatus.components)
    all.materialOfComponent.push_back(WALL_MATERIAL +
                                      surfaces.kindOf(sideOf(matter, component.material(), component.name)));
  const bool hasSurfaces = settings.boundary != Boundary::periodic || !apparatus.components.empty();
  Entries entries(settings, matter, std::ranges::max(census), all);
  for (const Side& ball : balls.sides) {
    const std::size_t row = all.table.size();
    all.table.resize(row + MATERIAL_COLUMNS);
    for (std::size_t other = 0; other < balls.sides.size(); ++other)
      all.table[row + other] = entries.between(ball, balls.sides[other], false);
    for (std::size_t other = 0; hasSurfaces && other < surfaces.sides.size(); ++other)
      all.table[row + WALL_MATERIAL + other] = entries.between(ball, surfaces.sides[other], true);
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
        if (layout::hasHardCore(attractionOf(lawOf(matter, ball, other)).attraction)) return false;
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

std::vector<std::pair<Origin, std::string>> idlePotentials(const Matter& matter, const Apparatus& apparatus) {
  const std::vector<Side> sides = ballSides(matter, apparatus.emitters);
  const std::set<Side> balls(sides.begin(), sides.end());
  std::set<Side> others = balls;
  others.insert(sideOf(matter, {}, theWalls));
  for (const Component& own : apparatus.components) {
    if (!own.name.empty()) others.insert(sideOf(matter, {}, own.name));
  }
  const auto hasIdleSigma = [&](std::size_t rule) {
    bool namesAny = false;  // else its names are wrong, which has a better message
    for (const Side& ball : balls) {
      for (const Side& other : others) {
        if (!joins(rule, ball, other)) continue;
        if (lawOf(matter, ball, other).takesSigma()) return false;
        namesAny = true;
      }
    }
    return namesAny;
  };
  std::vector<std::pair<Origin, std::string>> idle;
  for (std::size_t index = 0; index < matter.pairs.size(); ++index) {
    const PairRule& rule = matter.pairs[index];
    const auto isWet = [&](const std::string& name) {
      const std::vector<std::uint16_t> named = groupsNamed(matter, apparatus.emitters, name);
      return !named.empty() &&
             std::ranges::all_of(named, [&](auto own) { return isLiquid(matter, apparatus.emitters, own); });
    };
    if (const auto wet = std::ranges::count_if(rule.groups, isWet);
        wet > 0 && (rule.hasPotential() || !rule.material.empty() || (wet == 2 && rule.collide == false)))
      idle.emplace_back(
          rule.groupsOrigin,
          "a liquid meets all things by its pressure, `viscosity` and `surface-tension`. A pair "
          "can only let ordinary balls pass through it, with `collide = false`");
    if (rule.hasPotential() && !rule.collide.value_or(true))
      idle.emplace_back(
          rule.reachOrigin,
          "it has no effect with `collide = false`, which turns off all that acts at close range. "
          "Leave that out: `lennard-jones` and `potential` have no hard core");
    if (rule.sigma && !rule.lennardJones && hasIdleSigma(index))
      idle.emplace_back(
          rule.groupsOrigin,
          fmt::format("`sigma` has no effect between {}. Only `lennard-jones` takes it: hard balls "
                      "touch at their radii, and the r of a `potential` is in metres",
                      fmt::join(rule.groups, " and ")));
  }
  return idle;
}

void validateMatter(const Settings& settings, const Matter& matter, const Apparatus& apparatus,
                    std::span<const float> census) {
  requireKnownNames(matter, apparatus);
  interactionsOf(settings, matter, apparatus, std::vector<float>(census.size(), 1));
  requireShortCutoff(settings, matter, apparatus.emitters, census);
}

}  // namespace balls
