// The changes that a simulation takes between two steps, and queries about single balls.
#pragma once

#include "engine/simulation.hpp"

namespace balls {

/// A change to the balls whose centres lie in a circle.
struct Brush {
  glm::dvec2 centre{0};
  double radius = 0;
  double pull = 0;    ///< m/s added towards the centre
  double scale = 1;   ///< of their velocities
  double jiggle = 0;  ///< m/s added in a random direction
  bool erase = false;
};

/// Up to `count` of an emitter's balls at once, where there is room.
struct Pour {
  Emitter emitter;
  std::uint64_t count = 0;
};

/// Sets one ball going, from where it is unless there is a position.
struct Place {
  std::uint32_t id = 0;
  std::optional<glm::dvec2> position;
  glm::dvec2 velocity{0};
};

void applyEdit(Simulation& simulation, const Brush& brush);
void applyEdit(Simulation& simulation, Pour pour);
void applyEdit(Simulation& simulation, const Place& place);

/// Anything but the size and the boundary can change. Each of these three does nothing if nothing differs.
void setSettings(Simulation& simulation, const Settings& settings);
/// See Components::inherit() for those that keep their motion and their counts.
void setComponents(Simulation& simulation, const std::vector<Component>& components);
void setEmitters(Simulation& simulation, const std::vector<Emitter>& emitters);

/// Gives the balls new ids.
void addBalls(Simulation& simulation, std::vector<Ball> balls);
/// Replaces all balls, and keeps the clock and the averages.
void replaceBalls(Simulation& simulation, std::span<const Ball> balls);
void removeFromId(Simulation& simulation, std::uint32_t firstId);

std::optional<Ball> findBall(const System& system, std::uint32_t id);
/// The nearest whose rim is `within` so many metres.
std::optional<Ball> ballNear(const System& system, glm::dvec2 point, double within);

}  // namespace balls
