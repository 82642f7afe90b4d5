#pragma once

#include <array>
#include <cstdint>

#include "engine/archive.hpp"
#include "layouts/status.h"

namespace balls {

/// What the kernels have counted in an epoch so far: a layout::EpochStatus, added up.
struct EpochReport {
  std::uint64_t hits = 0;
  std::uint64_t wallHits = 0;
  std::uint64_t held = 0;
  std::uint64_t late = 0;
  std::uint64_t chained = 0;
  std::uint64_t crowded = 0;
  std::int64_t virial = 0;                                    ///< in the units of layout::Step::virialScale
  std::array<std::int64_t, layout::WALL_COUNT + 1> pushes{};  ///< likewise of impulseScale
  std::array<std::int64_t, layout::WALL_COUNT> drags{};       ///< likewise
  float worst = 0;
  bool isSquashed = false;  ///< see DEEPEST_IN_SURFACE. That ends the epoch, so it is never saved
  std::uint32_t maxPairs = 0;
  std::uint32_t maxMembers = 0;
  std::uint32_t maxLogged = 0;

  [[nodiscard]] EpochReport plus(const layout::EpochStatus& status) const;
  void transfer(const Archive& archive);
};

}  // namespace balls
