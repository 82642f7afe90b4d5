#include "session/standing.hpp"

#include "engine/bodies/readings.hpp"
#include "engine/colliders/components.hpp"
#include "geometry/box_grid.hpp"

namespace balls {

Scene standingScene(Scene scene, const FrameState& frame) {
  const std::vector<Component> started =
      std::exchange(scene.apparatus.components, frame.components().standing());
  carryFastenings(scene, started);
  std::vector<Joint>& joints = scene.apparatus.joints;
  if (std::ranges::none_of(joints, [](const Joint& own) { return own.breakForce.has_value(); })) return scene;
  for (std::size_t index = 0; const JointReading& own : readJoints(frame)) {
    if (own.isBroken) joints.at(index).components.clear();
    ++index;
  }
  return scene;
}

void allowOverlaps(Scene& scene) {
  std::vector<Component>& components = scene.apparatus.components;
  if (std::ranges::none_of(components, &Component::body)) return;
  const auto allow = [&](std::size_t index) {
    if (auto* body = std::get_if<Body>(&components[index].motion)) body->mayOverlap = true;
  };
  const Region world{{0, 0}, scene.settings.size};
  std::vector<Region> boxes;
  for (const Component& own : components) {
    // Those that only touch are apart.
    const Region box =
        boxes.emplace_back(own.bounds().grown(own.body() != nullptr ? -1e-6 * own.outline().extent() : 0));
    if (!world.holds(box.low) || !world.holds(box.high)) allow(boxes.size() - 1);
  }
  for (const glm::uvec2 pair :
       BoxGrid(scene.settings, boxes).overlapping(scene.settings, boxes, boxes.size())) {
    allow(pair.x);
    allow(pair.y);
  }
}

}  // namespace balls
