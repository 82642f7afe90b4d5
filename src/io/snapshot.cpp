#include "io/snapshot.hpp"

#include <algorithm>

#include "core/parse.hpp"
#include "core/take_back.hpp"
#include "io/frames/frame.hpp"
#include "io/key_paths.hpp"
#include "io/npy.hpp"
#include "io/outputs/output_paths.hpp"
#include "io/scene_file.hpp"
#include "io/scene_writer.hpp"
#include "platform/atomic_file.hpp"

namespace balls {
namespace {

// A change to any saved array needs a new version, a migration in readSnapshot, and a test fixture. A new
// array that a reader can do without needs none.
constexpr std::uint32_t formatVersion = 3;

template <typename Number>
Array scalar(Number value) {
  Array array = Array::of<Number>(std::vector{value});
  array.shape.clear();
  return array;
}

Array textArray(const std::string& text) {
  return text.empty() ? Array{"|S1", {}, std::string(1, '\0')}
                      : Array{fmt::format("|S{}", text.size()), {}, text};
}

void findPicture(Scene& scene, const std::filesystem::path& snapshot) {
  std::string& picture = scene.film.picture;
  if (picture.empty() || isBuiltInPicture(picture)) return;
  std::error_code ignored;
  const std::optional<std::filesystem::path> near = withinFolderOf(snapshot, picture);
  const bool isThere = near && exists(*near, ignored);
  if (!isThere)
    scene.warnings.push_back(
        fmt::format("The picture {} is not in the snapshot's folder, and is left out. To have it, give its "
                    "name again with --set film.picture",
                    picture));
  picture = isThere ? near->string() : "";
}

}  // namespace

bool isSnapshotPath(const std::filesystem::path& path) {
  return endingOf(path) == ".npz";
}

std::optional<std::filesystem::path> withinFolderOf(const std::filesystem::path& snapshot,
                                                    const std::filesystem::path& stored) {
  const std::filesystem::path path = (snapshot.parent_path() / stored).lexically_normal(),
                              way = followLinks(path).lexically_relative(
                                  followLinks(snapshot.parent_path() / "."));
  const auto leadsOff = [](const std::filesystem::path& part) { return part.string().starts_with('.'); };
  return way.empty() || std::ranges::any_of(way, leadsOff) ? std::nullopt : std::optional(path);
}

std::filesystem::path asStoredIn(const std::filesystem::path& snapshot, const std::filesystem::path& path) {
  return followLinks(path).lexically_proximate(followLinks(snapshot.parent_path() / "."));
}

Scene startBeforeSnapshot(Scene scene) {
  if (!scene.snapshot || scene.snapshot->startText.empty()) return scene;
  const Scene opened = parseScene(scene.snapshot->sceneText, "its scene"),
              start = parseScene(scene.snapshot->startText, "the snapshot's start");
  const auto each = [&](auto... members) {
    (takeBack(scene.*members, opened.*members, start.*members), ...);
  };
  each(&Scene::groups, &Scene::optics, &Scene::instruments, &Scene::plots, &Scene::pairs, &Scene::links,
       &Scene::timeline);
  takeBack(scene.apparatus.components, opened.apparatus.components, start.apparatus.components);
  takeBack(scene.apparatus.emitters, opened.apparatus.emitters, start.apparatus.emitters);
  takeBack(scene.apparatus.forceFields, opened.apparatus.forceFields, start.apparatus.forceFields);
  Settings then = opened.settings;
  const Assignments edits = keysBetween(Table::of(&then), Table::of(&scene.settings), "world");
  scene.settings = changed({.settings = start.settings}, Set(edits)).settings;
  scene.snapshot.reset();
  return scene;
}

void writeSnapshot(const std::filesystem::path& path, Scene scene, Arrays state, std::span<const Ball> balls,
                   double time, SnapshotNotes notes) {
  std::error_code ignored;
  if (std::string& picture = scene.film.picture; std::filesystem::exists(picture, ignored))
    picture = asStoredIn(path, picture).generic_string();
  if (notes.start) notes.start->film = scene.film;
  const std::string text = sceneToToml(scene),
                    start = notes.start ? sceneToToml(std::move(*notes.start)) : "";
  state["format_version"] = scalar(formatVersion);
  state["name"] = textArray(scene.name);
  state["scene"] = textArray(text);
  if (start != text) state["start"] = textArray(start);
  state["version"] = textArray(std::string(programVersion));
  state["seed"] = scalar(scene.settings.seed);
  if (!notes.provenance.device.empty()) state["device"] = textArray(notes.provenance.device);
  if (!notes.run.empty()) state["run"] = textArray(notes.run);
  state["time"] = scalar(time);
  state["id"] = columnOf<std::uint32_t>(balls, &Ball::id);
  state["position"] = columnOf<double>(balls, &Ball::position);
  state["velocity"] = columnOf<float>(balls, &Ball::velocity);
  state["radius"] = columnOf<float>(balls, &Ball::radius);
  state["mass"] = columnOf<float>(balls, &Ball::mass);
  state["spin"] = columnOf<float>(balls, &Ball::spin);
  if (hasCharges(balls)) state["charge"] = columnOf<float>(balls, &Ball::charge);
  writeNpz(path, std::move(state));
}

std::string readSnapshotRun(const std::filesystem::path& path) {
  return readNpz(path, "run")["run"].bytes;
}

Scene readSnapshot(const std::filesystem::path& path) {
  Arrays arrays = readNpz(path);
  if (!arrays.contains("format_version"))
    throw Error("{} is not a snapshot of Balls: it has no format_version", path.string());
  return inContext(path.string(), [&] {
    // Little-endian, so the low bytes say the same whatever width a program stored it with.
    std::uint32_t version = 0;
    const std::string stored = arrayNamed(arrays, "format_version").bytes;
    std::memcpy(&version, stored.data(), std::min(stored.size(), sizeof version));
    if (version > formatVersion) {
      throw Error("it has format version {}, newer than this program's {}. Upgrade Balls to open it", version,
                  formatVersion);
    }
    const std::string text = arrayNamed(arrays, "scene").bytes;
    Scene scene = parseScene(text, "its scene");
    scene.name = onOneLine(arrayNamed(arrays, "name").bytes);
    scene.isAsSaved = true;
    findPicture(scene, path);
    const std::string run = arrays["run"].bytes;
    std::string start = arrays.contains("start") ? arrays["start"].bytes : text;
    std::erase(start, '\0');  // which is how NumPy stores an empty text
    std::erase_if(arrays, [](const auto& entry) { return !entry.first.starts_with("state_"); });
    if (version < 2) upgradeSnapshot1(arrays, scene);
    if (version < 3) upgradeSnapshot2(arrays, scene);
    scene.snapshot =
        std::make_shared<Snapshot>(Snapshot{scene.settings, scene.apparatus, std::move(arrays),
                                            scene.matter(), scene.links, run, path, text, start});
    return scene;
  });
}

}  // namespace balls
