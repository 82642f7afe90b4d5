// The choice of the sizes of bins and tiles.
#pragma once

#include "compute/device_tuning.hpp"
#include "engine/broadphase/partition.hpp"

namespace balls {

/// `keepsLists` is for the contact law.
GridPlan planGrid(const Settings& settings, const SizeStatistics& sizes, std::uint32_t count, bool keepsLists,
                  const DeviceTuning& tuning);

/// Whether a plan that was read from a file keeps to the limits that planGrid() does, with room to spare.
bool isAffordable(const GridPlan& plan, const Settings& settings, std::uint32_t count);

/// Resizes the tiles of kept lists, from the most pairs and members that one had. Any change reorders the
/// contacts and stirs a resting pile a little, so it is made only when they are far too full or too empty.
GridPlan withFittingTiles(GridPlan plan, const Settings& settings, std::uint32_t mostPairs,
                          std::uint32_t mostMembers, const DeviceTuning& tuning);

}  // namespace balls
