#include "model/scene.hpp"

namespace balls {

void BallSizes::check(const Keys& keys) {
  if (keys.has("mass") && keys.has("density")) keys.fail("density", "give a mass or a density, not both");
  if (keys.has("density")) mass.reset();
  if (mass) density = 1;
}

void BallSizes::suggestDensity(const Keys& keys, double wanted) {
  if (!keys.has("density") && !mass && density == BallSizes{}.density) density = wanted;
}

// An emitter that has the name of a liquid gives that liquid. Its particles are like those of the group.
static void adoptLiquid(Emitter& emitter, const Keys& keys) {
  constexpr double particlesAcrossWorld = 150;
  const Scene& scene = keys.scene();
  const auto named = std::ranges::find_if(scene.groups, [&](const Group& own) {
    return own.material.liquid && isNameOf(emitter.name, own.name);
  });
  const bool joins = named != scene.groups.end() && keys.has("name");
  if (joins && !emitter.material.liquid) emitter.material.liquid = named->material.liquid;
  if (!emitter.material.liquid || !(joins || keys.has("liquid"))) return;
  const auto like = joins ? named : std::ranges::find_if(scene.groups, &Group::isFilled);
  double radius = std::sqrt(scene.settings.area()) / (2 * particlesAcrossWorld);
  double density = Liquid::usualDensity;
  if (like != scene.groups.end() && like->count > 0) {
    const Ball particle = like->usualParticle(scene.settings);
    radius = particle.radius;
    if (joins) density = particle.mass / discArea(radius);
  }
  emitter.sizes.suggestDensity(keys, density);
  if (!keys.has("radius") && emitter.sizes.radius == BallSizes{}.radius)
    emitter.sizes.radius = {radius, radius};
}

Fields Emitter::fields() {
  return Fields{
             Field("name", &name, "For --set, pairs and measurements. Its balls join a group of that name"),
             placeField("region", &region, "Where centres appear").required(),
             Field("rate", &rate, "", "balls/s", {1e-9, 1e12}, Scale::times).required(),
             Field("count", maybe(count, "no end"), "It stops after so many", "", {0, maxBalls}),
             Field("direction", &direction, "Anticlockwise from +x", "°"),
             Field("spread", &spread, "To either side", "°", {0, 180}),
             Field("speed", &speed, "", "m/s", {0, 1e9}),
             material.liquidField()} +
         sizes.fields(Scale::none, Scale::none, material.liquid.has_value()) +
         material.fields("the world's") +
         Fields{Field("charge", &charge, "Of each ball", "C"), material.propulsionField(),
                Field("colour", colourWord(colour), "By default, mixed"),
                Field("past", &past,
                      "Balls that fell due before the start, which sets its rhythm and its random numbers",
                      "", {0, longestPast}),
                Field("enabled", &enabled, "Else it makes no balls, and keeps those that it has left")};
}

void Emitter::check(const Keys& keys) {
  for (const glm::dvec2 corner : {region.low, region.high}) keys.requireWithinWorld("region", corner);
  checkBalls(keys);
}

void Emitter::checkBalls(const Keys& keys) {
  sizes.check(keys);
  adoptLiquid(*this, keys);
}

}  // namespace balls
