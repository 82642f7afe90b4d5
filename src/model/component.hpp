#pragma once

#include "model/film/hit_rule.hpp"
#include "model/film/nest.hpp"
#include "model/film/tune.hpp"
#include "model/motions.hpp"
#include "model/surfaces.hpp"

namespace balls {

/// In the order of the QUANTITY_ constants of kernels/layouts/components.h.
enum class Quantity { x, y, speed, angle, time, wavelength };
inline const Names quantityNames{"x", "y", "speed", "angle", "time", "wavelength"};

struct HistogramSettings {
  Quantity quantity = Quantity::x;
  Range range;
  std::uint32_t bins = 20;

  Fields fields();
  void check(const Keys& keys) const {
    if (range.low == range.high) keys.fail("range", "expected [low, high]");
  }
  bool operator==(const HistogramSettings&) const = default;
};

/// A shape, a surface and a motion, in a frame.
struct Component {
  std::string name{};
  glm::dvec2 position{0};
  double angle = 0;
  Shape shape{};
  Fill fill = Fill::solid;
  Copies copies{};
  Surface surface{};
  Trigger trigger = Trigger::rim;
  std::optional<HistogramSettings> histogram{};
  Motion motion{};
  std::uint32_t colour = 0;
  /// A file without a position gives its points in the world, as --set then does. Equality ignores that.
  struct Notation {
    bool inWorld = false;
    bool operator==(const Notation& /*other*/) const { return true; }
  } notation{};
  std::optional<Glide> glide{};
  bool enabled = true;
  std::optional<HitRule> onHit{};
  Tune tune{};
  std::optional<Nest> rings{};

  Fields fields();
  void check(const Keys& keys);

  /// For reports and quantities, given its place in the scene.
  [[nodiscard]] std::string nameAt(std::size_t index) const {
    return name.empty() ? fmt::format("component {}", index + 1) : name;
  }
  /// With its copies and its fill.
  [[nodiscard]] Outline outline() const;
  /// Of the frame: the position, and what the motion adds at the start.
  [[nodiscard]] glm::dvec2 origin() const;
  [[nodiscard]] glm::dvec2 toWorld(glm::dvec2 inFrame) const { return origin() + rotated(inFrame, angle); }
  [[nodiscard]] glm::dvec2 toFrame(glm::dvec2 point) const { return rotated(point - origin(), -angle); }
  /// In the world, with its copies.
  [[nodiscard]] Region bounds() const;
  /// Whether a point of the world lies in it, or on its rim.
  [[nodiscard]] bool covers(glm::dvec2 point) const;
  /// Of a solid. Any other surface has the world's.
  [[nodiscard]] BallMaterial material() const;
  /// Of a solid, or else 0.
  [[nodiscard]] double belt() const {
    const auto* solid = std::get_if<Solid>(&surface);
    return solid != nullptr ? solid->belt : 0;
  }
  /// An oscillation's amplitude, or a piston's direction.
  [[nodiscard]] glm::dvec2 axis() const;
  /// An oscillation's, in degrees, or else 0.
  [[nodiscard]] double phase() const;
  /// Turns or cycles a second.
  [[nodiscard]] double frequency() const;
  [[nodiscard]] bool moves() const { return motion.index() > 0; }
  [[nodiscard]] bool turns() const { return std::holds_alternative<Rotation>(motion); }
  [[nodiscard]] const Piston* piston() const { return std::get_if<Piston>(&motion); }
  [[nodiscard]] const Body* body() const { return std::get_if<Body>(&motion); }
  [[nodiscard]] bool givesWay() const {
    return body() != nullptr || (piston() != nullptr && !piston()->locked);
  }
  [[nodiscard]] bool isLocked() const { return piston() != nullptr && piston()->locked; }
  [[nodiscard]] const Interface* interface() const { return std::get_if<Interface>(&surface); }
  [[nodiscard]] bool actsAtCentre() const {
    return kindOf(surface).trigger.value_or(trigger) == Trigger::centre;
  }
  /// Whether it takes room from balls.
  [[nodiscard]] bool isBarrier() const { return enabled && !actsAtCentre() && !kindOf(surface).isForRays; }
  /// Whether its rule fires when a ball has got out of it. Only so can a ball pass what is no monitor.
  [[nodiscard]] bool firesOnLeaving() const {
    return onHit && (onHit->when == HitRule::When::leaves ||
                     (onHit->when == HitRule::When::passes && !std::holds_alternative<Monitor>(surface)));
  }
  [[nodiscard]] std::uint32_t bins() const { return histogram ? histogram->bins : 0; }
  bool operator==(const Component&) const = default;
};

}  // namespace balls
