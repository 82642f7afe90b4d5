// The parts and the keys that rules name. A rule's `set` is treated as the one entry of a timeline.
#pragma once

#include "io/scene_file.hpp"

namespace balls {

/// Throws Error for the first rule that could not fire. Afterwards no rule needs a file.
void settleRules(Scene& scene, const FileReader& readFile);
/// Only the first of those.
void requireSoundRules(const Scene& scene);
/// Gives each value that a rule sets what `rescale` would make of it.
void rescaleRules(Scene& scene, const std::function<void(Scene&)>& rescale);

}  // namespace balls
