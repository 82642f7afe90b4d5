#include <box2d/box2d.h>

#include <glm/trigonometric.hpp>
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
  fixture.friction = static_cast<float>(trial.settings.friction);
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
  std::vector<b2Body*> boxes;
  for (const Component& box : trial.boxes) {
    b2BodyDef body;
    body.type = b2_dynamicBody;
    body.position = {static_cast<float>(box.position.x), static_cast<float>(box.position.y)};
    body.angle = static_cast<float>(glm::radians(box.angle));
    // Its polygons have a skin, which is here a part of the box.
    const glm::vec2 half = std::get<Rectangle>(box.shape).size / 2.0;
    b2PolygonShape shape;
    shape.SetAsBox(half.x - b2_polygonRadius, half.y - b2_polygonRadius);
    fixture.shape = &shape;
    fixture.density = 1;
    boxes.emplace_back(world.CreateBody(&body))->CreateFixture(&fixture);
  }
  Outcome outcome = timeSteps(
      trial, [&] { world.Step(static_cast<float>(trial.h), 8, 3); },
      [&] {
        std::vector<Ball> balls = trial.balls;
        for (std::size_t i = 0; i < balls.size(); ++i) {
          balls[i].position = {bodies[i]->GetPosition().x, bodies[i]->GetPosition().y};
          balls[i].velocity = {bodies[i]->GetLinearVelocity().x, bodies[i]->GetLinearVelocity().y};
        }
        return balls;
      });
  for (const b2Body* body : boxes) {
    Component& box = outcome.boxes.emplace_back(trial.boxes[outcome.boxes.size()]);
    box.position = {body->GetPosition().x, body->GetPosition().y};
    box.angle = glm::degrees(body->GetAngle());
  }
  return outcome;
}

}  // namespace balls
