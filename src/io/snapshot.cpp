#include "io/snapshot.hpp"

#include <algorithm>

#include "core/parse.hpp"
#include "io/npy.hpp"
#include "io/output_paths.hpp"
#include "io/scene_file.hpp"
#include "io/scene_writer.hpp"

namespace balls {
namespace {

// A change to any saved array needs a new version, a migration in readSnapshot, and a test fixture.
constexpr std::uint32_t formatVersion = 2;

template <typename Number, typename Field>
Array column(std::span<const Ball> balls, Field Ball::*field) {
  std::vector<Field> values(balls.size());
  std::ranges::transform(balls, values.begin(), field);
  return Array::of<Number>(values);
}

template <typename Number>
Array scalar(Number value) {
  Array array = Array::of<Number>(std::vector{value});
  array.shape.clear();
  return array;
}

Array textArray(const std::string& text) {
  return {fmt::format("|S{}", text.size()), {}, text};
}

}  // namespace

bool isSnapshotPath(const std::filesystem::path& path) {
  return endingOf(path) == ".npz";
}

void writeSnapshot(const std::filesystem::path& path, const Scene& scene, Arrays state,
                   std::span<const Ball> balls, double time, const Provenance& provenance,
                   const std::string& run) {
  state["format_version"] = scalar(formatVersion);
  state["name"] = textArray(scene.name);
  state["scene"] = textArray(sceneToToml(scene));
  state["version"] = textArray(std::string(programVersion));
  state["seed"] = scalar(scene.settings.seed);
  if (!provenance.device.empty()) state["device"] = textArray(provenance.device);
  if (!run.empty()) state["run"] = textArray(run);
  state["time"] = scalar(time);
  state["id"] = column<std::uint32_t>(balls, &Ball::id);
  state["position"] = column<double>(balls, &Ball::position);
  state["velocity"] = column<float>(balls, &Ball::velocity);
  state["radius"] = column<float>(balls, &Ball::radius);
  state["mass"] = column<float>(balls, &Ball::mass);
  state["spin"] = column<float>(balls, &Ball::spin);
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
    Scene scene = parseScene(arrayNamed(arrays, "scene").bytes, "its scene");
    scene.name = arrayNamed(arrays, "name").bytes;
    const std::string run = arrays.contains("run") ? arrays["run"].bytes : "";
    std::erase_if(arrays, [](const auto& entry) { return !entry.first.starts_with("state_"); });
    if (version < 2) upgradeSnapshot1(arrays, scene);
    scene.snapshot = std::make_shared<Snapshot>(
        Snapshot{scene.settings, scene.apparatus, std::move(arrays), scene.matter(), scene.links, run});
    return scene;
  });
}

}  // namespace balls
