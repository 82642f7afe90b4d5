#pragma once

#include <istream>

#include "model/scene.hpp"

namespace balls {

inline constexpr std::string_view sceneFolder = "assets/scenes/";

/// The text of a file that was built in from that folder, or none.
std::string builtInFile(const std::string& name);

/// Reads the files that a scene names, and notes them in it. They are built in, or lie in its folder if it
/// has one.
class FileReader {
 public:
  FileReader(std::optional<std::filesystem::path> folder, Scene& scene)
      : folder_(std::move(folder)), scene_(&scene) {}

  /// Its text, or else its bytes.
  std::string operator()(const std::string& name, std::uintmax_t maxBytes, bool isText) const;
  /// For parseFrame().
  [[nodiscard]] std::unique_ptr<std::istream> openFrames(const std::string& name) const;

 private:
  /// None if it is built in.
  [[nodiscard]] std::optional<std::filesystem::path> find(const std::string& name) const;

  std::optional<std::filesystem::path> folder_;
  Scene* scene_;
};

}  // namespace balls
