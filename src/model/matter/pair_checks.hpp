// Finds what is wrong with a scene's pairs, or has no effect.
#pragma once

#include <span>

#include "model/apparatus.hpp"
#include "model/settings.hpp"

namespace balls {

/// For each pair, whether all that it names have a potential in place of a hard core, or pass through each
/// other.
std::vector<bool> pairsThatNeverTouch(const Matter& matter, const Apparatus& apparatus);

/// Where a pair has a `sigma` or a potential that can have no effect, and why.
std::vector<std::pair<Origin, std::string>> idlePotentials(const Matter& matter, const Apparatus& apparatus);

/// Throws Error if a pair has an unknown name, a ball could feel two images of another, or there are too many
/// materials.
void validateMatter(const Settings& settings, const Matter& matter, const Apparatus& apparatus,
                    std::span<const float> census);

}  // namespace balls
