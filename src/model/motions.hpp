// How components move. Each motion says where it starts, so that a scene can be saved in mid-run.
#pragma once

#include "model/field.hpp"

namespace balls {

struct Rotation {
  double frequency = 0;

  bool operator==(const Rotation&) const = default;
};

struct Oscillation {
  glm::dvec2 amplitude{0};
  double frequency = 0;
  double phase = 0;

  Fields fields() {
    return {Field("amplitude", &amplitude, "", "m", anyNumber, Scale::place).required(),
            Field("frequency", &frequency, "", "1/s", {0, 1e9}, Scale::over).required(),
            Field("phase", &phase, "Of the sine, at the start", "°")};
  }
  bool operator==(const Oscillation&) const = default;
};

struct Piston {
  glm::dvec2 direction{0};
  double mass = 0;
  double force = 0;
  Range stroke{};
  double travel = 0;
  double speed = 0;
  bool locked = false;

  Fields fields() {
    return {Field("direction", &direction, "").required(),
            Field("mass", &mass, "", "kg", massRange, Scale::timesSquared).required(),
            Field("force", &force, "Along its direction", "N", anyNumber, Scale::times),
            Field("stroke", &stroke, "How far back and forward of the position it may go", "m", {-1e9, 1e9},
                  Scale::alongAxis)
                .required(),
            Field("travel", &travel, "How far forward it starts", "m", {-1e9, 1e9}, Scale::alongAxis),
            Field("speed", &speed, "Forward, at the start", "m/s"),
            Field("locked", &locked, "It stays where it is, or where it is dragged to")};
  }
  void check(const Keys& keys) {
    const double length = glm::length(direction);
    if (length == 0) keys.fail("direction", "expected a direction, such as [0, 1]");
    if (std::abs(length - 1) > 1e-9) direction /= length;
    if (travel < stroke.low || travel > stroke.high)
      keys.fail("stroke",
                fmt::format("expected [back, forward] around its start at {}, such as [-2, 5]", travel));
  }
  bool operator==(const Piston&) const = default;
};

/// It stops when it is there.
struct Glide {
  glm::dvec2 to{0};
  double speed = 0;

  Fields fields() {
    return {Field("to", &to, "Where its position ends up", "m", anyNumber, Scale::place).required(),
            Field("speed", &speed, "", "m/s", {0, 1e15}).required()};
  }
  bool operator==(const Glide&) const = default;
};

/// In the order of the MOTION_ constants of kernels/layout.h.
using Motion = std::variant<std::monostate, Rotation, Oscillation, Piston>;

}  // namespace balls
