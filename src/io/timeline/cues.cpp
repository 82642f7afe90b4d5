#include "io/timeline/cues.hpp"

#include <set>

#include "io/key_paths.hpp"
#include "io/scene_writer.hpp"
#include "io/tables/ball_csv.hpp"
#include "io/timeline/rule_keys.hpp"
#include "model/matter/references.hpp"

namespace balls {
namespace {

List listNamed(Scene& scene, const std::string& word) {
  Names lists;
  for (const Field& field : scene.fields()) {
    const auto* list = std::get_if<List>(&field.member);
    if (list == nullptr || field.key == "timeline") continue;
    if (field.key == word) return *list;
    lists.push_back(field.key);
  }
  throw Error("there is no list '{}'.{}", word, suggestion(word, lists));
}

std::string partText(Scene& scene, const PartPlace& place) {
  return valueText(Field("", Member(listNamed(scene, place.first).at(place.second)), ""));
}

// Returns where each part now is.
std::vector<PartPlace> addParts(Scene& scene, const Cue& cue, const FileReader& readFile) {
  std::vector<PartPlace> places;
  for (const auto& [key, text] : cue.add) {
    const std::vector<std::string> words = wordsOf(key);
    const std::string& list = words.front();
    const std::size_t end = listNamed(scene, list).size;
    // A part goes at the end, unless the key gives it a place.
    const std::size_t index = words.size() > 1 ? parseCount(words[1], end) : end;
    readInto(scene, Set(fmt::format("{}.{}", list, end), text), readFile);
    listNamed(scene, list).move(end, index);
    places.emplace_back(list, index);
  }
  return places;
}

void removeParts(Scene& scene, const Cue& cue) {
  if (cue.remove.empty()) return;
  std::map<std::string, std::vector<std::size_t>> indices;
  for (const auto& [name, index] : removedBy(scene, cue)) indices[name].push_back(index);
  indices.erase("ball");
  for (auto& [name, own] : indices) {
    std::ranges::sort(own);
    listNamed(scene, name).erase(own);
  }
  dropOrphans(scene);
}

// --set has no radius for a group that lists its balls. In a timeline they all take it, and keep their
// density.
bool resizesListed(Scene& scene, const Assignments::value_type& value, const Assignments& all) {
  const std::vector<std::string> words = wordsOf(value.first);
  if (words.size() != 3 || words[0] != "balls" || words[2] != "radius") return false;
  if (Set(all).has(fmt::format("balls.'{}'.table", words[1]))) return false;
  const std::vector<std::size_t> indices =
      inContext(value.first, [&] { return PartNames(listNamed(scene, "balls")).indicesOf(words[1]); });
  if (indices.size() != 1 || indices[0] >= scene.groups.size() || scene.groups[indices[0]].listed.empty())
    return false;
  Group& group = scene.groups[indices[0]];
  group.sizes.radius = changed({.groups = {{}}}, Set("balls.0.radius", value.second)).groups[0].sizes.radius;
  for (Ball& ball : group.listed) ball = ball.withRadius(group.sizes.radius.low);
  return true;
}

// Where the balls once started must not keep a world from shrinking.
void keepGroupsWithin(Scene& scene) {
  const glm::dvec2 size = scene.settings.size;
  for (Group& group : scene.groups) {
    if (group.region)
      group.region = {group.region->low * glm::min(size / group.region->high, 1.0),
                      glm::min(group.region->high, size)};
    for (glm::dvec2& point : group.line) point = glm::min(point, size);
    for (Ball& ball : group.listed) ball.position = glm::min(ball.position, size);
  }
}

void requireChangeable(const Cue& cue) {
  for (const auto& [key, text] : cue.set) {
    const std::vector<std::string> words = wordsOf(key);
    if (words.front() == "timeline" || words.front() == "film" || key == "world.packing")
      throw Error("{} is settled before the run starts, so a timeline cannot change it", key);
  }
  for (const auto& [key, text] : cue.from) {
    if (std::ranges::count(cue.set, key, &Assignments::value_type::first) == 0)
      throw Error("`from` has {}, which `set` has not", key);
  }
}

// Some keys bring others with them: what a file holds, or a position for points that are given in the world.
void completeKeys(Scene& before, Scene& after, Assignments& values) {
  for (const auto& value : Assignments(values)) {
    const std::string& key = value.first;
    const std::string last = wordsOf(key).back();
    if (std::ranges::count(Names{"points", "text", "image", "shape", "scattering", "csv", "potential",
                                 "picture", "pictures", "notes"},
                           last) == 0)
      continue;
    const std::vector<Located> old = locate(before, key.substr(0, key.rfind(last)) + "name"),
                               now = locate(after, key);
    for (std::size_t k = 0; k < now.size() && old.size() == now.size(); ++k) {
      Assignments whole = keysBetween(old[k].table, now[k].table, key.substr(0, key.rfind(last) - 1));
      if (last == "points" || last == "potential" || last == "notes")
        whole.emplace_back(key, valueText(now[k].field));
      for (const auto& change : whole) {
        std::erase_if(values, [&](const auto& own) {
          return own.first == change.first || (last == "csv" && own.first == key);
        });
        values.push_back(change);
      }
    }
  }
}

Scene withAdditions(Scene scene, const Cue& cue, const FileReader& readFile) {
  addParts(scene, cue, readFile);
  const glm::dvec2 size = scene.settings.size;
  Set set(cue.set);
  std::erase_if(set.values, [&](const auto& value) { return resizesListed(scene, value, cue.set); });
  if (!set.values.empty()) readInto(scene, set, readFile);
  if (scene.settings.size != size) keepGroupsWithin(scene);
  return scene;
}

}  // namespace

Scene withAdditions(Scene scene, const Cue& cue) {
  Scene files;
  return withAdditions(std::move(scene), cue, readerHere(files));
}

std::vector<PartPlace> removedBy(Scene& scene, const Cue& cue) {
  std::set<PartPlace, std::greater<>> parts;
  std::map<std::string, PartNames> lists;
  for (const std::string& key : cue.remove) {
    const std::vector<std::string> words = wordsOf(key);
    if (words.size() != 2)
      throw Error("expected a list and a name or an index, such as \"components.gate\"; got '{}'", key);
    if (words[0] == "ball") {
      parts.emplace(words[0], parseCount(words[1], FIRST_OBSTACLE_ID - 1));
      continue;
    }
    const PartNames& names = lists.try_emplace(words[0], listNamed(scene, words[0])).first->second;
    for (const std::size_t index : inContext(key, [&] { return names.indicesOf(words[1]); })) {
      if (index == names.size()) throw Error("{}: there are only {}, which count from 0", key, names.size());
      parts.emplace(words[0], index);
    }
  }
  return {parts.begin(), parts.end()};
}

Scene afterCue(Scene scene, const Cue& cue) {
  scene = withAdditions(std::move(scene), cue);
  removeParts(scene, cue);
  return scene;
}

void settleEntries(Scene& scene, const FileReader& readFile) {
  Scene running = scene;
  running.timeline = {};
  for (const std::size_t index : scene.timeline.order()) {
    Cue& cue = scene.timeline.edit()[index];
    inContext(cue.source.place, [&] {
      requireChangeable(cue);
      for (std::size_t k = 0; const auto& place : addParts(running, cue, readFile))
        cue.add[k++].second = partText(running, place);
      if (!cue.from.empty()) withAdditions(running, {.set = cue.from}, readFile);
      if (!cue.set.empty()) {
        Scene next = withAdditions(running, {.set = cue.set}, readFile);
        completeKeys(running, next, cue.set);
        if (next.settings.size != running.settings.size) requireReadable(next);
        running = std::move(next);
      }
      removeParts(running, cue);
      if (!cue.add.empty() || !cue.set.empty()) requireSoundRules(running);
      for (const std::string& table : {cue.addedBalls, cue.changedBalls}) {
        if (!table.empty()) parseBallCsv(table);
      }
      for (const double component : cue.drag.value_or(Haul()).components) {
        if (component >= static_cast<double>(running.apparatus.components.size()))
          throw Error("there is no component {} to drag", component);
      }
    });
  }
}

void settleTimeline(Scene& scene, const FileReader& readFile) {
  settleRules(scene, readFile);
  settleEntries(scene, readFile);
}

void settleTimeline(Scene& scene) {
  settleTimeline(scene, readerHere(scene));
}

void rescaleTimeline(Scene& scene, const std::function<void(Scene&)>& rescale) {
  rescaleEntries(scene, rescale);
  rescaleRules(scene, rescale);
}

void rescaleEntries(Scene& scene, const std::function<void(Scene&)>& rescale) {
  Scene running = scene;
  running.timeline = {};
  const auto rescaled = [&](const Scene& own, const Assignments& values) {
    Scene other = own;
    rescale(other);
    Locator inOther(other);
    Assignments result;
    for (const auto& value : values) {
      const std::vector<Located> found = inOther(value.first);
      if (found.empty() || found.front().field.isAbsent) result.push_back(value);
      for (const Located& each : found) {
        if (!each.field.isAbsent) result.emplace_back(each.key, valueText(each.field));
      }
    }
    return result;
  };
  for (const std::size_t index : scene.timeline.order()) {
    Cue& cue = scene.timeline.edit()[index];
    const auto places = addParts(running, cue, readerHere(running));
    if (!places.empty()) {
      Scene other = running;
      rescale(other);
      for (std::size_t k = 0; k < places.size(); ++k) cue.add[k].second = partText(other, places[k]);
    }
    if (!cue.from.empty()) cue.from = rescaled(withAdditions(running, {.set = cue.from}), cue.from);
    if (!cue.set.empty()) {
      running = withAdditions(running, {.set = cue.set});
      cue.set = rescaled(running, cue.set);
    }
    removeParts(running, cue);
  }
}

}  // namespace balls
