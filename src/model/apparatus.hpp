#pragma once

#include "model/ball.hpp"
#include "model/force_field.hpp"
#include "model/joint.hpp"
#include "model/matter/matter.hpp"

namespace balls {

/// The balls that a group or an emitter makes.
struct BallSizes {
  Range radius{0.5, 0.5};
  std::optional<double> mass{};
  double density = 1;

  /// `length` and `weight` say how the radius and the mass scale.
  Fields fields(Scale length, Scale weight, bool isLiquid) {
    return {
        Field("radius", &radius, "Spread evenly in the logarithm", "m", lengthRange, length)
            .writtenIf(isLiquid),
        Field("mass", maybe(mass, "by the density"), "", "kg", massRange, weight),
        Field("density", &density, "In place of a mass", "kg/m²", massRange).writtenIf(isLiquid && !mass)};
  }
  void check(const Keys& keys);
  /// For balls that have just become a liquid. It holds unless they have a mass or a density of their own.
  void suggestDensity(const Keys& keys, double wanted);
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
  double charge = 0;

  Fields fields();
  void check(const Keys& keys);
  /// The part of that which is not about its region.
  void checkBalls(const Keys& keys);
  [[nodiscard]] Ball ballOfRadius(double radius) const {
    return {.radius = static_cast<float>(radius),
            .mass = sizes.massAt(radius),
            .colour = colour,
            .charge = static_cast<float>(charge)};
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
  std::vector<Joint> joints{};
  std::vector<ForceField> forceFields{};

  bool operator==(const Apparatus&) const = default;
};

}  // namespace balls
