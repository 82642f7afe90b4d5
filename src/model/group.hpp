#pragma once

#include "core/random.hpp"
#include "model/apparatus.hpp"

namespace balls {

struct Settings;

enum class Layout { automatic, lattice, random, crystal };
enum class Paint { mixed, rainbow, layers, plain };

/// What a file has yet to be told about its balls. A radius or a mass that it lacks is 0 until then.
enum class Gaps { none, open, openWithMomenta };
inline constexpr std::string_view momentaNeedMasses =
    "the file has momenta, but no masses. Set those before writing it, or give its groups a `mass`";

/// For the radii that the file of one group lacks.
inline Random gapDraws(std::uint64_t seed, std::size_t group) {
  return {seed, group << 8 | 0xF2};
}

/// A ring or a disc of balls that start on circular orbits.
struct Orbit {
  std::optional<glm::dvec2> centre{};
  Range radius{};
  std::optional<double> falloff{};
  bool isClockwise = false;

  Fields fields();
  bool operator==(const Orbit&) const = default;
};

/// Balls of one kind. They are generated, unless `listed` names them one by one.
struct Group {
  std::string name{};
  std::uint64_t count = 0;
  bool fixed = false;
  std::optional<Region> region{};
  Layout layout = Layout::automatic;
  BallSizes sizes{};
  double temperature = 0;
  double speed = 0;
  bool equalSpeeds = false;
  glm::dvec2 drift{0};
  double swirl = 0;
  double overlap = 0;
  Paint paint = Paint::mixed;
  std::uint32_t colour = 0;  ///< for Paint::plain
  bool takesAdded = false;
  bool hasTable = false;  ///< even if that lists no ball
  std::vector<Ball> listed{};
  Points line{};
  BallMaterial material{};
  Stencil stencil{};
  std::vector<glm::ivec2> images{};  ///< of the listed balls, if their file counted them
  Gaps gaps = Gaps::none;
  double charge = 0;
  std::optional<Orbit> orbit{};
  /// Of its first balls. Once those have ids, these become the scene's racers.
  std::vector<std::string> names{}, pictures{};

  [[nodiscard]] bool lacks(float Ball::*property) const {
    return std::ranges::find(listed, 0.0F, property) != listed.end();
  }
  /// Whether it is a liquid that fills its region. The radius then follows from the count.
  [[nodiscard]] bool isFilled() const {
    return material.liquid && listed.empty() && !hasTable && line.empty() && !orbit;
  }
  /// Of a liquid that has balls. Those of one that is filled are smaller if things lie in its region.
  [[nodiscard]] Ball usualParticle(const Settings& world) const;
  /// Then a temperature may set the listed balls going.
  [[nodiscard]] bool isAtRest() const {
    return std::ranges::all_of(listed, [](const Ball& ball) { return ball.velocity == glm::vec2(0); });
  }
  /// Whether it says what its listed balls weigh. If not, they do not go by the usual density, but weigh 1.
  [[nodiscard]] bool givesMass(const Keys& keys) const {
    return keys.has("mass") || keys.has("density") || sizes.mass || sizes.density != BallSizes{}.density;
  }
  /// Gives the listed balls what they lack, from `sizes`. What they have prevails.
  void fillGaps(Random random);

  Fields fields();
  void check(const Keys& keys);
  void checkList(const Keys& keys);
  bool operator==(const Group&) const = default;
};

}  // namespace balls
