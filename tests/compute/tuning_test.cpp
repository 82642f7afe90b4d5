#include "compute/device_tuning.hpp"
#include "fixture.hpp"

namespace balls::test {

TEST(Tuning, OnlyALargeCardIsShownTenMillionBalls) {
  const auto shownOn = [](bool isIntegrated, unsigned units, std::uint64_t gibibytes) {
    return tuningFor({.isGpu = true,
                      .usesHostMemory = isIntegrated,
                      .largestGroup = 256,
                      .computeUnits = units,
                      .memoryBytes = gibibytes << 30,
                      .localBytes = 32768})
        .shownBalls;
  };
  EXPECT_GE(shownOn(false, 132, 80), 10'000'000U);
  EXPECT_LT(shownOn(false, 16, 4), 2'000'000U);
  EXPECT_LT(shownOn(false, 128, 6), 2'000'000U);  // Intel counts eight lanes as a unit
  EXPECT_LT(shownOn(true, 96, 64), 500'000U);
}

}  // namespace balls::test
