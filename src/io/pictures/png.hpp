#pragma once

#include <cstdint>
#include <filesystem>
#include <glm/vec2.hpp>
#include <vector>

namespace balls {

struct Image {
  glm::ivec2 size{0};
  std::vector<std::uint8_t> rgb;  ///< rows from the bottom up, as OpenGL gives them
};

/// `comment` is UTF-8.
void writePng(const std::filesystem::path& path, const Image& image, std::string_view comment = "");

}  // namespace balls
