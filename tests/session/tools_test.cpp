// The tools that act on the running balls.
#include "engine/colliders/components.hpp"
#include "session/tools_fixture.hpp"

namespace balls::test {

TEST_F(Tools, AThrowHasTheVelocityOfTheCursor) {
  drag("Pointer", {4, 4}, {5, 4.5});
  EXPECT_NEAR(balls().at(0).velocity.x, 5, 1e-4);
  EXPECT_NEAR(balls().at(0).velocity.y, 2.5, 1e-4);
  EXPECT_FALSE(session.simulation().mouse());
}

TEST_F(Tools, AThrowSelectsNothingAndAClickDisturbsNothing) {
  session.apply(Place{0, {}, {1, 0}});
  click("Pointer", {4, 4});
  EXPECT_EQ(balls().at(0).velocity, glm::vec2(1, 0));
  EXPECT_EQ(tools.selection, (Items{{Item::Kind::ball, 0}}));
  click("Pointer", {8, 8});
  EXPECT_EQ(std::tuple(tools.selection.size(), tools.inspected.has_value(), balls().size()),
            std::tuple(0U, false, 1U));
  drag("Pointer", balls().at(0).position, {5, 6});
  EXPECT_GT(balls().at(0).velocity.y, 5);
  EXPECT_TRUE(tools.selection.empty());
  EXPECT_FALSE(session.document.hasUnsavedWork());
}

TEST_F(Tools, ABallThatIsHeldIsCaught) {
  session.apply(Place{0, {}, {1, 0}});
  drag("Pointer", {4, 4}, {4, 4}, 50);
  EXPECT_NEAR(balls().at(0).position.x, 4, 0.01);
  EXPECT_EQ(balls().at(0).velocity, glm::vec2(0));
}

TEST_F(Tools, AClickStartsAndStopsAStopwatchAndADragOnlyMovesIt) {
  const auto watch = [&] { return session.scene().instruments.at(0); };
  click("Watch", {8, 7});
  drag("Pointer", {8, 7}, {6, 7});
  EXPECT_EQ(watch().position, glm::dvec2(6, 7));
  EXPECT_FALSE(watch().started);
  click("Pointer", {6, 7});
  frame({});
  click("Pointer", {6, 7});
  EXPECT_NEAR(watch().stopped.value_or(0) - watch().started.value_or(0), 0.04, 0.02);
}

TEST_F(Tools, WhilePausedABallIsPutDownAtRest) {
  playback.paused = true;
  drag("Pointer", {4, 4}, {7, 2});
  EXPECT_EQ(balls().at(0).position, glm::dvec2(7, 2));
  EXPECT_EQ(balls().at(0).velocity, glm::vec2(0));
}

TEST_F(Tools, AClickAddsABallOnlyWhereThereIsRoom) {
  pixel = 0.002;
  drag("Pointer", {8, 8}, {8, 8});
  EXPECT_EQ(balls().at(1).position, glm::dvec2(8, 8));
  EXPECT_THAT(errorOf([&] { drag("Pointer", {12, 5.05}, {12, 5.05}, 1); }), testing::HasSubstr("no room"));
  EXPECT_EQ(balls().size(), 2U);
}

TEST_F(Tools, EraseTakesWhatPourGaveAndEachStrokeIsOneUndo) {
  drag("Pour", {8, 7}, {8, 7});
  const std::size_t poured = balls().size();
  EXPECT_GT(poured, 10U);
  drag("Erase", {8, 7}, {8, 7});
  EXPECT_EQ(balls().size(), 1U);
  session.apply(Undo());
  EXPECT_EQ(balls().size(), poured);
  session.apply(Undo());
  EXPECT_EQ(balls().size(), 1U);
}

TEST_F(Tools, TheBrushesPullPushHeatAndCool) {
  const auto velocityAfter = [&](std::string_view tool) {
    drag(tool, {4.5, 4}, {4.5, 4}, 2);
    return balls().front().velocity;
  };
  EXPECT_GT(velocityAfter("Attract").x, 0);
  session.apply(Undo());
  EXPECT_LT(velocityAfter("Repel").x, 0);
  session.apply(Undo());
  const float heated = glm::length(velocityAfter("Heat"));
  EXPECT_GT(heated, 0);
  EXPECT_LT(glm::length(velocityAfter("Cool")), 0.7 * heated);
}

TEST_F(Tools, DrawAddsAWallOrAPegAndMoveKeepsAllButThePlace) {
  playback.paused = true;
  drag("Wall", {1, 1}, {3, 1.8});
  drag("Wall", {8, 1}, {8, 1});
  ASSERT_EQ(components().size(), 3U);
  EXPECT_LT(glm::distance(components()[1].toWorld(components()[1].outline().points[1]), {3, 1.8}), 1e-7);
  EXPECT_TRUE(components()[2].outline().isCircle());

  Component moved = components().front();
  moved.position = {10, 6};
  drag("Pointer", {12.5, 4}, {10.5, 6});
  EXPECT_TRUE(components().front() == moved);
  EXPECT_TRUE(session.simulation().components().list() == components());
}

TEST_F(Tools, ACancelledGestureLeavesNothing) {
  tools.choose("Wall");
  tools.press({{1, 1}, 0.02});
  tools.move({{3, 3}, 0.02});
  tools.refresh();
  EXPECT_EQ(tools.shown.scene.apparatus.components.size(), 2U);
  tools.choose("Erase");
  tools.release({{3, 3}, 0.02});
  tools.refresh();
  EXPECT_EQ(tools.shown.scene.apparatus.components.size(), 1U);
}

TEST_F(Tools, TheInspectedBallIsFollowedUntilItIsGone) {
  session.apply(Place{0, {}, {1, 0}});
  drag("Pointer", {4, 4}, {4, 4});
  tools.refresh();
  EXPECT_NEAR(tools.paths.present().at(0).points().back().position.x, 4 + session.simulation().time(), 1e-5);
  session.apply(SetCount{0});
  tools.refresh();
  EXPECT_FALSE(tools.inspected);
}

TEST_F(Tools, HeatAndCoolStopAtTheirTargets) {
  open(parseScene("balls = [{ count = 2000, radius = 0.02, mass = 1, temperature = 1 }]", "gas"));
  pixel = 1;
  tools.settings.cold = 0.25;
  drag("Heat", {8, 4}, {8, 4}, 100);
  EXPECT_NEAR(playback.measurements().temperature, 4, 0.3);
  drag("Cool", {8, 4}, {8, 4}, 30);
  EXPECT_NEAR(playback.measurements().temperature, 0.25, 0.02);
}

TEST_F(Tools, AttractGathersACrowdInThreeSeconds) {
  open(loadScene("bounce"));
  const auto near = [&] {
    return std::ranges::count_if(balls(), [](const Ball& ball) {
      return glm::distance(ball.position, {8, 6}) < 2.5;
    });
  };
  const auto before = near();
  drag("Attract", {8, 6}, {8, 6}, 150);
  EXPECT_GT(near(), 2 * before);
}

TEST_F(Tools, ADraggedWallStrikesABallAtItsOwnSpeed) {
  session.apply(Hold{{{0, {2, 4}}}, 3});
  session.simulation().advanceTo(2.5);
  EXPECT_NEAR(balls().at(0).velocity.x, -6, 1e-3);
  session.letGo();
  EXPECT_NEAR(components().front().position.x, 4.5, 1e-4);
}

TEST_F(Tools, ASlowPistonHeatsItsGasAlongTheAdiabatAndLeavesNoneBehind) {
  open(changed(loadScene("piston"), Set("balls.0.count", 400)));
  session.apply(Hold{{{0, {82.5, 40}}}, 0.1});
  session.simulation().advanceTo(795);
  // For discs at low packing, T (V - 2 N a) is constant.
  const double own = 2 * 400 * discArea(0.5);
  EXPECT_NEAR(session.simulation().measure().temperature, (158 * 79 - own) / (78.5 * 79 - own), 0.06);
  for (const Ball& ball : balls()) ASSERT_LT(ball.position.x, 79.5);
}

TEST_F(Tools, APistonIsPushedEvenWhilePausedAndStaysOnItsTrack) {
  open(loadScene("piston"));
  const Component designed = components().front();
  pixel = 0.25;
  playback.paused = true;
  drag("Pointer", {162, 40}, {100, 70});
  settle();
  EXPECT_TRUE(playback.paused);
  EXPECT_TRUE(components().front() == designed);
  EXPECT_LT(glm::distance(session.simulation().components().standing().front().origin(), {100, 40}), 0.01);
  EXPECT_GT(playback.measurements().temperature, 1.5);
  for (const Ball& ball : balls()) ASSERT_LT(ball.position.x, 97);
}

TEST_F(Tools, ALockedPistonStaysWhereItIsPutUntilItIsFreed) {
  open(changed(loadScene("piston"), Set("balls.0.count", 300)));
  const auto place = [&] { return session.simulation().components().standing().front().origin().x; };
  session.simulation().advanceTo(20);
  session.apply(Set("components.piston.piston.locked", true));
  const double locked = place();
  session.simulation().advanceTo(30);
  EXPECT_LT(locked, 161.5);
  EXPECT_EQ(place(), locked);
  session.apply(Hold{{{0, {150, 40}}}, 2});
  session.simulation().advanceTo(40);
  session.letGo();
  const double energy = session.simulation().measure().kineticEnergy;
  session.simulation().advanceTo(60);
  EXPECT_NEAR(place(), 150, 1e-5);
  EXPECT_NEAR(session.simulation().measure().kineticEnergy, energy, 1e-5 * energy);
  session.apply(Set("components.piston.piston.locked", false));
  session.simulation().advanceTo(80);
  EXPECT_LT(place(), 149.5);
}

TEST_F(Tools, ArrowsTakeTheirScaleFromTheNewScene) {
  open(loadScene("collision"));
  const double own = tools.arrowSeconds;
  open(loadScene("bounce"));
  session.apply(Open{loadScene("collision")});
  tools.suitScene();
  EXPECT_EQ(tools.arrowSeconds, own);
}

TEST_F(Tools, AMovingComponentKeepsItsMotionAndShiftsOnlyByTheDrag) {
  for (const bool paused : {false, true}) {
    open(parseScene(R"(balls = [{ table = "x,y,radius\n1,1,0.1" }]
      components = [{ shape = "circle", position = [8, 4], radius = 1, oscillate = { amplitude = [0.5, 0], frequency = 1 } },
                    { shape = "box", position = [4, 7], size = [2, 1], rotate = 0.25 }])",
                    "moving"));
    playback.playTo(0.2, never);
    playback.paused = paused;
    const double swing = session.simulation().components().standing()[0].origin().x - 8;
    drag("Pointer", {8.4, 4}, {10.4, 5});
    settle();
    EXPECT_NEAR(components()[0].position.y, 5, 1e-3);
    EXPECT_NEAR(components()[0].position.x, 10, paused ? 1e-9 : 0.1);
    EXPECT_NEAR(session.simulation().components().standing()[0].origin().x, 10 + swing, 0.15);
    drag("Pointer", {4, 7}, {5, 6});
    settle();
    EXPECT_LT(glm::distance(components()[1].position, {5, 6}), 1e-3);
    EXPECT_NEAR(
        std::remainder(
            session.simulation().components().standing()[1].angle - 90 * session.simulation().time(), 360),
        0, 0.01);
  }
}

TEST_F(Tools, AHandCannotCrushAPileOrJamAGas) {
  for (const char* laws : {"gravity = 9.81, restitution = 0.3", "gravity = 0"}) {
    open(parseScene(fmt::format(R"(world = {{ size = [2, 4], {} }}
      balls = [{{ count = 100, radius = 0.08, mass = 1, speed = 1, region = [[0, 0], [2, 3]] }}]
      components = [{{ shape = "box", position = [1, 3.4], size = [2.2, 0.4] }}])",
                                laws),
                    "press"));
    pixel = 0.005;
    drag("Pointer", {1, 3.4}, {1, 0}, 80);
    settle();
    EXPECT_GT(components().front().position.y, 1) << laws;
    EXPECT_LT(components().front().position.y, 2.5) << laws;
    for (const Ball& ball : balls()) ASSERT_LT(ball.position.y, components().front().position.y) << laws;
  }
}

}  // namespace balls::test
