#pragma once

#include <cstdint>

#include "compute/device_list.hpp"

namespace balls {

/// How one kernel is built, where that differs from the rest.
struct BuildHints {
  std::uint32_t registers = 0;  ///< of a work-item, for NVIDIA's compiler. 0 leaves the choice to it
  bool dividesQuickly = false;  ///< gives up the exact rounding of quotients and roots
};

/// Every choice that differs between a CPU and a GPU. device_tuning.cpp says where each value came from.
struct DeviceTuning {
  std::uint32_t groupSize = 1;
  std::uint32_t wideGroupSize = 1;       ///< for colouring a tile, which is bound by latency
  std::uint32_t mechanismGroupSize = 1;  ///< one group takes all bodies and joints
  std::uint32_t concurrentGroups =
      1;                            ///< that surely run at once, and so can wait for each other. A power of 2
  bool heedsKernelLimits = true;    ///< makes a kernel's groups no larger than the driver says it can take
  std::uint32_t itemsPerGroup = 1;  ///< of small jobs
  std::uint32_t groupsPerUnit = 1;  ///< of jobs that each take a whole group
  /// Of a kernel that gathers a few balls with much work, and has registers for it all. 0 for no gathering.
  std::uint32_t gatheringGroupsPerUnit = 0;
  BuildHints gatheringBuild{};  ///< as many registers as lets those groups all run at once
  BuildHints roundsBuild{};     ///< of the kernel that finishes a gas's impacts

  std::uint32_t searchRounds = 1;  ///< the most balls that a work-item of a gas's search takes at a time
  double gasBinBalls = 0;          ///< in a bin, on average
  double gasBinAspect = 0;         ///< height over width
  double gasSortDisplacement = 0;  ///< in diameters: how far the faster balls go between two sorts
  double gasTileBalls = 0;         ///< in a tile, on average; half as many again in a gas of millions
  double pileTileBalls = 0;        ///< in a tile that is packed full
  double singleTileBalls = 0;      ///< up to this many, one tile takes the world, and a step has one cell
  std::uint32_t tileMembers = 0;   ///< the most that local memory holds; a power of two
  std::uint32_t tilePairs = 0;     ///< the most that can be coloured
  double listLife = 0;             ///< the steps that a kept list should last
  double latencyBoundBalls = 0;    ///< with fewer, a longer list costs next to nothing
  double sparsestShare = 0;  ///< in square diameters: a world with more for each ball has its grid folded

  std::uint32_t directBalls = 0;  ///< up to this many pull each other pair by pair, and more through a tree
  std::uint32_t pulledPerGroup = 1;  ///< balls in a work-group that sums their pulls
  std::uint32_t sortDigitBits =
      1;  ///< of one pass of a radix sort. Each work-item has a local count for each digit
  std::uint32_t sortStretch = 1;  ///< the values that a work-item takes there

  double frameSeconds = 0;       ///< of a simulation that needs all it can get
  double slowFrameSeconds = 0;   ///< likewise, where drawing takes most of that
  float gatheredRadius = 0;      ///< pixels: balls no larger may be summed into a picture
  double gatheredDensity = 0;    ///< balls to a pixel, above which they are
  std::uint64_t shownBalls = 0;  ///< about as many of a gas as move smoothly in the window
  float sliderBalls = 0;         ///< the top of the panel's slider
  std::uint64_t historyBytes =
      0;                       ///< for the scrubber, and as much for undo; at most an eighth of the memory
  std::uint32_t liveRays = 0;  ///< traced for the window
  std::uint32_t drawnPaths = 0;
  std::uint32_t rayChunk = 0;
  double rayTestsPerUnit = 0;   ///< of a ray against a piece, in one launch
  std::uint32_t rayShards = 0;  ///< copies of a monitor's counters
};

DeviceTuning tuningFor(const DeviceInfo& device);

}  // namespace balls
