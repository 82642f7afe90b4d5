// The changes that a simulation takes between two steps.
#pragma once

#include "engine/simulation.hpp"
#include "model/film/gestures.hpp"

namespace balls {

/// Has components pushed through the balls, each towards a point for its origin. None lets all go.
struct Hold {
  std::vector<std::pair<std::size_t, glm::dvec2>> targets{};
  double pace = 0;  ///< m/s
};

void applyEdit(Simulation& simulation, const Hold& hold);
void applyEdit(Simulation& simulation, const Brush& brush);
void applyEdit(Simulation& simulation, Pour pour);
void applyEdit(Simulation& simulation, const Place& place);

/// Anything but the size and the boundary can change. Each of these four does nothing if nothing differs,
/// and leaves the motion alone if only colours do.
void setSettings(Simulation& simulation, const Settings& settings);
/// Those two, for which all the balls are read and written. Between walls that close in, they draw together
/// in proportion.
void setEdges(Simulation& simulation, glm::dvec2 size, Boundary boundary);
/// See Components::inherit() for those that keep their motion and their counts.
void setComponents(Simulation& simulation, const std::vector<Component>& components);
void setEmitters(Simulation& simulation, const std::vector<Emitter>& emitters);
void setJoints(Simulation& simulation, const std::vector<Joint>& joints);
void setFields(Simulation& simulation, const std::vector<ForceField>& fields);
void setTrend(Simulation& simulation, const Trend& trend);
/// Throws Error, even if nothing differs, as validateMatter() does.
void setMatter(Simulation& simulation, const Matter& matter);

/// Gives the balls new ids.
void addBalls(Simulation& simulation, std::vector<Ball> balls, bool keepsGroups = false);
/// Each takes the place of the one with its id, if that is still there.
void changeBalls(Simulation& simulation, std::span<const Ball> balls);
void removeBalls(Simulation& simulation, std::vector<std::uint32_t> ids);
/// Removes its balls. If it `goes` too, the later groups move down.
void emptyGroup(Simulation& simulation, std::size_t group, bool goes);
/// Replaces all balls, and keeps the clock and the averages.
void replaceBalls(Simulation& simulation, std::span<const Ball> balls);
/// `balls` are all of them, in order of id. They differ only in colour, and no bit of the motion changes.
void paintBalls(Simulation& simulation, std::span<const Ball> balls);
/// Likewise all of them. One that is moved by less than half the world goes on counting its images, and any
/// other gets the image that its new position lies in.
void rewriteBalls(Simulation& simulation, std::span<const Ball> balls);
/// One for each ball, in order of id.
void setVelocities(Simulation& simulation, std::span<const glm::vec2> velocities);
void removeFromId(Simulation& simulation, std::uint32_t firstId);

}  // namespace balls
