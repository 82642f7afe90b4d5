#include "model/matter/matter.hpp"

namespace balls {

Fields Propulsion::fields() {
  return {Field("speed", &speed, "That a free ball reaches", "m/s", {0, 1e9}).required(),
          Field("diffusion", &diffusion, "Of its heading, whose memory dies away as exp(−diffusion × t)",
                "rad²/s", {0, 1e12}),
          Field("rate", maybe(rate, "the speed over the radius"), "At which its velocity follows the heading",
                "1/s", {1e-12, 1e12})};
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
             Field("lennard-jones", maybe(lennardJones),
                   "In place of the hard core between two balls. σ is the sum of their radii"),
             Field("cohesion", maybe(cohesion), "A short-range pull between hard grains"),
             Field("collide", maybe(collide, "true"), "Else two balls pass through each other, as stars do")};
}

void PairRule::check(const Keys& keys) {
  if (groups.size() != 2) keys.fail("groups", R"(expected two names, such as ["water", "oil"])");
  if (keys.has("lennard-jones") && keys.has("cohesion") && lennardJones && cohesion)
    keys.fail("cohesion", "give lennard-jones or cohesion, not both");
  if (keys.has("cohesion") && cohesion) lennardJones.reset();
  if (lennardJones) cohesion.reset();
  groupsOrigin = {keys.placeOf("groups")};
  reachOrigin = {keys.placeOf(lennardJones ? "lennard-jones" : "cohesion")};
}

}  // namespace balls
