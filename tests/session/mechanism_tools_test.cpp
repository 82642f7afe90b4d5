#include "engine/bodies/readings.hpp"
#include "engine/colliders/components.hpp"
#include "engine/measure/free_body.hpp"
#include "io/scene_writer.hpp"
#include "session/saving.hpp"
#include "session/tools_fixture.hpp"

namespace balls::test {

class MechanismTools : public Tools {
 protected:
  void openText(const std::string& text) { open(parseScene(text + "\nview = { paused = true }", "built")); }
  [[nodiscard]] Component standing(std::size_t index) const {
    return session.simulation().components().standing().at(index);
  }
  void play(double seconds) {
    playback.paused = false;
    for (int left = static_cast<int>(seconds * 20); left > 0; --left) playback.play(0.05, never);
    playback.paused = true;
    tools.refresh();
  }
};

static double sizeOf(const std::vector<BodyForce>& forces, BodyForce::Kind kind) {
  const auto found = std::ranges::find(forces, kind, &BodyForce::kind);
  return found == forces.end() ? 0 : glm::length(found->force);
}

TEST_F(MechanismTools, GrabHoldsABodyByThePointThatWasClicked) {
  openText(R"(world = { size = [16, 9], gravity = 10 }
    components = [{ shape = "box", position = [8, 0.1], size = [3, 0.2], body = { mass = 2 } }])");
  playback.paused = false;
  const Pointer held = pull("Pointer", {9.4, 0.1}, {10, 6}, 50);
  for (int k = 0; k < 150; ++k) frame(held);
  EXPECT_LT(glm::distance(standing(0).toWorld({1.4, 0}), glm::dvec2(10, 6)), 0.05);
  EXPECT_NEAR(standing(0).angle, 90, 5);
  tools.release(held);
  play(0.5);
  EXPECT_LT(standing(0).position.y, 4);
}

TEST_F(MechanismTools, AHingeThatIsAddedInMidRunHoldsTheBodyWhereItThenIs) {
  openText(R"(world = { size = [16, 9] }
    components = [{ shape = "box", position = [4, 4], size = [3, 0.4], body = { mass = 2, velocity = [2, 0] } }])");
  play(2);
  const glm::dvec2 inBody = standing(0).toFrame({9, 4});
  click("Hinge", {9, 4});
  play(1);
  EXPECT_LT(glm::distance(standing(0).toWorld(inBody), glm::dvec2(9, 4)), 1e-3);
  EXPECT_LT(glm::distance(*session.scene().apparatus.joints.at(0).at, glm::dvec2(4, 4) + inBody), 1e-4);
  session.apply(Undo());
  EXPECT_TRUE(session.scene().apparatus.joints.empty());
  play(1);
  EXPECT_NEAR(standing(0).position.x, 10, 0.1);
}

TEST_F(MechanismTools, ACarIsBuiltCopiedAndSavedAndDrives) {
  openText("world = { size = [16, 9], gravity = 10, restitution = 0.2, friction = 1 }");
  drag("Block", {1, 0.4}, {4, 1});
  for (const double x : {1.4, 3.6}) {
    drag("Circle", {x, 0.6}, {x + 0.6, 0.6});
    click("Motor", {x, 0.6});
  }
  EXPECT_THAT(session.scene().apparatus.joints.back().components,
              testing::ElementsAre("circle 2", "block 1"));
  tools.select({{Item::Kind::component, 0}, {Item::Kind::component, 1}, {Item::Kind::component, 2}});
  tools.copy();
  tools.paste({{9, 0.6}, pixel});
  EXPECT_THAT(session.scene().apparatus.joints.at(3).components, testing::ElementsAre("circle 4", "block 2"));
  open(parseScene(sceneToToml(startingScene(session)), "saved"));
  play(2);
  for (const std::size_t car : {0, 3}) EXPECT_NEAR(standing(car).body()->velocity.x, 2 * 0.6, 0.02);
}

TEST_F(MechanismTools, AHingeFindsTheCentreOfMassAndAMotorFindsTheHinge) {
  openText(R"(world = { size = [16, 9], gravity = 10 }
      components = [{ name = "vane", shape = "polygon", points = [[4, 4], [8, 4], [4.3, 7.1]], body = { mass = 2 } }])");
  click("Hinge", {5.43, 5.03});
  click("Motor", {7, 4.2});
  ASSERT_EQ(session.scene().apparatus.joints.size(), 1U);
  const Joint& hinge = session.scene().apparatus.joints.front();
  EXPECT_TRUE(hinge.motor);
  EXPECT_LT(glm::distance(hinge.at.value_or(glm::dvec2(0)), glm::dvec2(16.3, 15.1) / 3.0), 1e-4);
}

TEST_F(MechanismTools, WhatIsDrawnWhereABodyStartedStillOpens) {
  openText(R"(world = { size = [16, 9], gravity = 10, restitution = 0 }
    components = [{ shape = "box", position = [4, 7], size = [1, 1], body = { mass = 2 } }])");
  play(2);
  drag("Block", {3.8, 6.8}, {4.8, 7.8});
  open(parseScene(sceneToToml(startingScene(session)), "saved"));
  play(3);
  EXPECT_GT(glm::distance(standing(0).position, standing(1).position), 0.98);
}

TEST_F(MechanismTools, TheScrubberTakesBodiesBackAndOnAgainToTheBit) {
  open(loadScene("dominoes"));
  play(1.5);
  const std::uint64_t steps = session.simulation().steps(), hash = session.simulation().measure().stateHash;
  playback.scrubTo(0.3);
  while (playback.isSeeking()) playback.play(0.02, never);
  EXPECT_NEAR(standing(5).angle, 0, 0.1);
  while (session.simulation().steps() < steps) playback.stepOnce();
  EXPECT_EQ(session.simulation().measure().stateHash, hash);
}

TEST_F(MechanismTools, TheForcesOnARollingBallAndOnABobAreToldApart) {
  openText(R"(world = { size = [16, 9], gravity = [6, -8], friction = 1, restitution = 0 }
    balls = [{ table = "x,y,radius,mass\n2,0.2,0.2,3\n9.2,5.4,0.2,2" }]
    links = [{ ball = 1, anchor = [8, 7] }])");
  play(0.5);
  const auto forces = forcesOnBalls(session.simulation(), pickBalls(session.simulation(), {0, 1}));
  using enum BodyForce::Kind;
  EXPECT_NEAR(sizeOf(forces[0], weight), 30, 1e-4);
  EXPECT_NEAR(sizeOf(forces[0], normal), 24, 0.05);
  EXPECT_NEAR(std::ranges::find(forces[0], friction, &BodyForce::kind)->force.x, -3 * 6 / 3.0, 0.05);
  EXPECT_NEAR(sizeOf(forces[1], tension), 20, 0.02);
  EXPECT_EQ(forces[1].size(), 2U);
}

TEST_F(MechanismTools, EachBallOnASeesawHasItsOwnTorque) {
  open(parseScene(R"(world = { size = [6, 4], gravity = 10, restitution = 0, friction = 0.5 }
      balls = [{ table = "x,y,radius,mass\n2,1.15,0.1,0.1\n3.5,1.15,0.1,0.2" }]
      components = [{ name = "plank", shape = "box", position = [3, 1], size = [4, 0.1], body.mass = 1 }]
      joints = [{ components = ["plank"], at = [3, 1] }])",
                  "seesaw"));
  session.simulation().advanceTo(0.3);
  std::vector<double> torques;
  for (const BodyForce& own : forcesOnBody(session.simulation(), 0)) {
    if (own.kind == BodyForce::Kind::normal)
      torques.push_back(cross(own.point - glm::dvec2(3, 1), own.force));
  }
  EXPECT_THAT(torques, testing::ElementsAre(testing::DoubleNear(1, 0.01), testing::DoubleNear(-1, 0.01)));
}

TEST_F(MechanismTools, ABallThatIsClickedIntoANewSceneIsThereAfterGoingBack) {
  open(loadScene("empty"));
  click("Pointer", {2, 2});
  session.simulation().advanceTo(0.1);
  session.apply(Reset{true});
  ASSERT_EQ(balls().size(), 1U);
  EXPECT_NEAR(balls()[0].position.y, 2, 1e-6);
}

}  // namespace balls::test
