#include "io/timeline/rule_keys.hpp"

#include <map>

#include "io/timeline/cues.hpp"

namespace balls {
namespace {

bool anyRuleReachesOut(const Scene& scene) {
  return std::ranges::any_of(scene.apparatus.components,
                             [](const Component& own) { return own.onHit && own.onHit->reachesOut(); });
}

// Has `change` work on a scene whose timeline is one rule's `set`, and whose rules name nothing.
void changeSettings(Scene& scene, const std::function<void(Scene&)>& change) {
  Scene bare = scene;
  for (Component& own : bare.apparatus.components) {
    if (own.onHit)
      std::tie(own.onHit->remove, own.onHit->set) = std::tuple<std::vector<std::string>, Assignments>();
  }
  std::map<Assignments, Assignments> done;  // rings share their rule
  for (std::size_t index = 0; index < scene.apparatus.components.size(); ++index) {
    Component& own = scene.apparatus.components[index];
    if (!own.onHit || own.onHit->set.empty()) continue;
    if (!done.contains(own.onHit->set)) {
      bare.timeline.edit() = {{.set = own.onHit->set, .source = {"the rule of " + own.nameAt(index)}}};
      change(bare);
      done[own.onHit->set] = bare.timeline.cues().front().set;
    }
    own.onHit->set = done[own.onHit->set];
  }
}

void requireRemovable(const Scene& scene) {
  const std::vector<Component>& components = scene.apparatus.components;
  Names known;
  for (const Component& own : components) {
    if (!own.name.empty()) known.push_back(own.name);
  }
  sortUnique(known);
  for (std::size_t index = 0; index < components.size(); ++index) {
    const std::optional<HitRule>& rule = components[index].onHit;
    if (!rule) continue;
    for (const std::string& name : rule->remove) {
      if (std::ranges::none_of(known, [&](std::string_view own) { return isNameOf(name, own); }))
        throw Error("the rule of {}: there is no component named '{}' to remove.{}",
                    components[index].nameAt(index), name,
                    name.find('.') != std::string::npos
                        ? R"( Switch any other part off, as with set = { "emitters.tap.enabled" = false })"
                    : known.empty() ? ""
                                    : suggestion(name, known));
    }
  }
}

}  // namespace

void settleRules(Scene& scene, const FileReader& readFile) {
  if (!anyRuleReachesOut(scene)) return;
  requireRemovable(scene);
  changeSettings(scene, [&](Scene& own) { settleEntries(own, readFile); });
}

void requireSoundRules(const Scene& scene) {
  if (!anyRuleReachesOut(scene)) return;
  Scene copy = scene;
  settleRules(copy, readerHere(copy));
}

void rescaleRules(Scene& scene, const std::function<void(Scene&)>& rescale) {
  if (anyRuleReachesOut(scene)) changeSettings(scene, [&](Scene& own) { rescaleEntries(own, rescale); });
}

}  // namespace balls
