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

  Fields fields();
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

  Fields fields();
  void check(const Keys& keys);
  bool operator==(const Piston&) const = default;
};

/// It stops when it is there.
struct Glide {
  glm::dvec2 to{0};
  double speed = 0;

  Fields fields();
  bool operator==(const Glide&) const = default;
};

/// In the order of the MOTION_ constants of kernels/layouts/components.h.
using Motion = std::variant<std::monostate, Rotation, Oscillation, Piston>;

}  // namespace balls
