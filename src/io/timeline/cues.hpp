// What the entries of a timeline do to a scene, apart from any simulation.
#pragma once

#include "io/scene_file.hpp"

namespace balls {

/// The key of a part's list, and its index there.
using PartPlace = std::pair<std::string, std::size_t>;

/// With its `add` and its `set`.
Scene withAdditions(Scene scene, const Cue& cue);

/// The parts that its `remove` names, the last first. A ball's list is "ball".
std::vector<PartPlace> removedBy(Scene& scene, const Cue& cue);

/// With all three, and without the pairs and links of what has gone.
Scene afterCue(Scene scene, const Cue& cue);

/// Plays the timeline on a copy of the scene, and throws Error for the first entry that could not be made.
/// Afterwards no entry needs a file, and all give points in their component's frame.
void settleEntries(Scene& scene, const FileReader& readFile);
/// That, and the same for the rules.
void settleTimeline(Scene& scene, const FileReader& readFile);
void settleTimeline(Scene& scene);

/// Gives each value of the timeline what `rescale` would make of it, in the scene as it then stands.
void rescaleEntries(Scene& scene, const std::function<void(Scene&)>& rescale);
/// That, and the same for the rules.
void rescaleTimeline(Scene& scene, const std::function<void(Scene&)>& rescale);

}  // namespace balls
