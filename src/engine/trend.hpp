#pragma once

#include "engine/archive.hpp"

namespace balls {

struct Scene;

/// The rates at which the timeline is changing a scene's geometry, from one tick of an ease to the next. What
/// changes so has a true velocity, and does work. The scene itself has the values of the last tick.
struct Trend {
  /// Of one component or link.
  struct Rate {
    double index = 0;
    glm::dvec2 place{0};  ///< of a component's position, or a link's anchor
    glm::dvec2 size{0};   ///< of an amplitude, or in x of a length

    bool operator==(const Rate&) const = default;
  };

  Trend() = default;
  /// From the scene at `time`, to how it is to be `duration` later.
  Trend(const Scene& now, const Scene& next, double time, double duration);

  /// None if that one is not changing.
  [[nodiscard]] static const Rate* rateOf(const std::vector<Rate>& rates, std::size_t index);
  [[nodiscard]] bool empty() const { return seconds == 0; }
  void transfer(const Archive& archive);
  bool operator==(const Trend&) const = default;

  double start = 0, seconds = 0;
  glm::dvec2 wallSpeed{0};
  std::vector<Rate> components, links;
  /// For each primitive, if any is changing: the rates of its two points and its size.
  std::vector<std::array<double, 5>> growth;
  std::vector<double> swelling;  ///< m/s: of the radius of each group's balls, if any is changing
};

}  // namespace balls
