#include "editor/forces/orbits.hpp"

#include "core/quantity_text.hpp"
#include "editor/forces/force_presets.hpp"

namespace balls {

std::optional<Ball> primaryOf(const Ball& satellite, std::span<const Ball> balls, double leastMass,
                              const Settings& world) {
  std::optional<Ball> found;
  double strongest = 0;
  for (const Ball& ball : balls) {
    if (ball.id == satellite.id || ball.mass < leastMass) continue;
    const glm::dvec2 way = world.shortestWay(ball.position - satellite.position);
    const double pull = ball.mass / glm::dot(way, way);
    if (pull <= strongest) continue;
    strongest = pull;
    found = ball;
  }
  return found;
}

// The force K / r² bends the relative motion, whose mass is the reduced one: μ v² / r = K / r².
glm::dvec2 circularVelocity(const Ball& satellite, const Ball& primary, const Settings& world) {
  const glm::dvec2 way = world.shortestWay(satellite.position - primary.position);
  const double distance = glm::length(way), masses = double{satellite.mass} * primary.mass;
  const double strength = world.gravitation * masses - world.coulomb * satellite.charge * primary.charge;
  if (!(strength > 0 && distance > 0)) return {0, 0};
  const double reducedMass = masses / (double{satellite.mass} + primary.mass);
  return glm::dvec2(-way.y, way.x) / distance * std::sqrt(strength / (reducedMass * distance));
}

void turnOnGravitation(Scene& scene, double primaryMass) {
  Settings& world = scene.settings;
  if (world.gravitation == 0) world.gravitation = rounded(usualPull(scene) / primaryMass, 1);
}

void prepareForOrbits(Scene& scene) {
  scene.settings.gravity = scene.settings.gravityAcross = 0;
  scene.view.paths = true;
}

Revise circularOrbit(const Session& session, const Ball& satellite) {
  Revise revision{session.scene()};
  Settings& world = revision.scene.settings;
  const std::vector<Ball> balls = session.simulation().balls();
  std::optional<Ball> primary = primaryOf(satellite, balls, 2 * satellite.mass, world);
  if (!primary) primary = primaryOf(satellite, balls, satellite.mass, world);
  if (!primary) throw Error("no other ball is as heavy as this one, so it has nothing to go round");
  if (circularVelocity(satellite, *primary, world) == glm::dvec2(0))
    turnOnGravitation(revision.scene, double{primary->mass} + satellite.mass);
  glm::dvec2 relative = circularVelocity(satellite, *primary, world);
  if (relative == glm::dvec2(0))
    throw Error("its charge and that of ball {} repel more than their masses attract", primary->id);
  if (glm::dot(relative, glm::dvec2(satellite.velocity - primary->velocity)) < 0) relative = -relative;

  const double share = satellite.mass / (double{satellite.mass} + primary->mass);
  const glm::dvec2 common = glm::mix(glm::dvec2(primary->velocity), glm::dvec2(satellite.velocity), share);
  for (const auto& [ball, part] : {std::pair(satellite, 1 - share), std::pair(*primary, -share)}) {
    BallChange& change = revision.changed.emplace_back(BallChange{ball, ball});
    change.after.velocity = common + part * relative;
    // The velocity suits only this place, so the scene's list must take that too.
    change.before.position = glm::dvec2(-1);
  }
  prepareForOrbits(revision.scene);
  return revision;
}

}  // namespace balls
