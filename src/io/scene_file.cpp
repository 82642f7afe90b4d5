#include "io/scene_file.hpp"

#include <algorithm>

#include "core/embedded.hpp"
#include "io/ball_csv.hpp"
#include "io/toml_table.hpp"

namespace balls {
namespace {

constexpr std::string_view sceneFolder = "assets/scenes/";
constexpr std::string_view sceneEnding = ".toml";

void readWorld(TomlTable& table, Scene& scene) {
  for (const SettingSpec& setting : settingTable()) {
    table.text(setting.name, [&](std::string_view text) { setting.assign(scene.settings, text); });
  }
  table.read("packing", scene.packing, 1e-9, maxPacking);
  table.choose("resize", scene.resize, {"balls", "world"});
}

Group readGroup(TomlTable& table) {
  Group group;
  table.text("count", [&](std::string_view text) { group.count = parseCount(text, maxBalls); });
  table.read("fixed", group.fixed);
  table.read("region", group.region);
  table.choose("layout", group.layout, {"auto", "lattice", "random"});
  table.read("radius", group.radius, 1e-12, 1e9);
  table.read("mass", group.mass, 1e-15, 1e15);
  table.read("density", group.density, 1e-15, 1e15);
  table.read("temperature", group.temperature, 0, 1e15);
  table.read("speed", group.speed, 0, 1e9);
  table.read("equal-speeds", group.equalSpeeds);
  table.read("drift", group.drift);
  table.read("swirl", group.swirl);
  table.text("colour", [&](std::string_view text) {
    group.paint =
        text.starts_with('#') ? Paint::plain : parseChoice<Paint>(text, {"mixed", "rainbow", "layers"});
    if (group.paint == Paint::plain) group.colour = parseColour(text);
  });
  return group;
}

Scene parseScene(std::string_view text, const std::string& name) {
  Scene scene;
  scene.name = name;
  TomlTable root = TomlTable::parse(text, name);
  root.read("description", scene.description);
  root.table("world", [&](TomlTable& table) { readWorld(table, scene); });
  root.tables("balls", [&](TomlTable& table) { scene.groups.push_back(readGroup(table)); });
  root.table("view", [&](TomlTable& table) {
    table.choose("colour", scene.view.colouring, colouringNames());
    table.read("time-rate", scene.view.timeRate, 1e-9, 1e9);
  });
  root.finish();
  return scene;
}

}  // namespace

std::vector<std::string_view> builtInSceneNames() {
  std::vector<std::string_view> names;
  for (const EmbeddedFile& file : embeddedFiles()) {
    if (!file.path.starts_with(sceneFolder) || !file.path.ends_with(sceneEnding)) continue;
    names.push_back(
        file.path.substr(sceneFolder.size(), file.path.size() - sceneFolder.size() - sceneEnding.size()));
  }
  return names;
}

Scene loadScene(const std::string& name) {
  const auto names = builtInSceneNames();
  if (std::ranges::find(names, name) == names.end()) {
    throw Error("there is no scene or command '{}'.{}", name, suggestion(name, names));
  }
  return parseScene(embeddedFile(fmt::format("{}{}{}", sceneFolder, name, sceneEnding)), name);
}

}  // namespace balls
