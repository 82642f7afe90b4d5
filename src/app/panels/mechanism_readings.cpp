#include "app/panels/mechanism_readings.hpp"

#include "engine/bodies/readings.hpp"
#include "engine/measure/free_body.hpp"
#include "geometry/pieces.hpp"

namespace balls {

static void drawBuoyancy(const Workspace& space, const Component& standing, std::size_t index) {
  const Settings& world = space.session.scene().settings;
  const std::optional<glm::dvec2> force = space.recorder.buoyancy().forceOn(index);
  heading("In the liquid", Font::text);
  if (standing.body() != nullptr)
    row("Weight", quantityText(bulkOf(standing).mass * world.gravityMagnitude(), "N", 3));
  row("Buoyancy", force ? quantityText(glm::dot(*force, world.upwards()), "N", 3) : "play to measure it");
  tooltip("How hard the liquid pushes it up, as the mean of the last second");
}

void drawBodyReadings(const Workspace& space) {
  const FrameState& frame = space.session.simulation();
  const std::size_t index = space.tools.selection.front().index;
  const Component& standing = space.tools.shown.scene.apparatus.components.at(index);
  if (space.tools.selection.size() > 1) return;
  if (frame.hasLiquid() && standing.isBarrier()) drawBuoyancy(space, standing, index);
  if (standing.body() == nullptr) return;
  std::vector<BodyForce> forces = forcesOnBody(frame, index);
  if (const auto steady = takeBuoyancy(frame, forces, space.recorder.buoyancy().presentForceOn(index)))
    forces.push_back(*steady);
  // A lever's torques are taken about its pivot, as in the law of the lever.
  const bool isLever =
      std::ranges::count_if(space.session.scene().apparatus.joints, [&](const Joint& own) {
        return own.kind == Joint::Kind::hinge && std::ranges::count(own.components, standing.name) > 0;
      }) == 1;
  const auto hinge = std::ranges::find(forces, BodyForce::Kind::joint, &BodyForce::kind);
  const glm::dvec2 pivot =
      isLever && hinge != forces.end() ? hinge->point : standing.toWorld(bulkOf(standing).centre);
  glm::dvec2 force(0);
  double anticlockwise = 0, clockwise = 0, scale = 0;
  for (const BodyForce& own : forces) {
    force += own.force;
    const double torque = cross(own.point - pivot, own.force) + own.torque;
    (torque > 0 ? anticlockwise : clockwise) += std::abs(torque);
    scale += glm::length(own.force);
  }
  // What is left of forces that cancel is noise.
  const auto beyond = [](double value, double noise) { return std::abs(value) > noise ? value : 0; };
  heading("Now", Font::text);
  row("Speed",
      quantityText(beyond(glm::length(standing.body()->velocity), 1e-7 * standing.outline().extent()), "m/s",
                   4));
  row("Spin", quantityText(beyond(standing.body()->spin, 1e-7), "rad/s", 4));
  row("Net force", quantityText(beyond(glm::length(force), 1e-3 * scale), "N", 3));
  row("Acceleration",
      quantityText(beyond(glm::length(force), 1e-3 * scale) / bulkOf(standing).mass, "m/s²", 3));
  const double noise =
      1e-3 * (anticlockwise + clockwise) + (isLever ? 1e-5 : 1e-3) * scale * standing.outline().extent();
  row("Net torque", quantityText(beyond(anticlockwise - clockwise, noise), "N m", 3));
  tooltip(isLever ? "About its hinge, anticlockwise" : "About its centre of mass, anticlockwise");
  if (!isLever) return;
  row("Anticlockwise", quantityText(beyond(anticlockwise, noise), "N m", 3));
  row("Clockwise", quantityText(beyond(clockwise, noise), "N m", 3));
  if (frame.steps() == 0 && frame.count() > 0) remark("Balls that lie on it count once you play.");
}

void drawJointReadings(const Workspace& space, const Joint& joint) {
  const JointReading now = readJoints(space.session.simulation()).at(space.tools.selection.front().index);
  const bool slides = joint.kind == Joint::Kind::slider;
  heading(now.isBroken ? "It has broken" : "Now", Font::text);
  if (now.isBroken) return;
  row("Travel", quantityText(now.travel, slides ? "m" : "°", 4));
  row("Speed", quantityText(now.speed, slides ? "m/s" : "rad/s", 4));
  row("Force", quantityText(glm::length(now.force), "N", 4));
  row("Torque", quantityText(now.torque, "N m", 4));
}

}  // namespace balls
