#pragma once

#include <cstdint>
#include <filesystem>
#include <glm/vec2.hpp>
#include <string>
#include <vector>

namespace balls {

struct Image {
  glm::ivec2 size{0};
  std::vector<std::uint8_t> rgb;  ///< rows from the bottom up, as OpenGL gives them
};

/// What a PNG holds beside its pixels, in UTF-8.
struct PictureNotes {
  static constexpr std::size_t maxSceneBytes = 8 << 20;

  std::string comment{};
  std::string scene{};  ///< as TOML, if it has one
};

void writePng(const std::filesystem::path& path, const Image& image, PictureNotes notes = {});

/// The scene in the bytes of a PNG, or none. The pixels are not decoded.
std::string sceneTextInPng(std::string_view bytes);

}  // namespace balls
