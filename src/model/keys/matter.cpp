#include "model/matter/matter.hpp"

namespace balls {
namespace {

void requireSoundPotential(const std::vector<glm::dvec2>& points) {
  // The device has distances in single precision.
  constexpr double finestSpacing = 1e-6;
  if (points.size() < 2 || points.size() > maxPotentialPoints)
    throw Error("expected from 2 to {} points, as in [[0.8, 5], [1, 0], [1.5, -1], [2, 0]]; got {}",
                withCommas(maxPotentialPoints), withCommas(points.size()));
  const bool rises = points.back().x > points.front().x;
  for (std::size_t k = 0; k < points.size(); ++k) {
    const double r = points[k].x, before = k > 0 ? points[k - 1].x : r;
    if (r != 0 && (r < lengthRange.low || r > lengthRange.high))
      throw Error("point {} has r = {}. Each point is [r, U], and r is 0 or from {:g} to {:g} m", k + 1, r,
                  lengthRange.low, lengthRange.high);
    if (k == 0) continue;
    if (std::abs(r - before) <= finestSpacing * r)
      throw Error("points {} and {} both have r = {:g}. Remove one; a step in U needs some width", k, k + 1,
                  r);
    if ((r > before) != rises)
      throw Error("point {} has r = {}, after {}. Each point is [r, U]; put them in order of r", k + 1, r,
                  before);
  }
}

}  // namespace

Fields Propulsion::fields() {
  return {Field("speed", &speed, "That a free ball reaches", "m/s", {0, 1e9}).required(),
          Field("diffusion", &diffusion, "Of its heading, whose memory dies away as exp(−diffusion × t)",
                "rad²/s", {0, 1e12}),
          Field("rate", maybe(rate, "the speed over the radius"), "At which its velocity follows the heading",
                "1/s", {1e-12, 1e12})};
}

Fields Liquid::fields() {
  return {Field("viscosity", &viscosity, "Water has 0.001, and honey 10", "Pa s", {0, 1e9}),
          Field("surface-tension", &surfaceTension, "Water has 0.072, which shows only in drops", "N/m",
                {0, 1e9})};
}

Fields LennardJones::fields() {
  return {Field("epsilon", &epsilon, "The depth of the well", "J", {1e-20, 1e15}),
          Field("cutoff", &cutoff, "Where it is cut and shifted", "σ", {1, 10})};
}

Fields Cohesion::fields() {
  return {Field("force", &force, "The pull between two that touch", "N", {1e-20, 1e15}).required(),
          Field("range", &range, "The gap at which it has fallen to 0", "σ", {0.01, 5})};
}

Fields PairRule::fields() {
  return Fields{Field("name", &name, "For --set"),
                Field("groups", &groups,
                      "Two names: of groups or emitters, or `all`. One may be a component's, or `walls`")
                    .required()} +
         material.fields("as they mix") +
         Fields{
             Field("lennard-jones", maybe(lennardJones), "In place of the hard core between two balls"),
             Field("sigma", maybe(sigma, "the sum of the radii"),
                   "The σ of `lennard-jones`. It scales as the radii do", "m", lengthRange),
             Field("potential", &potential,
                   "In place of the hard core: [[r, U], …], or the name of such a CSV. It is shifted to end "
                   "at 0, and r scales as the radii do",
                   "m, J")
                 .orFromFile(),
             Field("cohesion", maybe(cohesion), "A short-range pull between hard grains"),
             Field("collide", maybe(collide, "true"), "Else two balls pass through each other, as stars do")};
}

void PairRule::check(const Keys& keys) {
  if (groups.size() != 2) keys.fail("groups", R"(expected two names, such as ["water", "oil"])");
  Names given;
  if (keys.has("lennard-jones") && lennardJones) given.emplace_back("lennard-jones");
  if (keys.has("cohesion") && cohesion) given.emplace_back("cohesion");
  if (keys.has("potential") && !potential.empty()) given.emplace_back("potential");
  if (given.size() > 1) keys.fail(given[1], fmt::format("give {} or {}, not both", given[0], given[1]));
  // The one that is set takes the place of any other.
  if (!given.empty() && given[0] != "lennard-jones" && lennardJones) {
    lennardJones.reset();
    if (!keys.has("sigma")) sigma.reset();
  }
  if (!given.empty() && given[0] != "cohesion") cohesion.reset();
  if (!given.empty() && given[0] != "potential") potential.clear();
  if (!potential.empty()) keys.at("potential", [&] { requireSoundPotential(potential); });
  groupsOrigin = {keys.placeOf("groups")};
  reachOrigin = {keys.placeOf(lennardJones ? "lennard-jones" : cohesion ? "cohesion" : "potential")};
}

}  // namespace balls
