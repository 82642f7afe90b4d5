#include "model/matter/interactions.hpp"

#include <map>

#include "model/matter/pair_laws.hpp"

namespace balls {
namespace {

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

}  // namespace balls
