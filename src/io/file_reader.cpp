#include "io/file_reader.hpp"

#include <sstream>

#include "core/embedded.hpp"
#include "io/files.hpp"
#include "io/frames/frame.hpp"

namespace balls {

std::string builtInFile(const std::string& name) {
  return std::string(embeddedFile(std::string(sceneFolder) + name));
}

std::optional<std::filesystem::path> FileReader::find(const std::string& name) const {
  const std::filesystem::path path = folder_.value_or("") / name;
  std::error_code ignored;
  if (!builtInFile(name).empty() && !(folder_ && exists(path, ignored))) return {};
  if (!folder_) throw Error("this scene cannot name a file, such as {}", name);
  return scene_->files.emplace_back(path);
}

std::string FileReader::operator()(const std::string& name, std::uintmax_t maxBytes, bool isText) const {
  const auto path = find(name);
  if (!path) return builtInFile(name);
  return isText ? readTextFile(*path, maxBytes) : readFile(*path, maxBytes);
}

std::unique_ptr<std::istream> FileReader::openFrames(const std::string& name) const {
  const auto path = find(name);
  return path ? balls::openFrames(*path) : std::make_unique<std::istringstream>(builtInFile(name));
}

}  // namespace balls
