#include "model/motions.hpp"

namespace balls {

Fields Oscillation::fields() {
  return {placeField("amplitude", &amplitude, "").required(),
          Field("frequency", &frequency, "", "1/s", {0, 1e9}, Scale::over).required(),
          Field("phase", &phase, "Of the sine, at the start", "°")};
}

Fields Piston::fields() {
  return {Field("direction", &direction, "").required(),
          Field("mass", &mass, "", "kg", massRange, Scale::timesSquared).required(),
          Field("force", &force, "Along its direction", "N", anyNumber, Scale::times),
          Field("stroke", &stroke, "How far back and forward of the position it may go", "m", {-1e9, 1e9},
                Scale::alongAxis)
              .required(),
          Field("travel", &travel, "How far forward it starts", "m", {-1e9, 1e9}, Scale::alongAxis),
          Field("speed", &speed, "Forward, at the start", "m/s"),
          Field("locked", &locked, "It stays where it is, or where it is dragged to")};
}

void Piston::check(const Keys& keys) {
  const double length = glm::length(direction);
  if (length == 0) keys.fail("direction", "expected a direction, such as [0, 1]");
  if (std::abs(length - 1) > 1e-9) direction /= length;
  if (travel < stroke.low || travel > stroke.high)
    keys.fail("stroke",
              fmt::format("expected [back, forward] around its start at {}, such as [-2, 5]", travel));
}

Fields Body::fields() {
  return {Field("mass", maybe(mass, "by the density"), "", "kg", massRange, Scale::timesSquared),
          Field("density", &density, "In place of a mass", "kg/m²", massRange),
          Field("charge", &charge, "Spread as its mass is", "C", anyNumber, Scale::timesSquared),
          Field("velocity", &velocity, "Of its centre of mass, at the start", "m/s"),
          Field("spin", &spin, "Likewise, anticlockwise", "rad/s", anyNumber, Scale::over),
          Field("overlap", &mayOverlap, "It may start inside something, and is then pushed out")};
}

void Body::check(const Keys& keys) {
  if (keys.has("mass") && keys.has("density") && mass)
    keys.fail("density", "give a mass or a density, not both");
  if (keys.has("density")) mass.reset();
}

Fields Glide::fields() {
  return {placeField("to", &to, "Where its position ends up").required(),
          Field("speed", &speed, "", "m/s", amountRange).required()};
}

}  // namespace balls
