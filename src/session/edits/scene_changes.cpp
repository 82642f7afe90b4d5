#include "session/edits/scene_changes.hpp"

#include "engine/limits.hpp"
#include "io/scene_file.hpp"
#include "model/matter/references.hpp"

namespace balls {

bool runAlike(const Scene& a, const Scene& b) {
  return std::tie(a.settings, a.groups, a.apparatus, a.optics, a.pairs, a.links, a.timeline) ==
         std::tie(b.settings, b.groups, b.apparatus, b.optics, b.pairs, b.links, b.timeline);
}

void copyAnnotations(const Scene& from, Scene& to) {
  std::tie(to.title, to.description, to.category, to.instruments, to.plots, to.lesson, to.racers) = std::tie(
      from.title, from.description, from.category, from.instruments, from.plots, from.lesson, from.racers);
}

bool makesOtherBalls(const Scene& before, const Scene& after, std::size_t index) {
  if (index >= before.groups.size()) return true;
  const Group& old = before.groups[index];
  Group now = after.groups[index];
  if (now.isFilled() != old.isFilled()) return true;
  std::tie(now.name, now.fixed, now.takesAdded, now.material, now.names, now.pictures) =
      std::tie(old.name, old.fixed, old.takesAdded, old.material, old.names, old.pictures);
  return now != old;
}

bool groupsDiffer(const Scene& before, const Scene& after) {
  for (std::size_t index = 0; index < after.groups.size(); ++index) {
    if (makesOtherBalls(before, after, index)) return true;
  }
  return false;
}

std::vector<std::size_t> emittersOfOtherKind(const Scene& before, const Scene& after) {
  const std::vector<Emitter>& old = before.apparatus.emitters;
  const std::vector<Emitter>& now = after.apparatus.emitters;
  std::vector<std::size_t> found;
  // In a list that has grown shorter, those that are left are as they were.
  for (std::size_t index = 0; index < old.size() && old.size() <= now.size(); ++index) {
    if (old[index].material.liquid.has_value() != now[index].material.liquid.has_value())
      found.push_back(index);
  }
  return found;
}

static bool shapesDiffer(const Scene& before, const Scene& after) {
  const auto takesSameRoom = [](const Component& a, const Component& b) {
    return std::tie(a.shape, a.position, a.angle, a.fill, a.copies) ==
           std::tie(b.shape, b.position, b.angle, b.fill, b.copies);
  };
  return !std::ranges::equal(before.apparatus.components, after.apparatus.components, takesSameRoom);
}

bool basinsDiffer(const Scene& before, const Scene& after) {
  return std::ranges::any_of(after.groups, &Group::isFilled) && shapesDiffer(before, after);
}

bool placesDiffer(const Scene& before, const Scene& after) {
  const auto isScattered = [](const Group& own) { return own.count > own.listed.size() && own.line.empty(); };
  return std::ranges::any_of(after.groups, isScattered) && shapesDiffer(before, after);
}

void validate(const Scene& scene) {
  for (const Group& group : scene.groups) requireValid(scene.settings, group.listed);
  requireReadable(scene);
}

Scene without(Scene scene, Items items) {
  std::ranges::sort(items);
  forEachList(scene, [&](Item::Kind kind, auto& list) {
    std::vector<std::size_t> indices;
    for (const Item item : items) {
      if (item.kind == kind && kind != Item::Kind::group) indices.push_back(item.index);
    }
    eraseAt(list, indices);
  });
  dropOrphans(scene);
  return scene;
}

void forgetList(Group& group) {
  if (!group.listed.empty()) {
    group.sizes = {Range{1, 1} * group.listed.front().radius, group.listed.front().mass};
    group.charge += group.listed.front().charge;
  }
  group.listed = std::vector<Ball>();
  group.images = std::vector<glm::ivec2>();
  group.hasTable = false;
}

std::vector<PlotSettings> usualPlots(const Scene& scene) {
  using Kind = PlotSettings::Kind;
  const std::vector<Component>& components = scene.apparatus.components;
  std::vector<PlotSettings> plots;
  if (scene.optics.hasRays()) plots.push_back({.kind = Kind::histories});
  if (std::ranges::any_of(components, &Component::bins) && !scene.optics.ballsMakeLight())
    plots.push_back({.kind = Kind::monitors});
  if (std::ranges::any_of(components, &Component::piston)) plots.push_back({.y = "pressure"});
  if (std::ranges::any_of(scene.groups, &Group::equalSpeeds)) plots.push_back({.kind = Kind::speeds});
  if (plots.empty() && scene.count() > 0)
    plots.push_back({.name = "Energy", .y = "energy, kinetic-energy, potential-energy"});
  return plots;
}

}  // namespace balls
