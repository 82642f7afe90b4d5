#include "model/apparatus.hpp"

namespace balls {

void BallSizes::check(const Keys& keys) {
  if (keys.has("mass") && keys.has("density")) keys.fail("density", "give a mass or a density, not both");
  if (keys.has("density")) mass.reset();
  if (mass) density = 1;
}

Fields Emitter::fields() {
  return Fields{
             Field("name", &name, "For --set, pairs and measurements. Its balls join a group of that name"),
             placeField("region", &region, "Where centres appear").required(),
             Field("rate", &rate, "", "balls/s", {1e-9, 1e12}, Scale::times).required(),
             Field("count", maybe(count, "no end"), "It stops after so many", "", {0, maxBalls}),
             Field("direction", &direction, "Anticlockwise from +x", "°"),
             Field("spread", &spread, "To either side", "°", {0, 180}),
             Field("speed", &speed, "", "m/s", {0, 1e9})} +
         sizes.fields(Scale::none, Scale::none) + material.fields("the world's") +
         Fields{Field("charge", &charge, "Of each ball", "C"), material.propulsionField(),
                Field("colour", colourWord(colour), "By default, mixed"),
                Field("past", &past,
                      "Balls that fell due before the start, which sets its rhythm and its random numbers",
                      "", {0, longestPast}),
                Field("enabled", &enabled, "Else it makes no balls, and keeps those that it has left")};
}

void Emitter::check(const Keys& keys) {
  for (const glm::dvec2 corner : {region.low, region.high}) keys.requireWithinWorld("region", corner);
  sizes.check(keys);
}

}  // namespace balls
