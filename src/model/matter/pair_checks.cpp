#include "model/matter/pair_checks.hpp"

#include <map>
#include <set>

#include "model/matter/interactions.hpp"
#include "model/matter/pair_laws.hpp"

namespace balls {
namespace {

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
