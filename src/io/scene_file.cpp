#include "io/scene_file.hpp"

#include "core/embedded.hpp"
#include "io/files.hpp"
#include "io/outputs/saved_scene.hpp"
#include "io/pictures/picture.hpp"
#include "io/pictures/scene_picture.hpp"
#include "io/scene_writer.hpp"
#include "io/timeline/cues.hpp"

namespace balls {
namespace fs = std::filesystem;
namespace {

constexpr std::string_view sceneEnding = ".toml";

// Its name is not the file's, since Save must not write over the picture, and trust in its folder must not
// reach its kernels.
Scene loadPicture(const fs::path& path) {
  const std::string bytes = readFile(path, maxPictureBytes);
  Scene scene = inContext(path.string(), [&] { return sceneInPicture(bytes, path.stem().string()); });
  scene.files = {path};
  return scene;
}

}  // namespace

Names builtInSceneNames() {
  Names names;
  for (const EmbeddedFile& file : embeddedFiles()) {
    if (!file.path.starts_with(sceneFolder) || !file.path.ends_with(sceneEnding)) continue;
    names.push_back(
        file.path.substr(sceneFolder.size(), file.path.size() - sceneFolder.size() - sceneEnding.size()));
  }
  return names;
}

std::string builtInSceneText(const std::string& name) {
  std::string text = builtInFile(name.ends_with(".cl") ? name : name + std::string(sceneEnding));
  if (text.empty())
    throw Error("there is no scene or command '{}'.{}", name, suggestion(name, builtInSceneNames()));
  return text;
}

Scene parseScene(std::string_view text, const std::string& name) {
  Scene scene{.name = name};
  readInto(scene, text, FileReader({}, scene));
  settleTimeline(scene, FileReader({}, scene));
  return scene;
}

void requireReadable(Scene scene) {
  scene.timeline = {};
  for (Group& group : scene.groups) {
    if (group.hasTable || !group.listed.empty()) group = {};
  }
  Scene again;
  readInto(again, sceneToToml(std::move(scene)), FileReader({}, again));
}

FileReader readerHere(Scene& scene) {
  return {fs::path(), scene};
}

bool isBuiltInPicture(const std::string& name) {
  return !builtInFile(name).empty();
}

std::string pictureBytes(const std::string& name) {
  Scene none;
  return readerHere(none)(name, maxPictureBytes, false);
}

Scene changed(Scene scene, const Set& set) {
  readInto(scene, set, readerHere(scene));
  return scene;
}

Scene loadScene(const std::string& nameOrPath) {
  const fs::path path = nameOrPath;
  if (!path.has_extension() && !path.has_parent_path())
    return parseScene(builtInSceneText(nameOrPath), nameOrPath);
  if (isPicturePath(path)) return loadPicture(path);
  const std::string text = readTextFile(path, maxSceneBytes);
  if (trimmed(text).empty())
    throw Error("{} is empty. `balls scenes bounce` prints a scene to start from", nameOrPath);
  Scene scene{.name = nameOrPath, .files = {path}, .isAsSaved = isAsSaved(text)};
  readInto(scene, text, FileReader(path.parent_path(), scene));
  settleTimeline(scene, FileReader(path.parent_path(), scene));
  // The picture is read only when it is shown, and must still be found from a scene that is saved elsewhere.
  std::string& picture = scene.film.picture;
  std::error_code ignored;
  if (const fs::path own = path.parent_path() / picture;
      !picture.empty() && (!isBuiltInPicture(picture) || exists(own, ignored)))
    picture = absolute(own, ignored).lexically_normal().string();
  return scene;
}

}  // namespace balls
