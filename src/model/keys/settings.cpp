#include "model/settings.hpp"

namespace balls {

Fields Thermostat::fields() {
  return {Field("temperature", &temperature, "kT", "J", amountRange).required(),
          Field("rate", &rate, "A difference in temperature dies away as exp(−rate × t)", "1/s", {0, 1e12},
                Scale::over)};
}

Fields WallBelts::fields() {
  constexpr Range speeds{-1e9, 1e9};
  return {Field("left", &left, "Upward", "m/s", speeds), Field("right", &right, "Upward", "m/s", speeds),
          Field("floor", &floor, "To the right", "m/s", speeds),
          Field("ceiling", &ceiling, "To the right", "m/s", speeds)};
}

Fields Settings::fields() {
  return {
      Field("size", &size, "The world's width and height", "m", {1e-9, 1e9}),
      Field("boundary", choice(boundary, {"walls", "periodic", "periodic-x", "periodic-y"}),
            "What lies at the edges"),
      Field("gravity", Member(Gravity{&gravity, &gravityAcross}),
            "Downward acceleration, or a vector with y up", "m/s²", {-1e9, 1e9}, Scale::over),
      Field("gravitation", &gravitation, "G: two masses attract each other with G m₁ m₂ / r²", "N m²/kg²",
            amountRange, Scale::over),
      Field("coulomb", &coulomb, "k: two charges repel each other with k q₁ q₂ / r²", "N m²/C²", amountRange,
            Scale::over),
      Field("restitution", &restitution, "Speed of parting over speed of approach", "", fractionRange),
      Field("friction", &friction, "Coulomb's coefficient", "", {0, 10}),
      Field("static-friction", maybe(staticFriction, "the friction"),
            "Until sliding starts. It is never less than the friction", "", {0, 10}),
      Field("rolling-resistance", &rollingResistance, "Resisting torque over normal force times radius", "",
            {0, 10}),
      Field("stiffness", maybe(stiffness, "as the load needs"),
            "A lasting contact of a ball bears this times its overlap", "N/m", {1e-15, 1e24}),
      Field("belt", maybe(belt), "The speed of each wall along itself"),
      Field("thermostat", maybe(thermostat),
            "Holds the balls at a temperature, by slowing them or by random kicks"),
      Field("dt", maybe(dt, "auto"), "A fixed step", "s", {1e-15, 1e6}),
      Field("sleep", &sleep, "Balls that have come to rest keep their forces, and take no time"),
      Field("seed", &seed, "The same seed gives the same run on the same device", "", {0, 0x1p64}),
      Field("partition", choice(partition, {"auto", "pairs", "grid"}), "How collisions fall into cells"),
      Field("packing", maybe(packing, "as the balls give"), "The balls' area over the world's", "",
            {1e-9, maxPacking}),
      Field("resize", choice(resize, {"balls", "world", "space"}),
            "What gives way to COUNT or the packing. With the world, times grow too; with space they stay")};
}

}  // namespace balls
