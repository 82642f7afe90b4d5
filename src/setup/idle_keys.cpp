#include "setup/idle_keys.hpp"

#include "io/scene_reader.hpp"
#include "model/matter/interactions.hpp"
#include "model/matter/pair_checks.hpp"

namespace balls {
namespace {

void findInPairs(const Scene& scene, IdleKeys& idle) {
  const auto changesPairs = [](const Cue& cue) {
    return Set(cue.set).has("pairs") || Set(cue.add).has("pairs") || !cue.remove.empty();
  };
  if (scene.pairs.empty() || std::ranges::any_of(scene.timeline.cues(), changesPairs)) return;
  std::ranges::move(idlePotentials(scene.matter(), scene.apparatus), std::back_inserter(idle));
  const std::vector<bool> idlePairs = pairsThatNeverTouch(scene.matter(), scene.apparatus);
  for (std::size_t index = 0; index < scene.pairs.size(); ++index) {
    const PairRule& rule = scene.pairs[index];
    BallMaterial material = rule.material;
    for (const Field& field : material.fields("")) {
      if (field.isAbsent || !idlePairs[index]) continue;
      idle.emplace_back(
          rule.groupsOrigin,
          fmt::format(
              "`{}` has no effect between {}. Only hard things that touch have it, and not balls with "
              "`lennard-jones` or a `potential`, or a surface that balls pass. Leave it out, or use "
              "`cohesion`",
              field.key, fmt::join(rule.groups, " and ")));
    }
  }
}

}  // namespace

IdleKeys idleKeysOf(const Scene& scene) {
  IdleKeys idle;
  findInPairs(scene, idle);
  for (std::size_t index = 0; const Component& own : scene.apparatus.components) {
    const std::string name = own.nameAt(index++);
    if (kindOf(own.surface).isForRays && (own.onHit || !own.tune.empty()))
      idle.emplace_back(Origin(),
                        fmt::format("{} has no effect on {}, since no ball meets a {}. Leave it out",
                                    own.onHit ? "`on-hit`" : "a tune", name, kindOf(own.surface).name));
  }
  for (std::size_t index = 0; index < scene.groups.size(); ++index) {
    const Group& group = scene.groups[index];
    if (!group.line.empty() && group.layout != Layout::automatic)
      idle.emplace_back(
          Origin(),
          fmt::format("`layout` has no effect on group {}, whose balls lie on a line. Leave it out", index));
  }
  for (const Cue& cue : scene.timeline.cues()) {
    if (cue.over == 0 && !cue.from.empty())
      idle.emplace_back(Origin{cue.source.place},
                        "`from` has no effect without `over`, which says how long the change takes");
  }
  return idle;
}

void requireNoNewIdleKeys(const IdleKeys& before, const Scene& scene) {
  const IdleKeys now = idleKeysOf(scene);
  if (now.size() <= before.size()) return;
  const auto [origin, reason] = *std::ranges::mismatch(now, before).in1;
  origin.fail(reason);
}

}  // namespace balls
