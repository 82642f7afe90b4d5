#include "io/outputs/saved_scene.hpp"

#include "io/outputs/growing_file.hpp"
#include "io/outputs/output_paths.hpp"
#include "io/scene_file.hpp"
#include "io/scene_writer.hpp"

namespace balls {
namespace {

constexpr std::size_t checksumLineLength = 20;

std::string checksumLine(std::string_view body) {
  return fmt::format("# Checksum {:08x}\n", checksumOf(body));
}

bool hasItsChecksum(std::string_view text) {
  if (!text.starts_with("# Made by Balls ")) return false;
  text.remove_prefix(std::min(text.find('\n'), text.size() - 1) + 1);
  return text.size() >= checksumLineLength && text.starts_with(checksumLine(text.substr(checksumLineLength)));
}

void keepHandwork(const std::filesystem::path& path, const Warn& warn) {
  std::error_code ignored;
  if (!is_regular_file(path, ignored)) return;
  const std::string earlier = readFile(path, UINTMAX_MAX);
  if (earlier.empty() || hasItsChecksum(earlier)) return;
  const std::filesystem::path copy = nameAside(path);
  writeFile(copy, earlier);
  warn(fmt::format("the earlier {}, with any comments, is kept as {}", path.filename().string(),
                   copy.string()));
}

}  // namespace

// Version 0.1 wrote no checksum.
bool isAsSaved(std::string_view text) {
  return hasItsChecksum(text) || text.starts_with("# Made by Balls 0.1.0 ");
}

Scene withKernelFiles(Scene scene, const std::filesystem::path& folder) {
  const auto refer = [&](auto* user) {
    if (user == nullptr) return;
    const std::filesystem::path file = folder / user->kernel.file;
    std::error_code ignored;
    if (std::ranges::any_of(scene.files, [&](const auto& own) { return isSameFile(own, file); }) &&
        is_regular_file(file, ignored) && readTextFile(file, UINTMAX_MAX) == user->kernel.source)
      user->kernel.source.clear();
  };
  for (Component& component : scene.apparatus.components) {
    refer(std::get_if<UserShape>(&component.shape));
    refer(std::get_if<UserSurface>(&component.surface));
  }
  return scene;
}

void saveScene(const std::filesystem::path& path, Scene scene, const Provenance& provenance,
               const Warn& warn) {
  const std::string body = sceneToToml(std::move(scene));
  const std::string text = fmt::format("# {}\n{}{}", provenance.sentence(), checksumLine(body), body);
  if (text.size() > maxSceneBytes)
    throw Error("{} would be too long to open again as a scene. Save so many balls as an .npz snapshot",
                path.string());
  AtomicFile file(path);
  file.write(text);
  keepHandwork(path, warn);
  file.commit();
}

}  // namespace balls
