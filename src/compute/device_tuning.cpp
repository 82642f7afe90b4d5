#include "compute/device_tuning.hpp"

#include <algorithm>
#include <bit>
#include "layouts/view.h"

namespace balls {
namespace {

// The engine's values are the best of sweeps with `balls bench` on an NVIDIA H100; docs/performance.md has
// the cases. The window's keep a frame within 1/60 s on that card.
DeviceTuning gpuTuning(std::uint32_t largestGroup) {
  return {.groupSize = std::min(128U, largestGroup),
          .wideGroupSize = std::min(512U, largestGroup),
          .mechanismGroupSize = std::min(256U, largestGroup),
          .itemsPerGroup = std::min(128U, largestGroup),
          .groupsPerUnit = 32U,
          .gatheringGroupsPerUnit = 3U,
          .searchRounds = 3U,
          .gasBinBalls = 1.5,
          .gasBinAspect = 3,
          .gasSortDisplacement = 1.3,
          .gasTileBalls = 480,   // a pair for every other work-item; fuller tiles need more rounds
          .pileTileBalls = 230,  // a colour then has a pair for nearly each work-item
          .singleTileBalls = 300,
          .tileMembers = 512,  // within the 32 KiB that OpenCL guarantees
          .tilePairs = 1536,
          .listLife = 28,
          .latencyBoundBalls = 5000,
          .sparsestShare = 256,
          .pulledPerGroup = std::min(128U, largestGroup),
          .sortDigitBits = 5,
          .sortStretch = 16,
          .frameSeconds = 1.0 / 60,
          .slowFrameSeconds = 1.0 / 60,
          .gatheredRadius = POINT_RADIUS,
          .gatheredDensity = 0.05,
          .historyBytes = 8ULL << 30,
          .liveRays = 1'000'000,
          .drawnPaths = 30'000,
          .rayChunk = 1U << 22,
          .rayTestsPerUnit = 1e7,  // far within a display's watchdog, which allows 2 s
          .rayShards = 1024};
}

// Likewise on two cores with PoCL and llvmpipe. A group is one work-item, with a long run of its own.
DeviceTuning cpuTuning() {
  return {.itemsPerGroup = 512,  // a thread needs a long run to pay for being woken
          .groupsPerUnit = 4,
          .searchRounds = 128,
          .gasBinBalls = 1.5,
          .gasBinAspect = 5,
          .gasSortDisplacement = 1.6,  // the search goes by vectors, and the sort ball by ball
          .gasTileBalls = 1500,        // fewer impacts then lie at a tile's edge
          .pileTileBalls = 700,        // few of its members then belong to another
          .singleTileBalls = 1500,     // waking the other threads costs as much
          .tileMembers = 2048,
          .tilePairs = 8192,
          .listLife = 12,
          .sparsestShare = 4096,  // folding parts the neighbours that share a vector
          .directBalls = 800,
          .pulledPerGroup = 128,
          .sortDigitBits = 11,
          .sortStretch = 1U << 15,
          .frameSeconds = 1.0 / 30,
          .slowFrameSeconds = 1.0 / 20,
          .gatheredRadius = 3,  // a fan is so slow to draw that balls a few pixels wide are gathered too
          .gatheredDensity = 0.008,
          .historyBytes = 512ULL << 20,
          .liveRays = 40'000,
          .drawnPaths = 1500,
          .rayChunk = 1U << 16,
          .rayTestsPerUnit = 1e6,  // so that Ctrl+C is heeded
          .rayShards = 64};
}

// The largest of a tile's Members, its Palette and its Rounds, in the kernels, with a little for what is
// beside them.
std::uint64_t localBytesFor(const DeviceTuning& tuning) {
  return std::max({48 * tuning.tileMembers, 20 * tuning.tileMembers + 10 * tuning.tilePairs,
                   8 * tuning.tileMembers + 48 * std::max(tuning.groupSize, 64U)}) +
         1024;
}

void fitLocalMemory(DeviceTuning& tuning, std::uint64_t localBytes) {
  constexpr std::uint32_t fewestMembers = 64;
  while (localBytesFor(tuning) > localBytes && tuning.tileMembers > fewestMembers) {
    tuning.tileMembers /= 2;
    tuning.tilePairs /= 2;
    // As on a GPU, which leaves room for a tile that is fuller than most.
    tuning.pileTileBalls = std::min(tuning.pileTileBalls, 0.45 * tuning.tileMembers);
    tuning.singleTileBalls /= 2;
  }
  while ((std::uint64_t{4} * tuning.groupSize << tuning.sortDigitBits) > localBytes / 2 &&
         tuning.sortDigitBits > 2)
    --tuning.sortDigitBits;
}

// OpenCL does not tell a device's speed. That of a large gas goes with the memory's, and a card with more
// memory has faster memory; one that uses the host's is little faster than the CPU. Vendors count compute
// units differently, so those only hold back a small card with much memory. An H100 comes out at 13 million.
std::uint64_t shownBallsOn(const DeviceInfo& device) {
  constexpr std::uint64_t onCpu = 100'000, onIntegratedGpu = 250'000, perUnit = 100'000, bytesForEach = 4096;
  const std::uint64_t byKind = !device.isGpu           ? onCpu
                               : device.usesHostMemory ? onIntegratedGpu
                                                       : perUnit * device.computeUnits;
  return std::max(onCpu, std::min(byKind, device.memoryBytes / bytesForEach));
}

}  // namespace

DeviceTuning tuningFor(const DeviceInfo& device) {
  const auto largestGroup =
      static_cast<std::uint32_t>(std::bit_floor(std::min<std::size_t>(device.largestGroup, 1024)));
  DeviceTuning tuning = device.isGpu ? gpuTuning(largestGroup) : cpuTuning();
  fitLocalMemory(tuning, device.localBytes);
  // A GPU's direct sum is as quick as the tree for as long as each ball has a lane to itself.
  if (device.isGpu) tuning.directBalls = std::clamp<std::uint32_t>(128 * device.computeUnits, 256, 4096);
  tuning.shownBalls = shownBallsOn(device);
  tuning.sliderBalls = std::min(4e6F, static_cast<float>(tuning.shownBalls));
  if (device.extensions.find("cl_nv_compiler_options") != std::string::npos) {
    tuning.gatheringBuild = {.registers = 168, .dividesQuickly = true};
    tuning.roundsBuild = {.registers = 80};  // with fewer it spills, and with more too few tiles run at once
    tuning.concurrentGroups = std::bit_floor(std::max(device.computeUnits, 1U));
    tuning.heedsKernelLimits = false;  // it says 256 of every kernel
  }
  return tuning;
}

}  // namespace balls
