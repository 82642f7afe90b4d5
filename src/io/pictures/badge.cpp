#include "io/pictures/badge.hpp"

#include <fmt/ranges.h>
#include <stb_image_write.h>

#include <algorithm>
#include <charconv>

#include "core/error.hpp"

namespace balls {
namespace {

constexpr std::string_view badgePrefix = "data:";
constexpr int badgeSide = 256;

Picture middleSquare(const Picture& picture) {
  const int side = std::min(picture.size.x, picture.size.y);
  Picture square{glm::ivec2(side)};
  const glm::ivec2 corner = (picture.size - side) / 2;
  for (int y = 0; y < side; ++y) {
    for (int x = 0; x < side; ++x) square.pixels.push_back(picture.at(corner + glm::ivec2(x, y)));
  }
  return side > badgeSide ? square.resized(glm::ivec2(badgeSide)) : square;
}

}  // namespace

bool isBadge(std::string_view text) {
  return text.starts_with(badgePrefix);
}

// A flag is shorter as a PNG, and a photograph as a JPEG.
std::string encodeBadge(const Picture& picture) {
  using Bytes = std::vector<std::uint8_t>;
  constexpr int quality = 88;
  const Picture square = middleSquare(picture);
  const auto append = [](void* to, void* data, int size) {
    std::copy_n(static_cast<std::uint8_t*>(data), size, std::back_inserter(*static_cast<Bytes*>(to)));
  };
  Bytes png, jpeg;
  stbi_write_png_to_func(append, &png, square.size.x, square.size.y, 4, square.pixels.data(), 0);
  if (std::ranges::all_of(square.pixels, [](glm::u8vec4 pixel) { return pixel.a == 255; }))
    stbi_write_jpg_to_func(append, &jpeg, square.size.x, square.size.y, 4, square.pixels.data(), quality);
  return fmt::format("{}{:02x}", badgePrefix,
                     fmt::join(!jpeg.empty() && jpeg.size() < png.size() ? jpeg : png, ""));
}

Picture decodeBadge(std::string_view text) {
  std::string bytes;
  for (std::size_t at = badgePrefix.size(); at < text.size(); at += 2) {
    const std::string_view digits = text.substr(at, 2);
    unsigned value = 0;
    if (std::from_chars(digits.data(), digits.data() + digits.size(), value, 16).ptr - digits.data() != 2)
      throw Error("the picture that the scene holds is damaged. Give the name of a PNG or JPEG file");
    bytes += static_cast<char>(value);
  }
  return decodePicture(bytes, std::uint64_t{badgeSide} * badgeSide);
}

}  // namespace balls
