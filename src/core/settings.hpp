#pragma once

#include <cstdint>
#include <glm/vec2.hpp>
#include <span>
#include <string>
#include <string_view>

namespace balls {

enum class Boundary { walls, periodic, periodicX, periodicY };
enum class Partition { automatic, pairs, grid };

/// The world and its laws. settingTable() gives the units and ranges.
struct Settings {
  glm::dvec2 size{16, 9};
  Boundary boundary = Boundary::walls;
  double gravity = 0;
  double restitution = 1;
  double friction = 0;
  double rollingResistance = 0;
  double dt = 0;  ///< 0 lets the simulation choose
  std::uint64_t seed = 1;
  Partition partition = Partition::automatic;

  /// Axis 0 is x and 1 is y.
  [[nodiscard]] bool isPeriodic(int axis) const {
    return boundary == Boundary::periodic ||
           boundary == (axis == 0 ? Boundary::periodicX : Boundary::periodicY);
  }
  /// The same offset, by the shortest way round any periodic axis.
  [[nodiscard]] glm::dvec2 shortestWay(glm::dvec2 offset) const;
  [[nodiscard]] double area() const { return size.x * size.y; }
  bool operator==(const Settings&) const = default;
};

/// One setting, as the flag --NAME and the key NAME in a scene's [world] table.
struct SettingSpec {
  std::string_view name;
  std::string_view placeholder;
  std::string_view help;
  /// Throws Error for a bad value.
  void (*assign)(Settings& settings, std::string_view text);
  /// What assign() turns back into the same value.
  std::string (*text)(const Settings& settings);
};

std::span<const SettingSpec> settingTable();

}  // namespace balls
