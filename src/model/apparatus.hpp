#pragma once

#include "model/ball.hpp"
#include "model/component.hpp"
#include "model/matter/matter.hpp"

namespace balls {

/// The balls that a group or an emitter makes.
struct BallSizes {
  Range radius{0.5, 0.5};
  std::optional<double> mass{};
  double density = 1;

  /// `length` and `weight` say how the radius and the mass scale.
  Fields fields(Scale length, Scale weight) {
    return {Field("radius", &radius, "Spread evenly in the logarithm", "m", lengthRange, length),
            Field("mass", maybe(mass, "by the density"), "", "kg", massRange, weight),
            Field("density", &density, "In place of a mass", "kg/m²", massRange)};
  }
  void check(const Keys& keys) {
    if (keys.has("mass") && keys.has("density")) keys.fail("density", "give a mass or a density, not both");
    if (keys.has("density")) mass.reset();
    if (mass) density = 1;
  }
  [[nodiscard]] float massAt(double ballRadius) const {
    return static_cast<float>(mass.value_or(density * discArea(ballRadius)));
  }
  bool operator==(const BallSizes&) const = default;
};

/// A steady source of new balls.
struct Emitter {
  static constexpr double longestPast = 1e15;

  std::string name{};
  Region region;
  double rate = 0;
  std::optional<std::uint64_t> count{};
  double direction = -90;
  double spread = 0;
  Range speed{};
  BallSizes sizes{};
  std::uint32_t colour = 0;
  double past = 0;
  BallMaterial material{};
  bool enabled = true;

  Fields fields() {
    return Fields{
               Field("name", &name, "For --set, pairs and measurements. Its balls join a group of that name"),
               Field("region", &region, "Where centres appear", "m", anyNumber, Scale::place).required(),
               Field("rate", &rate, "", "balls/s", {1e-9, 1e12}, Scale::times).required(),
               Field("count", maybe(count, "no end"), "It stops after so many", "", {0, maxBalls}),
               Field("direction", &direction, "Anticlockwise from +x", "°"),
               Field("spread", &spread, "To either side", "°", {0, 180}),
               Field("speed", &speed, "", "m/s", {0, 1e9})} +
           sizes.fields(Scale::none, Scale::none) + material.fields("the world's") +
           Fields{Field("colour", colourWord(colour), "By default, mixed"),
                  Field("past", &past,
                        "Balls that fell due before the start, which sets its rhythm and its random numbers",
                        "", {0, longestPast}),
                  Field("enabled", &enabled, "Else it makes no balls, and keeps those that it has left")};
  }
  void check(const Keys& keys) {
    for (const glm::dvec2 corner : {region.low, region.high}) keys.requireWithinWorld("region", corner);
    sizes.check(keys);
  }
  [[nodiscard]] Ball ballOfRadius(double radius) const {
    return {.radius = static_cast<float>(radius), .mass = sizes.massAt(radius), .colour = colour};
  }
  bool operator==(const Emitter&) const = default;
};

template <typename Part>
bool differOnlyInColour(const std::vector<Part>& before, const std::vector<Part>& after) {
  return std::ranges::equal(before, after, [](const Part& old, Part wanted) {
    wanted.colour = old.colour;
    return wanted == old;
  });
}

/// Everything in a scene that is not a ball or a ray.
struct Apparatus {
  std::vector<Component> components;
  std::vector<Emitter> emitters;

  bool operator==(const Apparatus&) const = default;
};

}  // namespace balls
