#include "compute/device_tuning.hpp"

#include <algorithm>
#include <bit>

#include "kernels/layout.h"

namespace balls {
namespace {

// The engine's values are the best of sweeps with `balls bench` on an NVIDIA H100; docs/performance.md has
// the cases. The window's keep a frame within 1/60 s on that card.
DeviceTuning gpuTuning(std::uint32_t largestGroup) {
  return {.groupSize = std::min(128U, largestGroup),
          .wideGroupSize = std::min(512U, largestGroup),
          .itemsPerGroup = std::min(128U, largestGroup),
          .groupsPerUnit = 32U,
          .gatheringGroupsPerUnit = 3U,
          .searchRounds = 6U,
          .gasBinBalls = 1.5,
          .gasBinAspect = 3,
          .gasSortStray = 1.3,
          .gasTileBalls = 480,   // a pair for every other work-item; fuller tiles need more rounds
          .pileTileBalls = 230,  // a colour then has a pair for nearly each work-item
          .singleTileBalls = 300,
          .tileMembers = 512,  // 24 KiB, within the 32 KiB that OpenCL guarantees
          .tilePairs = 1536,
          .listLife = 28,
          .latencyBoundBalls = 5000,
          .sparsestShare = 256,
          .frameSeconds = 1.0 / 60,
          .slowFrameSeconds = 1.0 / 60,
          .gatheredRadius = POINT_RADIUS,
          .gatheredDensity = 0.05,
          .sliderBalls = 4e6F,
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
          .gasSortStray = 2.2,  // the search goes by vectors, and the sort ball by ball
          .gasTileBalls = 500,
          .pileTileBalls = 500,     // its members then fit in the first-level cache
          .singleTileBalls = 1500,  // waking the other threads costs as much
          .tileMembers = 2048,
          .tilePairs = 8192,
          .listLife = 12,
          .sparsestShare = 4096,  // folding parts the neighbours that share a vector
          .frameSeconds = 1.0 / 30,
          .slowFrameSeconds = 1.0 / 20,
          .gatheredRadius = 3,  // a fan is so slow to draw that balls a few pixels wide are gathered too
          .gatheredDensity = 0.008,
          .sliderBalls = 1e5F,
          .historyBytes = 512ULL << 20,
          .liveRays = 40'000,
          .drawnPaths = 1500,
          .rayChunk = 1U << 16,
          .rayTestsPerUnit = 1e6,  // so that Ctrl+C is heeded
          .rayShards = 64};
}

}  // namespace

DeviceTuning tuningFor(const DeviceInfo& device) {
  if (!device.isGpu) return cpuTuning();

  DeviceTuning tuning =
      gpuTuning(static_cast<std::uint32_t>(std::bit_floor(std::min<std::size_t>(device.largestGroup, 1024))));
  if (device.extensions.find("cl_nv_compiler_options") != std::string::npos)
    tuning.gatheringOptions = "-cl-nv-maxrregcount=168";
  return tuning;
}

}  // namespace balls
