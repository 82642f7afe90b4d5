#include "session/edits/present_scene.hpp"

#include "engine/bodies/readings.hpp"
#include "engine/colliders/components.hpp"
#include "engine/matter/link_edits.hpp"
#include "engine/measure/queries.hpp"
#include "session/edits/scene_changes.hpp"

namespace balls {

Scene resumable(const Design& design, const ViewScript& view, const Simulation& simulation, double origin) {
  Scene saved = design.scene;
  saved.view = view.unwound(saved.view);
  saved.timeline = design.script.rest(simulation.time(), origin);
  if (saved.film.pictureAt) saved.film.pictureAt = std::max(*saved.film.pictureAt - origin, 0.0);
  if (!simulation.components().anyHeld()) return saved;
  for (std::size_t index = 0; const Component& own : simulation.components().standing())
    saved.apparatus.components[index++].position =
        glm::clamp(own.position, glm::dvec2(0), saved.settings.size);
  return saved;
}

Scene presentScene(Scene scene, Simulation& simulation) {
  const FrameState& frame = simulation;
  const double overlap =
      frame.mayOverlap() ? 0 : std::min(std::ceil(1001 * simulation.overlaps().worst) / 1000, 1.0);
  scene.apparatus = {frame.components().restarting(), frame.emitters().restarting(frame.time()),
                     presentJoints(frame), frame.forceFields()};
  std::ranges::for_each(scene.groups, forgetList);
  scene.links = presentLinks(frame);
  std::erase_if(scene.racers, [&](const Racer& own) { return !findBall(frame, own.ball); });
  std::map<std::size_t, std::vector<Ball>> emitted;
  for (const Ball& ball : frame.balls()) {
    if (ball.group >= FIRST_EMITTER_GROUP) {
      emitted[ball.group - FIRST_EMITTER_GROUP].push_back(ball);
      continue;
    }
    if (ball.group >= scene.groups.size()) scene.groups.resize(ball.group + 1U);
    scene.groups[ball.group].listed.push_back(ball);
  }
  if (!emitted.empty() && frame.laterGroup() == scene.groups.size()) scene.groups.emplace_back();
  for (auto& [index, balls] : emitted) {
    const Emitter& emitter = scene.apparatus.emitters.at(index);
    scene.groups.push_back({.name = emitter.name, .listed = std::move(balls), .material = emitter.material});
  }
  for (Group& group : scene.groups) {
    // The balls have had their drift, their charges and their colours.
    if (!group.listed.empty())
      group = {.name = group.name,
               .overlap = overlap,
               .listed = std::move(group.listed),
               .material = group.material};
    group.count = group.listed.size();
    group.takesAdded = &group - scene.groups.data() == frame.laterGroup();
  }
  return scene;
}

}  // namespace balls
