#include "io/pictures/scene_picture.hpp"

#include "io/outputs/output_paths.hpp"
#include "io/scene_file.hpp"
#include "io/scene_writer.hpp"
#include "io/snapshot.hpp"
#include "io/timeline/cues.hpp"

namespace balls {
namespace {

std::string withoutFolders(const std::string& path) {
  return path.substr(path.find_last_of("/\\") + 1);
}

// The scene holds what these files gave it, so their names are only for messages.
void dropFolders(Scene& scene) {
  const auto drop = [](std::string& path) { path = withoutFolders(path); };
  for (Group& group : scene.groups) drop(group.stencil.image);
  for (Component& component : scene.apparatus.components) {
    if (auto* own = std::get_if<UserShape>(&component.shape)) drop(own->kernel.file);
    if (auto* own = std::get_if<UserSurface>(&component.surface)) drop(own->kernel.file);
    if (auto* own = std::get_if<Traced<false>>(&component.shape)) drop(own->stencil.image);
  }
}

bool listsMany(const Scene& scene) {
  std::size_t listed = 0;
  for (const Group& group : scene.groups) listed += group.listed.size();
  return listed > maxBallsInPicture;
}

bool mayNameFolder(const Cue& cue) {
  const auto hasSlash = [](const auto& value) { return withoutFolders(value.second) != value.second; };
  return std::ranges::any_of(cue.set, hasSlash) || std::ranges::any_of(cue.from, hasSlash) ||
         std::ranges::any_of(cue.add, hasSlash);
}

}  // namespace

bool isPicturePath(const std::filesystem::path& path) {
  return std::ranges::count(Names{".png", ".jpg", ".jpeg"}, endingOf(path)) > 0;
}

PictureNotes pictureNotes(const Scene* scene, Provenance provenance) {
  provenance.scene = withoutFolders(provenance.scene);
  PictureNotes notes{provenance.sentence()};
  if (scene == nullptr || listsMany(*scene)) return notes;
  Scene shared = startBeforeSnapshot(*scene);
  if (shared.snapshot || listsMany(shared)) return notes;
  if (!isBuiltInPicture(shared.film.picture)) shared.film.picture.clear();
  if (std::ranges::any_of(shared.timeline.cues(), mayNameFolder)) rescaleTimeline(shared, dropFolders);
  dropFolders(shared);
  notes.scene = sceneToToml(std::move(shared));
  if (notes.scene.size() > PictureNotes::maxSceneBytes) notes.scene.clear();
  return notes;
}

Scene sceneInPicture(std::string_view bytes, const std::string& name) {
  const std::string text = sceneTextInPng(bytes);
  if (text.empty()) throw Error("{}", noSceneInPicture);
  Scene scene = parseScene(text, name);
  scene.isAsSaved = true;
  if (!scene.film.picture.empty() && !isBuiltInPicture(scene.film.picture))
    throw Error("its scene cannot name a file, such as {}", scene.film.picture);
  return scene;
}

}  // namespace balls
