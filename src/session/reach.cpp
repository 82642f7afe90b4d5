#include "session/reach.hpp"

#include "io/scene_file.hpp"
#include "session/design.hpp"

namespace balls {
namespace {

// A piston's force and its lock are dials, as the world's settings are.
Apparatus withoutDials(Apparatus apparatus) {
  for (Component& component : apparatus.components) {
    if (auto* piston = std::get_if<Piston>(&component.motion))
      std::tie(piston->force, piston->locked) = std::tuple(0.0, false);
  }
  return apparatus;
}

Reach reachBetween(const Scene& old, const Scene& next) {
  const bool builds =
      withoutDials(old.apparatus) != withoutDials(next.apparatus) ||
      std::tie(old.groups, old.optics, old.instruments, old.description, old.pairs, old.links) !=
          std::tie(next.groups, next.optics, next.instruments, next.description, next.pairs, next.links);
  const bool run = !runAlike(old, next);
  return {run, run || builds || old.plots != next.plots || old.category != next.category, builds};
}

}  // namespace

Reach reachOf(const Command& command, const Scene& scene, const System& system) {
  return std::visit(
      Overloaded{
          [&](const Set& set) { return reachBetween(scene, changed(scene, set)); },
          [&](const Revise& revision) {
            const bool hasBalls = !revision.changed.empty() || !revision.added.empty();
            return hasBalls ? Reach{true, true, true} : reachBetween(scene, revision.scene);
          },
          [&](const Remove& remove) {
            const bool hasBalls =
                std::ranges::any_of(remove.items, [](Item item) { return item.kind <= Item::Kind::group; });
            return hasBalls ? Reach{true, true, true} : reachBetween(scene, without(scene, remove.items));
          },
          [&](const SetMouseJoint& pull) { return Reach{pull.joint || system.mouse}; },
          [&](const Hold& hold) { return Reach{!hold.targets.empty() || system.components().anyHeld()}; },
          [](const auto&) { return Reach{}; }},
      command);
}

}  // namespace balls
