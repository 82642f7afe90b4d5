#include "editor/recorder.hpp"
#include "engine/colliders/components.hpp"
#include "engine/liquid/liquids.hpp"
#include "geometry/pieces.hpp"
#include "io/scene_writer.hpp"
#include "session/edits/present_scene.hpp"
#include "session/saving.hpp"
#include "session/tools_fixture.hpp"

namespace balls::test {

class LiquidTools : public Tools {
 protected:
  /// A world of 6 m by 4, under gravity.
  void openWith(const std::string& parts) {
    pixel = 0.007;
    open(parseScene("world = { size = [6, 4], gravity = 10 }\nview = { paused = true }\n" + parts, "built"));
  }
  /// Particles that are 0.1 m apart, up to a height of 1 m.
  void openPool(const std::string& parts = "") {
    openWith("balls = [{ name = 'sea', region = [[0, 0], [6, 1]], count = 600, liquid = {} }]\n" + parts);
  }
  void play(double seconds) {
    playback.paused = false;
    for (int left = static_cast<int>(std::round(seconds * 20)); left > 0; --left) playback.play(0.05, never);
    playback.paused = true;
    tools.refresh();
  }
  [[nodiscard]] std::vector<Ball> ofKind(bool isLiquid) const {
    std::vector<Ball> all = balls();
    std::erase_if(all, [&](const Ball& ball) { return session.simulation().isLiquid(ball) != isLiquid; });
    return all;
  }
  [[nodiscard]] std::ptrdiff_t particlesIn(const Ball& ball) const {
    return std::ranges::count_if(ofKind(true), [&](const Ball& own) {
      return glm::distance(own.position, ball.position) < ball.radius;
    });
  }
  [[nodiscard]] bool areAlike() const {
    return session.simulation().liquids().areAlike(session.simulation());
  }
  void reopen(const Scene& scene) { open(parseScene(sceneToToml(scene), "again")); }

  static double densityOf(const Ball& ball) { return ball.mass / discArea(ball.radius); }
  static constexpr double particleArea = 0.01;
};

TEST_F(LiquidTools, WaterFillsTheRoomThatIsLeftWithParticlesLikeThoseThatAreThere) {
  openPool("components = [{ shape = 'box', position = [2, 1.5], size = [1, 0.6] }]");
  for (const double seconds : {0.0, 0.2}) {
    session.apply(Reset());
    play(seconds);
    drag("Water", {0, 0.5}, {6, 2});
    const std::size_t count = balls().size();
    EXPECT_NEAR(static_cast<double>(count) * particleArea, 12 - 0.6, 0.2);
    EXPECT_TRUE(areAlike());
    EXPECT_EQ(tools.selection, (Items{{Item::Kind::group, 1}}));
    play(0.3);
    EXPECT_LT(session.simulation().measure().rmsSpeed, 0.2);
    session.apply(Reset{true});
    EXPECT_EQ(balls().size(), count);
    const std::vector<Ball> atStart = balls();
    reopen(startingScene(session));
    EXPECT_EQ(balls(), atStart);
    openPool("components = [{ shape = 'box', position = [2, 1.5], size = [1, 0.6] }]");
  }
  EXPECT_THAT(errorOf([&] { drag("Water", {1, 0.2}, {2, 0.7}); }), testing::HasSubstr("no room for water"));
}

TEST_F(LiquidTools, AResizedOrCopiedLiquidKeepsTheSizeOfItsParticles) {
  openPool();
  click("Pointer", {3, 0.5});
  drag("Pointer", {6, 1}, {2, 2});
  EXPECT_EQ(balls().size(), 400U);
  tools.copy();
  tools.paste({{2, 1}, pixel});
  EXPECT_NEAR(static_cast<double>(balls().size()), 600, 10);
  EXPECT_NEAR(discArea(balls().back().radius), particleArea, 0.05 * particleArea);
}

TEST_F(LiquidTools, WaterThatCouldNotBeThereAtTheStartIsOnlyPoured) {
  openWith("balls = [{ region = [[2, 3], [3, 4]], count = 100, liquid = {} }]");
  play(0.6);
  drag("Water", {2, 3}, {3, 4});
  EXPECT_NEAR(static_cast<double>(ofKind(true).size()), 200, 20);
  session.apply(Undo());
  EXPECT_EQ(balls().size(), 100U);
  session.apply(Redo());
  session.apply(Reset{true});
  EXPECT_EQ(balls().size(), 100U);
}

TEST_F(LiquidTools, TheFirstLiquidHasItsRealDensityUnlessAllElseIsFarLighter) {
  openWith("");
  tools.settings.liquid = LiquidKind::oil;
  drag("Water", {0, 0}, {1, 0.5});
  tools.settings.liquid = LiquidKind::water;
  drag("Water", {2, 0}, {3, 0.5});
  EXPECT_NEAR(densityOf(balls().front()), 800, 0.01);
  EXPECT_NEAR(densityOf(balls().back()), 1000, 0.01);
  openWith("components = [{ shape = 'box', position = [2, 2], size = [1, 0.5], body = { mass = 1.5 } }]");
  drag("Water", {0, 0}, {1, 0.5});
  EXPECT_NEAR(densityOf(balls().front()), 6, 1e-4);
}

TEST_F(LiquidTools, NewBallsFloatAndDisplaceTheWater) {
  for (const char* tool : {"Ball", "AddBall", "Fill", "Jelly"}) {
    SCOPED_TRACE(tool);
    openPool();
    play(0.1);
    if (const bool isOne = tool == std::string("Ball"); tool != std::string("AddBall")) {
      drag(tool, {2, isOne ? 0.5 : 0.1}, isOne ? glm::dvec2(2, 0.5) : glm::dvec2(4, 0.9));
    } else {
      session.apply(AddBall{{2, 0.5}});
    }
    const std::vector<Ball> solids = ofKind(false);
    ASSERT_FALSE(solids.empty());
    EXPECT_NEAR(densityOf(solids.front()), 500, 30);
    for (const Ball& ball : solids) EXPECT_EQ(particlesIn(ball), 0);
    EXPECT_EQ(ofKind(true).size(), 600U);
    play(0.3);
    EXPECT_LT(session.simulation().measure().maxSpeed, 5);
    EXPECT_GT(ofKind(false).front().position.y, solids.front().position.y);
  }
}

TEST_F(LiquidTools, ClicksPassOverParticles) {
  openPool(
      "components = [{ shape = 'box', position = [5, 0.5], size = [0.5, 0.5], body = { density = 900 } }]");
  click("Ball", {2, 0.5});
  const std::uint32_t id = ofKind(false).at(0).id;
  click("Pointer", {3.5, 0.5});
  EXPECT_EQ(tools.selection, (Items{{Item::Kind::group, 0}}));
  click("Pointer", {4.73, 0.5});
  EXPECT_EQ(tools.selection, (Items{{Item::Kind::component, 0}}));
  drag("Pointer", {1, 0.2}, {3, 2});
  EXPECT_EQ(tools.selection, (Items{{Item::Kind::ball, id}}));
  drag("Pointer", {2, 0.5}, {3.5, 0.5});
  EXPECT_NEAR(ofKind(false).at(0).position.x, 3.5, 0.01);
  EXPECT_EQ(particlesIn(ofKind(false).at(0)), 0);
  click("Erase", {1, 0.5});
  EXPECT_NEAR(static_cast<double>(600 - ofKind(true).size()) * particleArea, discArea(45 * pixel), 0.08);
}

TEST_F(LiquidTools, AStreamIsUnbrokenAndRepeatsAsAPerformance) {
  openWith("");
  tools.settings.poured = LiquidKind::oil;
  session.beginPerformance();
  playback.paused = false;
  drag("Pour", {3, 3.5}, {3, 3.5}, 15);
  const std::vector<Ball> poured = ofKind(true);
  ASSERT_EQ(poured.size(), balls().size());
  std::vector<double> heights(poured.size());
  std::ranges::transform(poured, heights.begin(), [](const Ball& ball) { return ball.position.y; });
  std::ranges::sort(heights);
  EXPECT_GT(heights.back() - heights.front(), 1);
  for (std::size_t k = 1; k < heights.size(); ++k)
    EXPECT_LT(heights[k] - heights[k - 1], 4 * poured[0].radius);
  const std::uint64_t steps = session.simulation().steps();
  reopen(session.endPerformance());
  while (session.simulation().steps() < steps) playback.stepOnce(), playback.play(0, never);
  EXPECT_EQ(balls(), poured);
  Scene present = presentScene(session.scene(), session.simulation());
  present.timeline = {};
  reopen(present);
  EXPECT_EQ(ofKind(true).size(), poured.size());
}

TEST_F(LiquidTools, WhatATapHasGivenStaysLiquidOnceItHasGone) {
  openWith("");
  click("Tap", {3, 1});
  play(0.3);
  const std::size_t count = ofKind(true).size();
  EXPECT_GT(count, 20U);
  tools.remove();
  play(0.1);
  EXPECT_GE(ofKind(true).size(), count);
  EXPECT_TRUE(ofKind(false).empty());
  reopen(startingScene(session));
  EXPECT_TRUE(balls().empty());
}

TEST_F(LiquidTools, TheCountRefinesTheLiquidAndKeepsItsVolume) {
  openPool();
  click("Ball", {2, 3});
  click("Tap", {4, 2});
  play(0.2);
  session.apply(SetCount{1201});
  EXPECT_EQ(ofKind(false).size(), 1U);
  ASSERT_EQ(ofKind(true).size(), 1200U);
  EXPECT_NEAR(discArea(ofKind(true).front().radius), particleArea / 2, 1e-5);
  play(0.1);
  EXPECT_NEAR(discArea(balls().back().radius), particleArea / 2, 1e-5);
  EXPECT_THAT(errorOf([&] { session.apply(SetCount{5}); }), testing::HasSubstr("at least 101"));
}

TEST_F(LiquidTools, GroupsAndEmittersTurnIntoLiquidAndBack) {
  openWith(R"(balls = [{ region = [[0, 0], [1, 1]], count = 10, radius = 0.1, density = 500, speed = 1 }]
    emitters = [{ name = "source", region = [[3, 2], [3.4, 2.4]], rate = 30, speed = 5, radius = 0.1, density = 500 }])");
  for (const bool isLiquid : {true, false}) {
    play(0.1);
    for (const Item::Kind kind : {Item::Kind::group, Item::Kind::emitter})
      session.apply(liquidSwitch(session, {kind, 0}, isLiquid));
    play(0.2);
    EXPECT_TRUE(ofKind(!isLiquid).empty());
    EXPECT_GE(balls().back().group, FIRST_EMITTER_GROUP);
    for (const Ball& ball : balls()) EXPECT_NEAR(densityOf(ball), isLiquid ? 1000 : 500, 30);
  }
}

TEST_F(LiquidTools, TheBuiltInLiquidsTakeEditsAndStartAgain) {
  for (const char* name : {"tank", "waves", "fountain"}) {
    SCOPED_TRACE(name);
    open(loadScene(name));
    playback.paused = true;
    const glm::dvec2 size = session.scene().settings.size;
    pixel = size.x / 850;
    const auto at = [&](double x, double y) { return size * glm::dvec2(x, y); };
    drag("Block", at(0.3, 0.05), at(0.34, 0.12), 1);
    play(0.05);
    const std::size_t count = ofKind(true).size();
    drag("Water", at(0.1, 0.8), at(0.2, 0.9), 1);
    click("Pour", at(0.9, 0.9));
    EXPECT_GT(ofKind(true).size(), count);
    session.apply(SetCount{count / 2});
    EXPECT_EQ(balls().size(), count / 2);
    play(0.05);
    EXPECT_TRUE(session.simulation().warnings().empty());
    reopen(startingScene(session));
    EXPECT_FALSE(ofKind(true).empty());
  }
}

TEST_F(LiquidTools, ABodyAtRestReadsItsWeightAsBuoyancy) {
  openPool();
  drag("Block", {2, 0.8}, {4, 1.2});
  const double weight = 10 * bulkOf(components().at(0)).mass;
  EXPECT_NEAR(weight, 4000, 1);
  Recorder recorder(playback);
  for (int reading = 0; reading < 20; ++reading) {
    play(0.1);
    recorder.record({}, true);
  }
  std::vector<BodyForce> forces = forcesOnBody(session.simulation(), 0);
  const BodyForce buoyancy =
      takeBuoyancy(session.simulation(), forces, recorder.buoyancy().forceOn(0)).value();
  EXPECT_NEAR(buoyancy.force.y, weight, 0.04 * weight);
  EXPECT_EQ(forces.size(), 1U);
  session.apply(Reset{true});
  recorder.record({}, true);
  EXPECT_FALSE(recorder.buoyancy().forceOn(0));
}

TEST_F(LiquidTools, TheForcesOnASunkenBodyBalanceThoughTheLiquidTrembles) {
  openPool();
  std::vector<BodyForce> forces{{BodyForce::Kind::weight, {}, {0, -10}},
                                {BodyForce::Kind::other, {}, {0, 8}},
                                {BodyForce::Kind::normal, {}, {0, 2}}};
  EXPECT_EQ(takeBuoyancy(session.simulation(), forces, glm::dvec2(0, 5)).value().force.y, 5);
  EXPECT_EQ(forces.back().force.y, 5);
}

}  // namespace balls::test
