#include "io/snapshot.hpp"

#include <algorithm>

#include "core/parse.hpp"
#include "io/npz.hpp"
#include "io/scene_file.hpp"
#include "io/scene_writer.hpp"
#include "io/snapshot_upgrade.hpp"

namespace balls {
namespace {

// A change to any saved array needs a new version, a migration in readSnapshot, and a fixture in
// tests/fixtures.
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

std::string textOf(const Arrays& arrays, const std::string& name) {
  const auto found = arrays.find(name);
  if (found == arrays.end()) throw Error("the array '{}' is missing", name);
  return found->second.bytes;
}

}  // namespace

bool isSnapshotPath(const std::filesystem::path& path) {
  return lowerCase(path.extension().string()) == ".npz";
}

void writeSnapshot(const std::filesystem::path& path, const Scene& scene, Arrays state,
                   std::span<const Ball> balls, double time) {
  // A long list of starting balls would only double the file: the state has taken their place.
  Scene described = scene;
  std::erase_if(described.groups, [](const Group& group) { return group.listed.size() > 10'000; });
  state["format_version"] = scalar(formatVersion);
  state["name"] = textArray(scene.name);
  state["scene"] = textArray(sceneToToml(described));
  state["time"] = scalar(time);
  state["id"] = column<std::uint32_t>(balls, &Ball::id);
  state["position"] = column<double>(balls, &Ball::position);
  state["velocity"] = column<float>(balls, &Ball::velocity);
  state["radius"] = column<float>(balls, &Ball::radius);
  state["mass"] = column<float>(balls, &Ball::mass);
  state["spin"] = column<float>(balls, &Ball::spin);
  writeNpz(path, std::move(state));
}

Scene readSnapshot(const std::filesystem::path& path) {
  Arrays arrays = readNpz(path);
  if (!arrays.contains("format_version"))
    throw Error("{} is not a snapshot of Balls: it has no format_version", path.string());
  return inContext(path.string(), [&] {
    // Little-endian, so the low bytes say the same whatever width a program stored it with.
    std::uint32_t version = 0;
    const std::string stored = textOf(arrays, "format_version");
    std::memcpy(&version, stored.data(), std::min(stored.size(), sizeof version));
    if (version > formatVersion) {
      throw Error("it has format version {}, newer than this program's {}. Upgrade Balls to open it", version,
                  formatVersion);
    }
    Scene scene = parseScene(textOf(arrays, "scene"), "its scene");
    scene.name = textOf(arrays, "name");
    std::erase_if(arrays, [](const auto& entry) { return !entry.first.starts_with("state_"); });
    if (version < 2) upgradeSnapshot1(arrays, scene);
    scene.state = std::make_shared<Arrays>(std::move(arrays));
    return scene;
  });
}

}  // namespace balls
