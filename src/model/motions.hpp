// How components move. Each motion says where it starts, so that a scene can be saved in mid-run.
#pragma once

#include "model/matter/matter.hpp"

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

/// A component that is free. Its matter is spread evenly over its area, or along its lines.
struct Body {
  std::optional<double> mass{};
  double density = 1;
  glm::dvec2 velocity{0};
  double spin = 0;
  bool mayOverlap = false;
  Origin origin{};
  double charge = 0;

  Fields fields();
  void check(const Keys& keys);
  bool operator==(const Body&) const = default;
};

/// It stops when it is there.
struct Glide {
  glm::dvec2 to{0};
  double speed = 0;

  Fields fields();
  bool operator==(const Glide&) const = default;
};

/// The first four are in the order of the MOTION_ constants of kernels/layouts/components.h.
using Motion = std::variant<std::monostate, Rotation, Oscillation, Piston, Body>;

}  // namespace balls
