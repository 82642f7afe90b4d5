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
  const glm::dvec2 centre = standing.toWorld(bulkOf(standing).centre);
  glm::dvec2 force(0);
  double torque = 0, scale = 0;
  for (const BodyForce& own : forces) {
    force += own.force;
    torque += cross(own.point - centre, own.force) + own.torque;
    scale += glm::length(own.force);
  }
  // What is left of forces that cancel is noise.
  const auto beyond = [](double value, double noise) { return std::abs(value) > noise ? value : 0; };
  heading("Now", Font::text);
  row("Speed", quantityText(glm::length(standing.body()->velocity), "m/s", 4));
  row("Spin", quantityText(standing.body()->spin, "rad/s", 4));
  row("Net force", quantityText(beyond(glm::length(force), 1e-3 * scale), "N", 3));
  row("Net torque", quantityText(beyond(torque, 1e-3 * scale * standing.outline().extent()), "N m", 3));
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
