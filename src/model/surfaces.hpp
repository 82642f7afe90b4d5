// What components do to the particles that meet them. The kernels' dispatch is generated from these.
#pragma once

#include <numbers>

#include "model/shapes.hpp"

namespace balls {

enum class Trigger { rim, centre };

struct SurfaceKind {
  std::string_view name;
  std::string_view help;
  std::string_view kernel;  ///< "thermal" is scatterThermal in kernels/scattering/thermal.cl
  std::uint32_t colour;
  bool counts = false;               ///< it may detect, and so have a histogram
  bool removes = false;              ///< balls
  bool supplies = false;             ///< energy, in a way that the choice of the step cannot foresee
  bool isForRays = false;            ///< and no ball meets it
  std::optional<Trigger> trigger{};  ///< if the scene cannot choose
  bool mayPass = false;              ///< a particle may go on through it
};

/// What the kernel finds in hit->parameters.
using Parameters = std::vector<double>;

struct Solid {
  static constexpr SurfaceKind kind{"solid", "Bounces, and carries piles", "solid", 0x9AA6CC};
  std::optional<double> restitution;
  std::optional<double> friction;
  std::optional<double> staticFriction{};
  double belt = 0;  ///< m/s: clockwise round the shape

  Fields fields();
  [[nodiscard]] static Parameters parameters() { return {}; }
  bool operator==(const Solid&) const = default;
};

struct Outcomes {
  static constexpr SurfaceKind kind{
      "surface", "One of four outcomes, whose chances add up to 1", "surface", 0xD98CB3, true, true};
  double mirror = 0, diffuse = 0, absorb = 0, detect = 0;

  Fields fields();
  void check(const Keys& keys) const;
  [[nodiscard]] Parameters parameters() const { return {mirror, diffuse, absorb, detect}; }
  bool operator==(const Outcomes&) const = default;
};

struct Drain {
  static constexpr SurfaceKind kind{"drain", "Removes and counts", "surface", 0xD98CB3, true, true};

  static Fields fields() { return {}; }
  [[nodiscard]] static Parameters parameters() { return Outcomes{.detect = 1}.parameters(); }
  bool operator==(const Drain&) const = default;
};

struct Absorber : Drain {
  static constexpr SurfaceKind kind{"absorber", "Removes", "surface", 0xD98CB3, true, true};

  [[nodiscard]] static Parameters parameters() { return Outcomes{.absorb = 1}.parameters(); }
};

struct Thermal {
  static constexpr SurfaceKind kind{"thermal", "Re-emits as from a gas", "thermal", 0xFF9254};
  double temperature = 0;

  Fields fields() {
    return {Field("temperature", &temperature, "kT; in kelvin for a neutron", "J", amountRange).required()};
  }
  [[nodiscard]] Parameters parameters() const { return {temperature}; }
  bool operator==(const Thermal&) const = default;
};

struct Monitor {
  static constexpr SurfaceKind kind{.name = "monitor",
                                    .help = "Lets through, and counts each pass once",
                                    .kernel = "monitor",
                                    .colour = 0x4FD8B0,
                                    .counts = true,
                                    .trigger = Trigger::centre};
  enum class Side { back, both, front } side = Side::both;

  Fields fields();
  [[nodiscard]] Parameters parameters() const { return {static_cast<int>(side) - 1.0}; }
  bool operator==(const Monitor&) const = default;
};

constexpr SurfaceKind passable(SurfaceKind kind) {
  kind.mayPass = true;
  return kind;
}

constexpr SurfaceKind forRays(SurfaceKind kind, Trigger trigger) {
  kind.isForRays = true;
  kind.trigger = trigger;
  return kind;
}

/// The edge of a material. Component has its key, which selects this surface by itself.
struct Interface {
  static constexpr SurfaceKind kind =
      forRays({"boundary", "Refracts light; a material implies it", "fresnel", 0x7FB8FF}, Trigger::centre);
  std::string material;

  static Fields fields() { return {}; }
  [[nodiscard]] static Parameters parameters() { return {}; }
  bool operator==(const Interface&) const = default;
};

struct Supermirror {
  static constexpr SurfaceKind kind =
      forRays({"supermirror", "A mirror for neutrons", "supermirror", 0xD5DCF0}, Trigger::rim);
  double reflectivity = 0.99, criticalQ = 0.0219, slope = 6.07, m = 2, cutoffWidth = 0.003;

  Fields fields();
  [[nodiscard]] Parameters parameters() const { return {reflectivity, criticalQ, slope, m, cutoffWidth}; }
  bool operator==(const Supermirror&) const = default;
};

struct Chopper {
  static constexpr SurfaceKind kind = passable(forRays(
      {"chopper", "Absorbs rays, except for part of each period", "chopper", 0xFFCB47}, Trigger::centre));
  double frequency = 0, open = 0, delay = 0;

  Fields fields();
  [[nodiscard]] Parameters parameters() const { return {frequency, open, delay}; }
  bool operator==(const Chopper&) const = default;
};

struct DiscChopper {
  static constexpr SurfaceKind kind = passable(forRays(
      {"disc-chopper", "A turning disc with slits, seen edge on", "disc", 0xFFCB47}, Trigger::centre));
  double radius = 0, slitWidth = 0;
  std::uint32_t slits = 1;
  double frequency = 0, delay = 0, jitter = 0;

  Fields fields();
  [[nodiscard]] Parameters parameters() const {
    const double halfSlit = std::atan2(slitWidth, radius) / (4 * std::numbers::pi);
    return {radius, halfSlit, static_cast<double>(slits), frequency, delay, jitter / 360};
  }
  bool operator==(const DiscChopper&) const = default;
};

struct Powder {
  static constexpr SurfaceKind kind = passable(
      forRays({"powder", "Turns neutrons by twice Bragg's angle, once", "powder", 0xE8B07A}, Trigger::rim));
  double chance = 1;
  std::vector<double> spacings;

  Fields fields();
  void check(const Keys& keys) const;
  [[nodiscard]] Parameters parameters() const {
    Parameters all{chance, static_cast<double>(spacings.size())};
    all.insert(all.end(), spacings.begin(), spacings.end());
    return all;
  }
  bool operator==(const Powder&) const = default;
};

struct UserSurface {
  static constexpr SurfaceKind kind =
      passable({"FILE.cl", "Your own scattering kernel", "", 0xC9A0FF, true, true, true});
  UserKernel kernel;
  Parameters values;

  Fields fields();
  void check(const Keys& keys) { kernel.load(keys, "scattering", {"scatter"}); }
  [[nodiscard]] Parameters parameters() const { return values; }
  bool operator==(const UserSurface&) const = default;
};

/// The first three are the SCATTERING_ constants of kernels/layouts/components.h, and the user's comes last.
using Surface = std::variant<Solid, Monitor, Interface, Outcomes, Drain, Absorber, Thermal, Supermirror,
                             Chopper, Powder, DiscChopper, UserSurface>;

/// One of each of its types, in order.
template <typename Variant>
std::vector<Variant> oneOfEach() {
  return []<typename... Types>(std::variant<Types...>*) {
    return std::vector<Variant>{Types{}...};
  }(static_cast<Variant*>(nullptr));
}

template <typename Variant>
const auto& kindOf(const Variant& variant) {
  return *std::visit([](const auto& held) { return &held.kind; }, variant);
}

}  // namespace balls
