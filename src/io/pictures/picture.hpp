#pragma once

#include <cstdint>
#include <glm/gtc/type_precision.hpp>
#include <string>
#include <vector>

namespace balls {

inline constexpr std::uintmax_t maxPictureBytes = 256 << 20;

/// Red, green, blue and opacity, in rows from the top down.
struct Picture {
  glm::ivec2 size{0};
  std::vector<glm::u8vec4> pixels{};

  /// Beyond the edge, the nearest pixel's.
  [[nodiscard]] glm::u8vec4 at(glm::ivec2 place) const {
    place = glm::clamp(place, glm::ivec2(0), size - 1);
    return pixels[static_cast<std::size_t>(place.y) * size.x + place.x];
  }
  [[nodiscard]] Picture resized(glm::ivec2 wanted) const;
};

/// PNG or JPEG. Throws Error for anything else.
Picture decodePicture(std::string_view bytes, std::uint64_t maxPixels = 200'000'000);

/// White letters on nothing, with each line centred and this many pixels from the next. `missing` is given
/// the first letter that the built-in font lacks.
Picture lettering(std::string_view text, double lineHeight, std::string* missing = nullptr);

}  // namespace balls
