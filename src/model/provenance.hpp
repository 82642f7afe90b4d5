#pragma once

#include <fmt/format.h>

#include <algorithm>
#include <cstdint>
#include <string>

namespace balls {

inline constexpr std::string_view programVersion = BALLS_VERSION;

/// With a space for each control character, for a format in which a line's end means something.
inline std::string onOneLine(std::string text) {
  std::ranges::replace_if(
      text, [](unsigned char letter) { return letter < ' ' || letter == 127; }, ' ');
  return text;
}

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
