#pragma once

#include <optional>

#include "model/field.hpp"

namespace balls {

/// What happens when a ball hits a component, passes one that it does not bounce off, or leaves one.
struct HitRule {
  enum class When { hits, passes, leaves };

  double grow = 1;
  bool split = false;
  double speedUp = 1;
  std::uint32_t colour = 0;
  bool isRainbow = false;
  std::optional<std::uint32_t> breaksAfter{};
  double minSpeed = 0;
  std::optional<double> largest{}, smallest{}, fastest{};
  std::uint32_t maxBalls = 10'000;
  When when = When::hits;
  double wait = 0;
  bool spawn = false;
  std::optional<glm::dvec2> teleport{};
  std::vector<std::string> remove{};  ///< the names of components
  Assignments set{};

  Fields fields();
  void check(const Keys& keys);

  [[nodiscard]] bool resizes() const { return grow != 1 || split; }
  [[nodiscard]] bool paints() const { return colour != 0 || isRainbow; }
  /// Whether it names other parts of the scene.
  [[nodiscard]] bool reachesOut() const { return !remove.empty() || !set.empty(); }

  bool operator==(const HitRule&) const = default;
};

}  // namespace balls
