#include "fixture.hpp"
#include "io/scene_file.hpp"
#include "session/toolbox.hpp"

namespace balls::test {

// One ball at (4, 4), and a peg at (12, 4).
class Tools : public testing::Test {
 protected:
  void drag(std::string_view tool, glm::dvec2 from, glm::dvec2 to, int frames = 10) {
    const auto pointerAt = [&](int frame) {
      return Pointer{from + (to - from) * (1.0 * frame / frames), 0.02, frame / 50.0};
    };
    tools.choose(tool);
    tools.press(pointerAt(0));
    for (int frame = 1; frame <= frames; ++frame) {
      tools.move(pointerAt(frame));
      tools.update(pointerAt(frame), 0.02);
      playback.play(0.02, never);
    }
    tools.release(pointerAt(frames));
  }
  [[nodiscard]] std::vector<Ball> balls() const { return session.system().balls(); }
  [[nodiscard]] const std::vector<Component>& components() const {
    return session.scene().apparatus.components;
  }

  Playback playback{device(), parseScene(R"(balls = [{ table = "x,y,radius\n4,4,0.1" }]
    components = [{ name = "peg", shape = "circle", position = [12, 4], radius = 1 }])",
                                         "tools")};
  Session& session = playback.session;
  Toolbox tools{playback};
};

TEST_F(Tools, AThrowHasTheVelocityOfTheCursor) {
  drag("Grab", {4, 4}, {5, 4.5});
  EXPECT_NEAR(balls().at(0).velocity.x, 5, 1e-4);
  EXPECT_NEAR(balls().at(0).velocity.y, 2.5, 1e-4);
  EXPECT_FALSE(session.system().mouse);
}

TEST_F(Tools, WhilePausedABallIsPutDownAtRest) {
  playback.paused = true;
  drag("Grab", {4, 4}, {7, 2});
  EXPECT_EQ(balls().at(0).position, glm::dvec2(7, 2));
  EXPECT_EQ(balls().at(0).velocity, glm::vec2(0));
}

TEST_F(Tools, AClickAddsABallOnlyWhereThereIsRoom) {
  drag("Grab", {8, 8}, {8, 8});
  EXPECT_EQ(balls().at(1).position, glm::dvec2(8, 8));
  EXPECT_THAT(errorOf([&] { drag("Grab", {12, 4}, {12, 4}); }), testing::HasSubstr("no room"));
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
  drag("Draw", {1, 1}, {3, 2});
  drag("Draw", {8, 1}, {8, 1});
  ASSERT_EQ(components().size(), 3U);
  EXPECT_EQ(components()[1].outline().points, (Points{{-1, -0.5}, {1, 0.5}}));
  EXPECT_TRUE(components()[2].outline().isCircle());

  Component moved = components().front();
  moved.position = {10, 6};
  drag("Move", {12.5, 4}, {10.5, 6});
  EXPECT_TRUE(components().front() == moved);
  EXPECT_TRUE(session.system().components().list() == components());
}

TEST_F(Tools, ACancelledGestureLeavesNothing) {
  tools.choose("Draw");
  tools.press({{1, 1}, 0.02});
  tools.update({{3, 3}, 0.02}, 0.02);
  EXPECT_EQ(tools.shownComponents().size(), 2U);
  tools.choose("Inspect");
  tools.release({{3, 3}, 0.02});
  EXPECT_EQ(tools.shownComponents().size(), 1U);
}

TEST_F(Tools, TheInspectedBallIsFollowedUntilItIsGone) {
  session.apply(Place{0, {}, {1, 0}});
  drag("Inspect", {4, 4}, {4, 4});
  tools.followInspected();
  EXPECT_NEAR(tools.trail.back().x, 4.2, 1e-5);
  session.apply(SetCount{0});
  tools.followInspected();
  EXPECT_FALSE(tools.inspected);
}

}  // namespace balls::test
