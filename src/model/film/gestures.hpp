// What a hand does to running balls. The tools make these, and a timeline can hold them.
#pragma once

#include "model/apparatus.hpp"

namespace balls {

/// A pull on one ball or body, as by the mouse.
struct MouseJoint {
  std::uint32_t id = 0;
  glm::dvec2 target{0};
  double rate = 20;
  double maxSpeed = 1;
  std::optional<glm::dvec2> point{};  ///< in the frame of the component that `id` is then the index of

  Fields fields();
  bool operator==(const MouseJoint&) const = default;
};

/// A change to the balls whose centres lie in a circle.
struct Brush {
  glm::dvec2 centre{0};
  double radius = 0;
  double pull = 0;
  double scale = 1;
  double jiggle = 0;
  bool erase = false;
  double heat = 0;

  Fields fields();
  bool operator==(const Brush&) const = default;
};

/// Up to `count` of an emitter's balls at once, where there is room.
struct Pour {
  Emitter emitter;
  std::uint64_t count = 0;

  Fields fields();
  void check(const Keys& keys) { emitter.checkBalls(keys); }
  bool operator==(const Pour&) const = default;
};

/// Sets one ball going, from where it is unless there is a position.
struct Place {
  std::uint32_t id = 0;
  std::optional<glm::dvec2> position;
  glm::dvec2 velocity{0};

  Fields fields();
  bool operator==(const Place&) const = default;
};

/// Components that are pushed through the balls, each towards a point for its origin. With none, all are let
/// go.
struct Haul {
  std::vector<double> components{};
  Points to{};
  double speed = 0;

  Fields fields();
  void check(const Keys& keys) const {
    if (components.size() != to.size()) keys.fail("to", "expected one point for each component");
  }
  bool operator==(const Haul&) const = default;
};

}  // namespace balls
