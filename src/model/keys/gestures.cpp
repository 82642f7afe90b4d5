#include "model/film/gestures.hpp"

namespace balls {

Fields MouseJoint::fields() {
  return {Field("ball", &id, "Its id", "", idRange).required(), placeField("to", &target, "").required(),
          Field("rate", &rate, "The fraction of the distance to close in a second", "1/s", amountRange,
                Scale::over),
          Field("fastest", &maxSpeed, "", "m/s", amountRange),
          Field("point", maybe(point),
                "Holds a body by this point of its frame. `ball` is then the component's index", "m",
                anyNumber, Scale::inFrame)};
}

Fields Brush::fields() {
  return {placeField("centre", &centre, "").required(),
          Field("radius", &radius, "", "m", {0, 1e12}, Scale::length).required(),
          Field("pull", &pull, "Added towards the centre", "m/s"),
          Field("scale", &scale, "Of their velocities"),
          Field("jiggle", &jiggle, "Added in a random direction", "m/s"),
          Field("erase", &erase, ""),
          Field("heat", &heat, "The kT of a random velocity from Maxwell's law, which is added too", "J",
                amountRange)};
}

Fields Pour::fields() {
  Fields own = emitter.fields();
  std::erase_if(own, [](const Field& field) {
    return std::ranges::count(Names{"name", "rate", "count", "past", "enabled", "restitution", "friction",
                                    "rolling-resistance"},
                              field.key) > 0;
  });
  return Fields{Field("count", &count, "", "", {0, maxBalls}).required()} + own;
}

Fields Place::fields() {
  return {Field("ball", &id, "Its id", "", idRange).required(),
          placeField("position", maybe(position, "where it is"), ""),
          Field("velocity", &velocity, "", "m/s")};
}

Fields Haul::fields() {
  return {Field("components", &components, "Their places in the list, from 0", "", {0, 1e6}),
          placeField("to", &to, "A point for each"), Field("speed", &speed, "", "m/s", amountRange)};
}

}  // namespace balls
