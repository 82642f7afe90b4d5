#include <chipmunk/chipmunk.h>

#include <cmath>

#include "peers.hpp"

namespace balls {

// Its default ten iterations, with the spatial hash that it recommends for bodies of one size.
Outcome runChipmunk(const Trial& trial) {
  cpSpace* space = cpSpaceNew();
  cpSpaceSetGravity(space, {0, -trial.settings.gravity});
  cpSpaceSetCollisionSlop(space, 0.005);
  cpSpaceUseSpatialHash(space, 2, static_cast<int>(10 * trial.balls.size()));
  std::vector<cpShape*> shapes;
  std::vector<cpBody*> bodies;
  // It multiplies the elasticities of the two shapes.
  const auto add = [&](cpShape* shape) {
    cpShapeSetElasticity(shapes.emplace_back(cpSpaceAddShape(space, shape)),
                         std::sqrt(trial.settings.restitution));
  };

  constexpr double thickness = 5;
  const glm::dvec2 far = trial.settings.size + thickness;
  const std::vector<cpVect> corners{
      {-thickness, -thickness}, {far.x, -thickness}, {far.x, far.y}, {-thickness, far.y}};
  for (std::size_t k = 0; k < 4; ++k)
    add(cpSegmentShapeNew(cpSpaceGetStaticBody(space), corners[k], corners[(k + 1) % 4], thickness));
  for (const Ball& ball : trial.balls) {
    cpBody* body = bodies.emplace_back(cpSpaceAddBody(space, cpBodyNew(ball.mass, INFINITY)));
    cpBodySetPosition(body, {ball.position.x, ball.position.y});
    cpBodySetVelocity(body, {ball.velocity.x, ball.velocity.y});
    add(cpCircleShapeNew(body, ball.radius, cpvzero));
  }
  Outcome outcome = timeSteps(
      trial, [&] { cpSpaceStep(space, trial.h); },
      [&] {
        std::vector<Ball> balls = trial.balls;
        for (std::size_t i = 0; i < balls.size(); ++i) {
          balls[i].position = {cpBodyGetPosition(bodies[i]).x, cpBodyGetPosition(bodies[i]).y};
          balls[i].velocity = {cpBodyGetVelocity(bodies[i]).x, cpBodyGetVelocity(bodies[i]).y};
        }
        return balls;
      });
  cpSpaceFree(space);
  for (cpShape* shape : shapes) cpShapeFree(shape);
  for (cpBody* body : bodies) cpBodyFree(body);
  return outcome;
}

}  // namespace balls
