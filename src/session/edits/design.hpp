// Keeps a scene and its running simulation in step as either is edited. A change that is refused throws
// Error.
#pragma once

#include "session/command.hpp"
#include "session/performance.hpp"
#include "timeline/script.hpp"

namespace balls {

/// A scene, and how its running balls stand to it.
struct Design {
  /// As the scene stands once a simulation has started from it.
  explicit Design(Scene started);

  [[nodiscard]] bool describesBalls() const { return hasRecipe && !isTouched; }

  Scene scene;
  bool hasRecipe = true;   ///< the scene can make its balls again: they came from no snapshot or long list
  bool isTouched = false;  ///< balls have been added, removed or changed in ways that it does not describe
  /// What has changed the run since it started from the scene: edits of that alone, or also play, such as a
  /// throw.
  enum class Edits { none, building, play } edits = Edits::none;
  std::vector<std::uint32_t> firstIds;  ///< of the balls of each group that is made from a recipe
  std::uint32_t idsAtStart = 0;
  Script script{scene.timeline};
  std::optional<Performance> performance{};  ///< if one is being recorded
};

/// For starting again: `next` has the groups of the design, and its links get the ids that their balls will
/// then have. Those to balls that came later are dropped.
Scene withStartingIds(const Design& design, Scene next);

/// The links wait for followMatter(), which must come once any balls have been added. Returns the names of
/// the groups whose balls have been made anew.
std::vector<std::string> revise(Design& design, Simulation& simulation, Scene next);
/// Gives the simulation the scene's kinds, pairs and links.
void followMatter(const Design& design, Simulation& simulation, std::span<const std::string> remade = {});
void changeBalls(Design& design, Simulation& simulation, std::span<const BallChange> changes);
/// The scene's links may name them, from FIRST_OBSTACLE_ID up.
void addBalls(Design& design, Simulation& simulation, std::vector<Ball> balls);
/// Has the scene start a ball as it has just been put, if the scene lists it.
void placeListedBall(Scene& scene, const Place& place);
/// Those of the items that are balls or groups.
void removeBalls(Design& design, Simulation& simulation, Items items);

}  // namespace balls
