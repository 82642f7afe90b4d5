// What balls are made of, and how two kinds meet.
#pragma once

#include "model/field.hpp"

namespace balls {

/// Where a key was given, for an error that shows only once the balls have been made. Equality ignores it.
struct Origin {
  std::string place{};

  [[noreturn]] void fail(std::string_view message) const {
    throw Error("{}{}{}", place, place.empty() ? "" : ": ", message);
  }
  bool operator==(const Origin& /*other*/) const { return true; }
};

/// A ball drives itself along a heading that wanders.
struct Propulsion {
  double speed = 1;
  double diffusion = 0;
  std::optional<double> rate{};

  Fields fields();
  auto operator<=>(const Propulsion&) const = default;  // NOLINT(modernize-use-nullptr): a false alarm
};

/// The balls are particles of a liquid, each of which stands for the area of its disc.
struct Liquid {
  static constexpr double usualDensity = 1000;

  double viscosity = 0.001;
  double surfaceTension = 0;

  Fields fields();
  auto operator<=>(const Liquid&) const = default;  // NOLINT(modernize-use-nullptr): a false alarm
};

struct BallMaterial {
  std::optional<double> restitution{}, friction{}, rollingResistance{}, staticFriction{};
  double swelling = 0;  ///< m/s: at which the timeline is changing the radius. It has no key
  std::optional<Propulsion> propulsion{};
  std::optional<Liquid> liquid{};

  /// `ifAbsent` says what holds for one that is left out.
  Fields fields(std::string_view ifAbsent) {
    return {Field("restitution", maybe(restitution, ifAbsent), "", "", fractionRange),
            Field("friction", maybe(friction, ifAbsent), "", "", {0, 10}),
            Field("static-friction", maybe(staticFriction, "the friction"), "", "", {0, 10}),
            Field("rolling-resistance", maybe(rollingResistance, ifAbsent), "", "", {0, 10})};
  }
  /// Only a group or an emitter has these two keys.
  Field liquidField() {
    return {"liquid", maybe(liquid), "The balls are particles of a liquid, by default of density 1000"};
  }
  Field propulsionField() { return {"propulsion", maybe(propulsion), "The balls drive themselves"}; }
  [[nodiscard]] bool empty() const { return *this == BallMaterial(); }
  auto operator<=>(const BallMaterial&) const = default;  // NOLINT(modernize-use-nullptr): a false alarm
};

struct LennardJones {
  double epsilon = 1;
  double cutoff = 2.5;

  Fields fields();
  bool operator==(const LennardJones&) const = default;
};

struct Cohesion {
  double force = 1;
  double range = 0.2;

  Fields fields();
  bool operator==(const Cohesion&) const = default;
};

/// The names that a pair may use besides the scene's own.
inline constexpr std::string_view everyBall = "all", theWalls = "walls";

/// Whether a name in a pair or a link means the part that has this one. Letter case does not count.
inline bool isNameOf(std::string_view given, std::string_view own) {
  return !own.empty() && std::ranges::equal(given, own, {}, lowerLetter, lowerLetter);
}

inline constexpr std::size_t maxPotentialPoints = 100'000;

/// How two groups meet, or a group and a surface.
struct PairRule {
  std::string name{};
  std::vector<std::string> groups{};
  BallMaterial material{};
  std::optional<LennardJones> lennardJones{};
  std::optional<Cohesion> cohesion{};
  std::optional<bool> collide{};
  std::optional<double> sigma{};
  std::vector<glm::dvec2> potential{};  ///< (r, U), with r rising or falling
  Origin groupsOrigin{}, reachOrigin{};

  [[nodiscard]] bool hasPotential() const { return lennardJones || cohesion || !potential.empty(); }

  Fields fields();
  void check(const Keys& keys);
  bool operator==(const PairRule&) const = default;
};

/// As much of a scene as says how its balls meet. Emitters and components speak for themselves.
struct Matter {
  struct Group {
    std::string name{};
    BallMaterial material{};

    bool operator==(const Group&) const = default;
  };

  std::vector<Group> groups{};
  std::vector<PairRule> pairs{};

  bool operator==(const Matter&) const = default;
};

}  // namespace balls
