// Compares and changes scenes, with no simulation.
#pragma once

#include "session/command.hpp"

namespace balls {

/// Whether two scenes run alike, and so differ only in what is shown.
bool runAlike(const Scene& a, const Scene& b);
/// The instruments, the plots and the texts.
void copyAnnotations(const Scene& from, Scene& to);
/// Whether this group of `after` is new, or would make other balls than it did.
bool makesOtherBalls(const Scene& before, const Scene& after, std::size_t index);
/// Whether any group would make other balls.
bool groupsDiffer(const Scene& before, const Scene& after);
/// The indices of those that would give a liquid in place of balls, or the other way round.
std::vector<std::size_t> emittersOfOtherKind(const Scene& before, const Scene& after);
/// Whether a liquid would start around other components.
bool basinsDiffer(const Scene& before, const Scene& after);
/// Likewise for any group whose balls are put where there is room.
bool placesDiffer(const Scene& before, const Scene& after);

/// Throws Error unless it could be saved and opened again.
void validate(const Scene& scene);
/// Without those of the items that are not balls or groups.
Scene without(Scene scene, Items items);
/// Keeps its count, and the size, mass and charge of its first ball.
void forgetList(Group& group);

/// For a scene that names none: what suits it.
std::vector<PlotSettings> usualPlots(const Scene& scene);

}  // namespace balls
