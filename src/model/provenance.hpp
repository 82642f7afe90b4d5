#pragma once

#include <fmt/format.h>

#include <cstdint>
#include <string>

#include "core/printable.hpp"

namespace balls {

inline constexpr std::string_view programVersion = BALLS_VERSION;

/// What an output came from. With the version, it is what a second run needs to give the same bits.
struct Provenance {
  std::string scene{};
  std::uint64_t seed = 0;
  std::string device{};

  [[nodiscard]] std::string sentence() const {
    return onOneLine(
        fmt::format("Made by Balls {} from {} with seed {} on {}", programVersion, scene, seed, device));
  }
};

}  // namespace balls
