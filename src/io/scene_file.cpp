#include "io/scene_file.hpp"

#include <algorithm>

#include "core/embedded.hpp"
#include "io/ball_csv.hpp"
#include "io/component_table.hpp"
#include "io/files.hpp"
#include "io/optics_table.hpp"

namespace balls {
namespace fs = std::filesystem;
namespace {

constexpr std::string_view sceneFolder = "assets/scenes/";
constexpr std::string_view sceneEnding = ".toml";
constexpr std::uintmax_t mostSceneBytes = 256 << 20;
constexpr std::size_t mostPieces = 1'000'000;
constexpr std::size_t mostGroups = 1000;  // and as many emitters

std::optional<std::string_view> builtInFile(std::string_view name) {
  const auto files = embeddedFiles();
  const auto found = std::ranges::find(files, fmt::format("{}{}", sceneFolder, name), &EmbeddedFile::path);
  return found == files.end() ? std::nullopt : std::optional(found->contents);
}

// Reads the tables of one scene. Files that it names lie beside it, if it has a folder.
class SceneReader {
 public:
  SceneReader(const std::string& name, std::optional<fs::path> folder) : folder_(std::move(folder)) {
    scene_.name = name;
  }

  Scene read(std::string_view text) {
    TomlTable root = TomlTable::parse(text, scene_.name);
    root.read("description", scene_.description);
    root.table("world", [&](TomlTable& table) { readWorld(table); });
    root.tables("balls", [&](TomlTable& table) { scene_.groups.push_back(readGroup(table)); });
    root.tables("emitters",
                [&](TomlTable& table) { scene_.apparatus.emitters.push_back(readEmitter(table)); });
    scene_.optics = readOptics(root, scene_.settings.size);
    root.tables("components", [&](TomlTable& table) { addComponent(table); });
    root.table("view", [&](TomlTable& table) {
      table.choose("colour", scene_.view.colouring, colouringNames());
      table.read("paused", scene_.view.paused);
      table.read("pause-at-collisions", scene_.view.pauseAtCollisions);
      table.read("trails", scene_.view.trails);
      table.read("time-rate", scene_.view.timeRate, 1e-9, 1e9);
    });
    if (scene_.groups.size() > mostGroups)
      root.fail("balls",
                fmt::format("a scene may have {} groups at most. List single balls in a table", mostGroups));
    if (scene_.apparatus.emitters.size() > mostGroups)
      root.fail("emitters", fmt::format("a scene may have {} at most", mostGroups));
    root.finish();
    return scene_;
  }

 private:
  std::string readNamedFile(const std::string& name, std::uintmax_t mostBytes) {
    const fs::path path = folder_.value_or("") / name;
    std::error_code ignored;
    if (const auto builtIn = builtInFile(name); builtIn && !(folder_ && fs::exists(path, ignored)))
      return std::string(*builtIn);
    if (!folder_) throw Error("this scene cannot name a file, such as {}", name);
    scene_.files.push_back(path);
    return readTextFile(path, mostBytes);
  }

  void readWorld(TomlTable& table) {
    for (const SettingSpec& setting : settingTable()) {
      table.text(setting.name, [&](std::string_view text) { setting.assign(scene_.settings, text); });
    }
    table.read("packing", scene_.packing, 1e-9, maxPacking);
    table.choose("resize", scene_.resize, resizeNames);
  }

  void readRegion(TomlTable& table, std::optional<Region>& region) const {
    table.read("region", region);
    const glm::dvec2 size = scene_.settings.size;
    if (region && (std::min(region->low.x, region->low.y) < 0 || region->high.x > size.x * (1 + 1e-12) ||
                   region->high.y > size.y * (1 + 1e-12))) {
      table.fail("region",
                 fmt::format("it must lie within the world, from [0, 0] to [{}, {}]", size.x, size.y));
    }
  }

  template <typename Source>
  static void readSizes(TomlTable& table, Source& source) {
    table.read("radius", source.radius, 1e-12, 1e9);
    table.read("mass", source.mass, 1e-15, 1e15);
    table.read("density", source.density, 1e-15, 1e15);
    if (table.has("mass") && table.has("density"))
      table.fail("density", "give a mass or a density, not both");
  }

  Group readGroup(TomlTable& table) {
    Group group;
    if (table.has("csv") || table.has("table")) {
      table.text("table",
                 [&](std::string_view text) { group.listed = parseBallCsv(text, &scene_.warnings); });
      table.text("csv", [&](std::string_view name) {
        if (table.has("table")) throw Error("give a csv file or a table, not both");
        const std::string text = readNamedFile(std::string(name), mostCsvBytes);
        group.listed = inContext(name, [&] { return parseBallCsv(text, &scene_.warnings); });
      });
      table.read("radius", group.radius.low, 1e-12, 1e9);
      for (Ball& ball : group.listed)
        ball.radius = ball.radius > 0 ? ball.radius : static_cast<float>(group.radius.low);
      group.radius = {};
      group.count = group.listed.size();
    } else {
      table.require("count");
      table.text("count", [&](std::string_view text) { group.count = parseCount(text, maxBalls); });
      table.read("fixed", group.fixed);
      readRegion(table, group.region);
      table.choose("layout", group.layout, layoutNames);
      readSizes(table, group);
      table.read("temperature", group.temperature, 0, 1e15);
      table.read("speed", group.speed, 0, 1e9);
      table.read("equal-speeds", group.equalSpeeds);
    }
    table.read("drift", group.drift);
    table.read("swirl", group.swirl);
    table.text("colour", [&](std::string_view text) {
      std::vector<std::string_view> choices = paintNames;
      choices.emplace_back("#rrggbb");
      group.paint = text.starts_with('#') ? Paint::plain : parseChoice<Paint>(text, choices);
      if (group.paint == Paint::plain) group.colour = parseColour(text);
    });
    return group;
  }

  Emitter readEmitter(TomlTable& table) const {
    Emitter emitter;
    std::optional<Region> region;
    for (const char* key : {"region", "rate"}) table.require(key);
    readRegion(table, region);
    emitter.region = *region;
    table.read("rate", emitter.rate, 1e-9, 1e12);
    table.text("count", [&](std::string_view text) { emitter.count = parseCount(text, maxBalls); });
    table.read("direction", emitter.direction);
    table.read("spread", emitter.spread, 0, 180);
    table.read("speed", emitter.speed, 0, 1e9);
    readSizes(table, emitter);
    table.text("colour", [&](std::string_view text) { emitter.colour = parseColour(text); });
    return emitter;
  }

  void addComponent(TomlTable& table) {
    const Component component =
        readComponent(table, [&](const std::string& name) { return readNamedFile(name, 1 << 20); });
    table.text("material", [&](std::string_view name) { std::ignore = scene_.optics.numberOf(name); });
    const glm::dvec2 at = component.position / scene_.settings.size;
    if (std::min(at.x, at.y) < 0 || std::max(at.x, at.y) > 1 + 1e-12) {
      table.fail(table.has("position") ? "position" : "points",
                 "a component's position, or the middle of its points, must lie within the world");
    }
    primitives_ +=
        std::max<std::size_t>(component.points.size(), 1) * component.repeat.x * component.repeat.y;
    if (primitives_ > mostPieces)
      table.fail("shape",
                 fmt::format("a scene may have {} edges and circles at most", withCommas(mostPieces)));
    scene_.apparatus.components.push_back(component);
  }

  std::optional<fs::path> folder_;
  Scene scene_;
  std::size_t primitives_ = 0;
};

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

std::string builtInSceneText(const std::string& name) {
  const auto text = builtInFile(name.ends_with(".cl") ? name : name + std::string(sceneEnding));
  if (!text) throw Error("there is no scene or command '{}'.{}", name, suggestion(name, builtInSceneNames()));
  return std::string(*text);
}

Scene parseScene(std::string_view text, const std::string& name) {
  return SceneReader(name, {}).read(text);
}

Scene loadScene(const std::string& nameOrPath) {
  const fs::path path = nameOrPath;
  if (!path.has_extension() && !path.has_parent_path())
    return parseScene(builtInSceneText(nameOrPath), nameOrPath);
  const std::string text = readTextFile(path, mostSceneBytes);
  if (trimmed(text).empty())
    throw Error("{} is empty. `balls scenes bounce` prints a scene to start from", nameOrPath);
  Scene scene = SceneReader(nameOrPath, path.parent_path()).read(text);
  scene.files.push_back(path);
  return scene;
}

}  // namespace balls
