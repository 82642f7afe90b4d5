// Everything in a scene that is not a ball. docs/scenes.md gives the meaning of each value.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/ball.hpp"
#include "kernels/layout.h"

namespace balls {

struct Range {
  double low = 0;
  double high = 0;

  bool operator==(const Range&) const = default;
};

struct Region {
  glm::dvec2 low{0};
  glm::dvec2 high{0};

  [[nodiscard]] glm::dvec2 size() const { return high - low; }
  [[nodiscard]] glm::dvec2 centre() const { return (low + high) / 2.0; }
  bool operator==(const Region&) const = default;
};

enum class Outline { polyline, polygon, circle, user };
enum class Fill { flat, solid, interior };
enum class Scattering {
  solid = layout::SCATTERING_SOLID,
  surface = layout::SCATTERING_SURFACE,
  thermal = layout::SCATTERING_THERMAL,
  monitor = layout::SCATTERING_MONITOR,
  boundary = layout::SCATTERING_BOUNDARY,
  supermirror = layout::SCATTERING_SUPERMIRROR,
  chopper = layout::SCATTERING_CHOPPER,
  powder = layout::SCATTERING_POWDER,
  user = layout::SCATTERING_USER
};
enum class Motion {
  none = layout::MOTION_NONE,
  rotate = layout::MOTION_ROTATE,
  oscillate = layout::MOTION_OSCILLATE,
  piston = layout::MOTION_PISTON
};
enum class Quantity {
  x = layout::QUANTITY_X,
  y = layout::QUANTITY_Y,
  speed = layout::QUANTITY_SPEED,
  angle = layout::QUANTITY_ANGLE,
  time = layout::QUANTITY_TIME,
  wavelength = layout::QUANTITY_WAVELENGTH
};

struct UserKernel {
  std::string file;  ///< as the scene names it, for messages
  std::string source;

  bool operator==(const UserKernel&) const = default;
};

struct HistogramSettings {
  Quantity quantity = Quantity::x;
  Range range;
  std::uint32_t bins = 0;  ///< none if 0

  bool operator==(const HistogramSettings&) const = default;
};

/// A geometry kernel, a scattering kernel and a frame.
struct Component {
  std::string name;
  glm::dvec2 position{0};  ///< of the frame
  double angle = 0;        ///< degrees, anticlockwise

  Outline outline = Outline::circle;
  Fill fill = Fill::solid;
  std::vector<glm::dvec2> points;  ///< in the frame
  double radius = 0;               ///< of a circle, or of one that holds a user's shape
  double thickness = 0;            ///< of edges
  glm::uvec2 repeat{1};
  glm::dvec2 spacing{0};
  bool stagger = false;
  UserKernel geometryKernel;
  std::vector<double> shapeParameters;

  Scattering scattering = Scattering::solid;
  bool atCentre = false;              ///< acts on a ball's centre, not its rim
  std::optional<double> restitution;  ///< the world's if empty
  std::optional<double> friction;
  std::vector<double> parameters;  ///< for the kernels: see the files in kernels/scattering
  HistogramSettings histogram;
  UserKernel scatteringKernel;
  std::string material;  ///< that fills a boundary

  Motion motion = Motion::none;
  double frequency = 0;  ///< turns or cycles a second
  glm::dvec2 axis{0};    ///< an oscillation's amplitude, or a piston's direction
  double mass = 0;
  double force = 0;  ///< N, along a piston's axis
  Range stroke;

  std::uint32_t colour = 0;

  [[nodiscard]] bool isForRaysOnly() const {
    return scattering >= Scattering::boundary && scattering <= Scattering::powder;
  }
  /// Whether it takes room from balls.
  [[nodiscard]] bool isBarrier() const { return !atCentre && !isForRaysOnly(); }
  /// Where its copies stand in the frame.
  [[nodiscard]] std::vector<glm::dvec2> copies() const;
  /// How far the shape reaches from the frame's origin.
  [[nodiscard]] double extent() const;
  bool operator==(const Component&) const = default;
};

/// A steady source of new balls.
struct Emitter {
  Region region;
  double rate = 0;                     ///< balls a second
  std::optional<std::uint64_t> count;  ///< stops after this many
  double direction = -90;              ///< degrees, anticlockwise from +x
  double spread = 0;                   ///< degrees to either side
  Range speed;
  Range radius{0.5, 0.5};
  std::optional<double> mass;
  double density = 1;
  std::uint32_t colour = 0;

  [[nodiscard]] Ball ballOfRadius(double ballRadius) const;
  bool operator==(const Emitter&) const = default;
};

struct Apparatus {
  std::vector<Component> components;
  std::vector<Emitter> emitters;

  bool operator==(const Apparatus&) const = default;
};

/// `point` turned anticlockwise.
glm::dvec2 rotated(glm::dvec2 point, double degrees);
double distanceToSegment(glm::dvec2 point, glm::dvec2 a, glm::dvec2 b);

}  // namespace balls
