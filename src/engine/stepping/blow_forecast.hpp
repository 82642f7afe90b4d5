// A blow on a resting ball is a run of impacts with no time between them, and a step takes one at each
// contact. Among few balls there is time to see such a blow coming, and to take it in very short steps.
#pragma once

#include <span>
#include <vector>

#include "model/ball.hpp"
#include "model/settings.hpp"

namespace balls {

inline constexpr std::uint32_t mostBallsForecast = 128;

/// In s: the longest step whose epoch either ends before the next blow, or resolves it. Infinite if none is
/// coming. `loaded` tells for each ball whether it has a support.
double longestStepForBlows(const Settings& settings, std::span<const Ball> balls,
                           const std::vector<bool>& loaded);

}  // namespace balls
