#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/arrays.hpp"
#include "core/optics.hpp"
#include "core/settings.hpp"

namespace balls {

enum class Layout { automatic, lattice, random };

/// How a group's balls get their own colours.
enum class Paint {
  mixed,    ///< by id, from a palette
  rainbow,  ///< by starting place, left to right, which makes mixing visible
  layers,   ///< by starting height
  plain,
};

/// Balls of one kind. They are generated, unless `listed` names them one by one.
struct Group {
  std::uint64_t count = 0;
  bool fixed = false;            ///< keeps its count, and its share of the world, when COUNT is given
  std::optional<Region> region;  ///< the whole world if empty
  Layout layout = Layout::automatic;
  Range radius{0.5, 0.5};      ///< m, spread evenly in the logarithm
  std::optional<double> mass;  ///< kg; from `density` if empty
  double density = 1;          ///< kg/m^2
  double temperature = 0;      ///< J
  double speed = 0;            ///< m/s: a root-mean-square speed, in place of a temperature
  bool equalSpeeds = false;    ///< random directions only, in place of Maxwell's spread
  glm::dvec2 drift{0};         ///< m/s
  double swirl = 0;            ///< m/s: the peak speed of two eddies that fill the region
  Paint paint = Paint::mixed;
  std::uint32_t colour = 0;  ///< for Paint::plain
  std::vector<Ball> listed;
};

/// What gives way when the count or the packing changes.
enum class Resize { balls, world };

enum class Colouring {
  ball = layout::COLOUR_BY_BALL,
  speed = layout::COLOUR_BY_SPEED,
  force = layout::COLOUR_BY_FORCE,
  group = layout::COLOUR_BY_GROUP,
  flow = layout::COLOUR_BY_FLOW,
  vorticity = layout::COLOUR_BY_VORTICITY,
  heat = layout::COLOUR_BY_HEAT
};

inline std::vector<std::string_view> colouringNames() {
  return {"ball", "speed", "force", "group", "flow", "vorticity", "heat"};
}

/// Equal discs pack no closer than this.
inline constexpr double maxPacking = 0.9069;

struct ViewSettings {
  Colouring colouring = Colouring::ball;
  bool paused = false;  ///< at the start
  bool pauseAtCollisions = false;
  bool trails = false;
  double timeRate = 1;  ///< simulated seconds for each real one
};

struct Scene {
  std::string name;
  std::string description;
  Settings settings;
  Resize resize = Resize::balls;
  std::optional<double> packing;  ///< the balls' area over the world's
  std::vector<Group> groups;
  Apparatus apparatus;
  Optics optics;
  ViewSettings view;
  std::vector<std::filesystem::path> files;  ///< that it was read from
  std::vector<std::string> warnings{};       ///< for the user, from reading those
  std::shared_ptr<const Arrays> state;       ///< of a snapshot, to start from in place of the groups
  std::optional<Settings> changedSettings;   ///< to change to, once that state is restored

  [[nodiscard]] std::uint64_t count() const {
    std::uint64_t total = 0;
    for (const Group& group : groups) total += group.count;
    return total;
  }
};

}  // namespace balls
