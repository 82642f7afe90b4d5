#include "session/edits/scope.hpp"

#include "engine/colliders/components.hpp"
#include "io/key_paths.hpp"
#include "io/scene_file.hpp"
#include "session/edits/scene_changes.hpp"

namespace balls {
namespace {

// A piston's force and its lock are dials, as the world's settings are.
Apparatus withoutDials(Apparatus apparatus) {
  for (Component& component : apparatus.components) {
    if (auto* piston = std::get_if<Piston>(&component.motion)) {
      piston->force = 0;
      piston->locked = false;
    }
  }
  return apparatus;
}

Scope scopeBetween(const Scene& old, const Scene& next) {
  const bool builds = withoutDials(old.apparatus) != withoutDials(next.apparatus) ||
                      std::tie(old.groups, old.optics, old.instruments, old.description, old.pairs, old.links,
                               old.title, old.lesson, old.racers) !=
                          std::tie(next.groups, next.optics, next.instruments, next.description, next.pairs,
                                   next.links, next.title, next.lesson, next.racers);
  const bool run = !runAlike(old, next);
  return {run, run || builds || old.plots != next.plots || old.category != next.category, builds};
}

}  // namespace

std::vector<std::size_t> mendedBy(const Assignments& values, const FrameState& frame) {
  const Components& components = frame.components();
  std::vector<std::size_t> mended;
  for (const auto& [key, value] : values) {
    if (value != "true" || !key.ends_with("enabled")) continue;
    const std::vector<std::string> words = wordsOf(key);
    if (words.size() != 3 || words[0] != "components") continue;
    std::vector<std::string> names(components.list().size());
    std::ranges::transform(components.list(), names.begin(), &Component::name);
    std::ranges::copy_if(PartNames(names).matching(words[1]), std::back_inserter(mended),
                         [&](std::size_t index) { return components.isBroken(index); });
  }
  return mended;
}

Scope scopeOf(const Command& command, const Scene& scene, const FrameState& frame) {
  return std::visit(
      Overloaded{
          [&](const Set& set) {
            Scope scope = scopeBetween(scene, changed(scene, set));
            scope.run |= !mendedBy(set.values, frame).empty();
            return scope;
          },
          [&](const Revise& revision) {
            const bool hasBalls = !revision.changed.empty() || !revision.added.empty();
            return hasBalls ? Scope{true, true, true} : scopeBetween(scene, revision.scene);
          },
          [&](const Remove& remove) {
            const bool hasBalls =
                std::ranges::any_of(remove.items, [](Item item) { return item.kind <= Item::Kind::group; });
            return hasBalls ? Scope{true, true, true} : scopeBetween(scene, without(scene, remove.items));
          },
          [&](const SetCount&) {
            return Scope{true, frame.hasLiquid(), frame.hasLiquid()};
          },
          [&](const SetMouseJoint& pull) {
            return Scope{.run = pull.joint || frame.mouse(), .isPull = true};
          },
          [&](const Hold& hold) {
            return Scope{.run = !hold.targets.empty() || frame.components().anyHeld(), .isPull = true};
          },
          [](const auto&) { return Scope{}; }},
      command);
}

}  // namespace balls
