#pragma once

#include <gmock/gmock.h>

#include <functional>

#include "core/random.hpp"
#include "engine/edits.hpp"
#include "engine/matter/link_edits.hpp"
#include "engine/measure/queries.hpp"
#include "engine/system.hpp"

namespace balls::test {

/// The default device, shared so that kernels are built once.
Device& device();

/// A scene, from the text of its file.
std::unique_ptr<Simulation> start(const std::string& toml);

/// The message of the Error that `action` throws, or "no error".
std::string errorOf(const std::function<void()>& action);

/// Overlaps by brute force in double precision, as an oracle.
Overlaps bruteForceOverlaps(const Settings& settings, const std::vector<Ball>& balls, double margin = 0);

/// Balls at random places, overlapping freely, with up to three very different sizes, in any kind of box.
std::pair<Settings, std::vector<Ball>> randomCrowd(std::uint64_t seed);

/// Gives the balls ids from 0.
std::vector<Ball> numbered(std::vector<Ball> balls);

}  // namespace balls::test
