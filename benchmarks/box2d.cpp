#include <box2d/box2d.h>

#include <glm/vec2.hpp>

#include "peers.hpp"

namespace balls {

// Its recommended iterations. Sleeping would freeze the pile, and continuous collision is not needed at these
// speeds.
Outcome runBox2d(const Trial& trial) {
  b2World world({0, static_cast<float>(-trial.settings.gravity)});
  world.SetAllowSleeping(false);
  world.SetContinuousPhysics(false);
  b2FixtureDef fixture;
  fixture.friction = 0;
  fixture.restitution = static_cast<float>(trial.settings.restitution);
  if (trial.settings.restitution == 1) fixture.restitutionThreshold = 0;

  const glm::vec2 size = trial.settings.size;
  const b2BodyDef fixed;
  b2Body* walls = world.CreateBody(&fixed);
  for (const glm::vec2 side : {glm::vec2(-0.5, 0.5), {1.5, 0.5}, {0.5, -0.5}, {0.5, 1.5}}) {
    b2PolygonShape slab;
    slab.SetAsBox(size.x / 2, size.y / 2, {side.x * size.x, side.y * size.y}, 0);
    fixture.shape = &slab;
    walls->CreateFixture(&fixture);
  }
  std::vector<b2Body*> bodies;
  for (const Ball& ball : trial.balls) {
    b2BodyDef body;
    body.type = b2_dynamicBody;
    body.fixedRotation = true;
    body.position = {static_cast<float>(ball.position.x), static_cast<float>(ball.position.y)};
    body.linearVelocity = {ball.velocity.x, ball.velocity.y};
    b2CircleShape disc;
    disc.m_radius = ball.radius;
    fixture.shape = &disc;
    fixture.density = static_cast<float>(ball.mass / discArea(ball.radius));
    bodies.emplace_back(world.CreateBody(&body))->CreateFixture(&fixture);
  }
  return timeSteps(
      trial, [&] { world.Step(static_cast<float>(trial.h), 8, 3); },
      [&] {
        std::vector<Ball> balls = trial.balls;
        for (std::size_t i = 0; i < balls.size(); ++i) {
          balls[i].position = {bodies[i]->GetPosition().x, bodies[i]->GetPosition().y};
          balls[i].velocity = {bodies[i]->GetLinearVelocity().x, bodies[i]->GetLinearVelocity().y};
        }
        return balls;
      });
}

}  // namespace balls
