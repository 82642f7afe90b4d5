#include "session/edits/ball_edits.hpp"

#include "engine/emitters.hpp"
#include "engine/limits.hpp"
#include "engine/measure/queries.hpp"

namespace balls {

GroupList groupsOf(const FrameState& frame, std::span<const Ball> balls) {
  return {frame.matter(), frame.emitters().list(), balls};
}

std::size_t groupsNeeded(std::span<const Ball> balls) {
  return balls.empty() ? 0 : std::ranges::max(balls, {}, &Ball::group).group + std::size_t{1};
}

void nameGroups(Scene& scene) {
  const GroupList list(scene.matter(), {});
  for (std::size_t index = 0; index < scene.groups.size(); ++index) {
    if (scene.groups[index].name.empty()) scene.groups[index].name = list.names()[index];
  }
}

// Turns the balls' indices into the engine's groups, and gives the scene any that are new.
static void settleGroups(Design& design, Simulation& simulation, std::span<Ball> balls) {
  requireValid(simulation.settings(), balls);
  Scene& scene = design.scene;
  GroupList list = groupsOf(simulation, simulation.balls());
  if (const std::size_t needed = groupsNeeded(balls); needed > list.names().size()) {
    const std::size_t ofScene = scene.groups.size();
    if (list.names().size() > ofScene && list.groupAt(ofScene) >= FIRST_EMITTER_GROUP)
      throw Error("there is no group {}. Beside an emitter's own group, add one by setting balls.{}",
                  needed - 1, ofScene);
    for (std::size_t index = ofScene; index < needed; ++index) {
      const bool exists = index < list.names().size();
      scene.groups.push_back({.name = exists ? "added" : "", .takesAdded = exists, .hasTable = true});
      design.firstIds.push_back(0);
    }
    nameGroups(scene);
    simulation.setLaterGroup(scene.laterGroup());
    setMatter(simulation, scene.matter());
    list = groupsOf(simulation, {});
  }
  for (Ball& ball : balls) ball.group = list.groupAt(ball.group);
}

void editBalls(Design& design, Simulation& simulation, EditBalls edit) {
  if (edit.hasGroupIndices) settleGroups(design, simulation, edit.balls);
  if (edit.kind == EditBalls::Kind::rewrite) {
    rewriteBalls(simulation, edit.balls);
  } else if (edit.kind == EditBalls::Kind::add) {
    addBalls(simulation, std::move(edit.balls), edit.hasGroupIndices);
  } else {
    removeBalls(simulation, idsOf(edit.balls));
  }
  design.isTouched = true;
}

}  // namespace balls
