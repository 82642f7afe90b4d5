#include "model/film/gestures.hpp"

namespace balls {

Fields MouseJoint::fields() {
  return {Field("ball", &id, "Its id", "", idRange).required(),
          Field("to", &target, "", "m", anyNumber, Scale::place).required(),
          Field("rate", &rate, "The fraction of the distance to close in a second", "1/s", {0, 1e15},
                Scale::over),
          Field("fastest", &maxSpeed, "", "m/s", {0, 1e15})};
}

Fields Brush::fields() {
  return {Field("centre", &centre, "", "m", anyNumber, Scale::place).required(),
          Field("radius", &radius, "", "m", {0, 1e12}, Scale::length).required(),
          Field("pull", &pull, "Added towards the centre", "m/s"),
          Field("scale", &scale, "Of their velocities"),
          Field("jiggle", &jiggle, "Added in a random direction", "m/s"),
          Field("erase", &erase, ""),
          Field("heat", &heat, "The kT of a random velocity from Maxwell's law, which is added too", "J",
                {0, 1e15})};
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
          Field("position", maybe(position, "where it is"), "", "m", anyNumber, Scale::place),
          Field("velocity", &velocity, "", "m/s")};
}

Fields Haul::fields() {
  return {Field("components", &components, "Their places in the list, from 0", "", {0, 1e6}),
          Field("to", &to, "A point for each", "m", anyNumber, Scale::place),
          Field("speed", &speed, "", "m/s", {0, 1e15})};
}

}  // namespace balls
