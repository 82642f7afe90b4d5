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
  std::vector<std::uint32_t> firstIds;  ///< of the balls of each group that is made from a recipe
  std::uint32_t idsAtStart = 0;
  Script script{scene.timeline};
  std::optional<Performance> performance{};  ///< if one is being recorded
};

/// For starting again: `next` has the groups of the design, and its links get the ids that their balls will
/// then have. Those to balls that came later are dropped.
Scene withStartingIds(const Design& design, Scene next);

/// Whether two scenes run alike, and so differ only in what is shown.
bool runAlike(const Scene& a, const Scene& b);
/// The instruments, the plots and the texts.
void copyAnnotations(const Scene& from, Scene& to);
/// Whether any group would make other balls.
bool groupsDiffer(const Scene& before, const Scene& after);
/// The indices of those that would give a liquid in place of balls, or the other way round.
std::vector<std::size_t> emittersOfOtherKind(const Scene& before, const Scene& after);
/// Whether a liquid would start around other components.
bool basinsDiffer(const Scene& before, const Scene& after);
/// Throws Error unless it could be saved and opened again.
void validate(const Scene& scene);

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
/// Without the other items.
Scene without(Scene scene, Items items);

/// For a scene that names none: what suits it.
std::vector<PlotSettings> usualPlots(const Scene& scene);

/// For a file that carries on from here: with what is left of the timeline, whose times count from `origin`.
Scene resumable(const Design& design, const ViewScript& view, const Simulation& simulation, double origin);

/// A scene that starts where the simulation is now, and carries on as it would.
Scene presentScene(Scene scene, Simulation& simulation);

}  // namespace balls
