#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "editor/toolbox.hpp"
#include "engine/colliders/components.hpp"
#include "fixture.hpp"
#include "io/scene_file.hpp"
#include "io/scene_writer.hpp"
#include "io/snapshot.hpp"
#include "session/saving.hpp"
#include "setup/scaling.hpp"

namespace balls::test {
namespace {

const std::string oneStillBall =
    "world = { size = [20, 20] }\nballs = [{ name = 'b', table = \"x,y\\n10,10\" }]\n";

// Something of every kind, with eases that overlap.
const std::string busyScript = R"(
  world = { size = [20, 12], gravity = 3, restitution = 0.8 }
  balls = [{ name = "gas", count = 40, radius = 0.3, speed = 3, region = [[5, 1], [15, 5]] }]
  emitters = [{ name = "tap", region = [[2, 10], [5, 11]], rate = 20, radius = 0.2 }]
  components = [{ name = "paddle", shape = "segment", points = [[1, 1], [1, 5]] },
                { name = "peg", shape = "circle", position = [17, 8], radius = 1, on-hit = { grow = 1.1 } },
                { name = "flap", shape = "box", position = [10, 8], size = [4, 0.3] }]
  [[timeline]]
  at = 0.2
  over = 1
  set = { "world.gravity" = [1, 2], "components.paddle.position" = [4, 3], "view.zoom" = 4, "components.flap.angle" = 90 }
  [[timeline]]
  at = 0.5
  remove = ["components.peg"]
  set = { "emitters.tap.enabled" = false }
  add = { components = { name = "bar", shape = "segment", points = [[14, 10], [18, 11]] } }
  [[timeline]]
  at = 0.9
  set = { emitters.tap = { enabled = true, rate = 40 }, "view.caption" = "[a] 'b' \"c\"" }
)";

std::uint64_t hashOfSession(Session& session) {
  return session.simulation().measure().stateHash;
}

Ball ballAfter(const std::string& toml, double time) {
  Session session(device(), parseScene(toml, "s"), {.time = time});
  session.runner.advance({.budget = never});
  return session.simulation().balls().at(0);
}

}  // namespace

TEST(Timeline, AChangeLandsExactlyAtItsTime) {
  const Ball ball =
      ballAfter(oneStillBall + "timeline = [{ at = 0.37, set = { 'world.gravity' = -9.81 } }]", 1);
  EXPECT_NEAR(ball.velocity.y, 9.81 * 0.63, 1e-5);
  EXPECT_NEAR(ball.position.y, 10 + 9.81 * 0.63 * 0.63 / 2, 1e-5);
}

// The integrals of 3s² - 2s³ are 1/2 and 3/20, and those of s are 1/2 and 1/6.
TEST(Timeline, AnEaseGivesTheIntegralsOfItsCurve) {
  for (const auto& [ease, second] : {std::pair("smooth", 0.15), std::pair("linear", 1.0 / 6)}) {
    const Ball ball = ballAfter(
        oneStillBall +
            fmt::format("timeline = [{{ at = 1, over = 2, ease = '{}', set = {{ world.gravity = 4 }} }}]",
                        ease),
        3);
    EXPECT_NEAR(ball.velocity.y, -4, 1e-4);
    EXPECT_NEAR(ball.position.y, 10 - 16 * second, 1e-3);
  }
}

TEST(Timeline, ALaterEntryTakesAKeyOverFromAnEase) {
  const Ball ball = ballAfter(oneStillBall + R"(timeline = [{ at = 1, set = { world.gravity = 0 } },
      { at = 0, over = 4, ease = "linear", set = { world.gravity = 8 } }])",
                              3);
  EXPECT_NEAR(ball.velocity.y, -1, 1e-4);
}

TEST(Timeline, TwoEntriesEaseTwoElementsOfOneKeyEachAtItsOwnPace) {
  Session session(
      device(),
      parseScene(
          oneStillBall + R"(components = [{ name = "p", shape = "circle", radius = 1, position = [2, 2] }]
      timeline = [{ at = 1, over = 1, ease = "linear", set = { components.p.position.0 = 6, view.centre.0 = 14 } },
                  { at = 1.25, over = 2, ease = "linear", set = { components.p.position.1 = 6, view.centre.1 = 14 } }])",
          "s"));
  for (const auto& [time, gone] : {std::pair(1.755, glm::dvec2(3.02, 1.01)),
                                   std::pair(2.75, glm::dvec2(4, 3)), std::pair(4.0, glm::dvec2(4))}) {
    session.runner.advance({.exactly = time});
    session.runner.showAt(time);
    EXPECT_LT(glm::distance(session.simulation().components().standing()[0].position, 2.0 + gone), 1e-4)
        << time;
    EXPECT_LT(glm::distance(*session.scene().view.centre, 10.0 + gone), 1e-4) << time;
  }
}

TEST(Timeline, AListedBallIsResizedButAListTakesNoCount) {
  const std::string grows = R"(world = { size = [20, 20] }
      balls = [{ name = "b", table = "x,y,vx,radius\n5,10,1,0.2" }]
      timeline = [{ at = 1, over = 2, ease = "linear", set = { balls.b.radius = 1 } }])";
  EXPECT_NEAR(ballAfter(grows, 2).radius, 0.6, 0.005);
  const Ball ball = ballAfter(grows, 4);
  EXPECT_NEAR(ball.position.x, 9, 1e-4);
  EXPECT_NEAR(ball.mass, 25, 1e-3);
  const Session counted(
      device(),
      parseScene("balls = [{ count = 5 }]\ntimeline = [{ at = 2, set = { balls.0.count = 9 } }]", "s"));
  EXPECT_THAT(errorOf([&] { savePresent(counted, testing::TempDir() + "never.toml"); }),
              testing::HasSubstr("Save an .npz snapshot"));
}

TEST(Timeline, TheSelectionStaysWithItsPartAsOthersGo) {
  Playback playback(device(), parseScene(busyScript, "s"));
  Toolbox tools(playback);
  tools.selection = {{Item::Kind::component, 1}, {Item::Kind::component, 2}};
  tools.refresh();
  playback.playTo(0.6, never);
  tools.refresh();
  EXPECT_EQ(tools.selection, (Items{{Item::Kind::component, 1}}));
  EXPECT_EQ(playback.session.scene().apparatus.components[1].name, "flap");
}

TEST(Timeline, AWallThatIsEasedAlongHitsABallAtItsOwnSpeed) {
  const std::string wall =
      oneStillBall + "components = [{ name = 'w', shape = 'segment', points = [[8, 5], [8, 15]] }]\n";
  for (const char* change :
       {"'components.w.position' = [12, 10]", "'components.w.points' = [[12, 5], [12, 15]]"}) {
    const Ball ball = ballAfter(
        wall + fmt::format("timeline = [{{ at = 0, over = 2, ease = 'linear', set = {{ {} }} }}]", change),
        1.5);
    EXPECT_NEAR(ball.velocity.x, 4, 1e-3) << change;
    EXPECT_NEAR(ball.position.x, 10 + 4 * 0.75, 1e-3) << change;
  }
}

TEST(Timeline, AComponentThatIsOffOrGoneLetsABallThroughAndANewOneStopsIt) {
  const std::string scene = R"(world = { size = [20, 20] }
      balls = [{ table = "x,y,vx\n2,10,4" }]
      components = [{ name = "gate", shape = "segment", points = [[8, 0], [8, 20]] }]
      [[timeline]]
      at = 1
  )";
  EXPECT_NEAR(ballAfter(scene, 3).position.x, 1, 1e-4);
  EXPECT_NEAR(ballAfter(scene + "set = { 'components.gate.enabled' = false }", 3).position.x, 14, 1e-4);
  EXPECT_NEAR(ballAfter(scene + "remove = ['components.gate']", 3).position.x, 14, 1e-4);
  EXPECT_NEAR(ballAfter(scene + "remove = ['components.gate']\n[[timeline.add.components]]\nshape = "
                                "'segment'\npoints = [[12, 0], [12, 20]]",
                        3)
                  .position.x,
              9, 1e-4);
}

TEST(Timeline, AnEmitterMakesWhatItsRateAddsUpToWhileItIsOn) {
  const auto emitted = [](const std::string& timeline) {
    Session session(device(),
                    parseScene(R"(world = { size = [100, 100] }
        emitters = [{ name = "a", region = [[1, 1], [99, 49]], rate = 100, count = 30, radius = 0.1 },
                    { name = "b", region = [[1, 51], [99, 99]], rate = 100, count = 1000, radius = 0.1 }]
        timeline = )" + timeline,
                               "s"),
                    {.time = 3});
    session.runner.advance({.budget = never});
    return static_cast<double>(session.simulation().measure().emitted) - 30;
  };
  EXPECT_EQ(emitted("[{ at = 1, set = { emitters.b.enabled = false } }, { at = 2, set = { emitters.b.enabled "
                    "= true } }, { at = 2.5, remove = ['emitters.b'] }]"),
            150);
  EXPECT_NEAR(
      emitted("[{ at = 0, over = 2, set = { emitters.b.rate = 300 } }, { at = 2, remove = ['emitters.b'] }]"),
      400, 8);
  EXPECT_EQ(emitted("[{ at = 1, remove = ['emitters.a'] }, { at = 1, set = { emitters.b.count = 120 } }]"),
            120);
}

TEST(Timeline, TheWorldAndAGroupChangeAroundRunningBalls) {
  const std::string scene = R"(world = { size = [20, 20] }
      balls = [{ name = "b", count = 1, region = [[9.4999, 9.4999], [10.5001, 10.5001]], drift = [4, 0] }]
      [[timeline]]
      at = 1
  )";
  EXPECT_NEAR(ballAfter(scene + "set = { world.size = [40, 20] }", 5).position.x, 30, 1e-3);
  EXPECT_NEAR(ballAfter(scene + "set = { world.boundary = 'periodic' }", 4).position.x, 6, 1e-3);
  EXPECT_NEAR(ballAfter(scene + "set = { world.size = [10, 20] }", 1.5).position.x, 9, 1e-3);
  const Ball ball = ballAfter(scene + "set = { balls.b = { radius = 1, colour = '#102030' } }", 2);
  EXPECT_NEAR(ball.position.x, 18, 1e-3);
  EXPECT_EQ(std::tuple(ball.id, ball.radius, ball.colour), std::tuple(0U, 1.0F, 0xFF102030));
}

TEST(Timeline, ARunIsTheSameHoweverItIsPlayed) {
  const Scene scene = parseScene(busyScript, "s");
  Session whole(device(), scene, {.time = 1.5}), library(device(), scene);
  whole.runner.advance({});
  library.runner.advance({.exactly = 1.5});
  EXPECT_EQ(hashOfSession(library), hashOfSession(whole));

  Playback filmed(device(), scene, {.time = 1.5}), watched(device(), scene, {.time = 1.5});
  for (int frame = 1; frame <= 40; ++frame) {
    filmed.playTo(frame / 24.0, never);
    watched.play(0.043, never);
  }
  EXPECT_EQ(hashOfSession(filmed.session), hashOfSession(whole));
  EXPECT_EQ(hashOfSession(watched.session), hashOfSession(whole));
  EXPECT_EQ(watched.session.scene().view.caption, "[a] 'b' \"c\"");

  watched.scrubTo(0.45);
  watched.play(0, never);
  EXPECT_EQ(watched.session.scene().view.caption, "");
  EXPECT_EQ(watched.session.scene().apparatus.components.at(1).name, "peg");
  watched.paused = false;
  for (int frame = 0; frame < 40; ++frame) watched.play(0.031, never);
  EXPECT_EQ(hashOfSession(watched.session), hashOfSession(whole));
}

TEST(Timeline, ASnapshotResumesInMidScriptToTheBit) {
  const std::filesystem::path path = testing::TempDir() + "timeline.npz";
  for (const double time : {0.1, 0.2, 0.33, 0.5, 0.7, 1.2}) {
    Session first(device(), parseScene(busyScript, "s"));
    first.runner.advance({.exactly = time});
    first.runner.showAt(time);
    savePresent(first, path);
    Session second(device(), readSnapshot(path));
    EXPECT_EQ(second.scene().view.zoom, first.scene().view.zoom) << time;
    for (Session* session : {&first, &second}) session->runner.advance({.exactly = 1.5});
    EXPECT_EQ(hashOfSession(second), hashOfSession(first)) << time;
    EXPECT_EQ(second.scene().apparatus, first.scene().apparatus) << time;
  }
  std::filesystem::remove(path);
}

TEST(Timeline, ASceneThatIsSavedInMidEaseCarriesOn) {
  const std::filesystem::path path = testing::TempDir() + "timeline.toml";
  Session first(
      device(),
      parseScene(
          oneStillBall + "timeline = [{ at = 1, over = 2, set = { world.gravity = 4, view.zoom = 9 } }]",
          "s"));
  first.runner.advance({.exactly = 2});
  savePresent(first, path);
  Session second(device(), loadScene(path));
  EXPECT_NEAR(second.scene().view.zoom, 3, 1e-9);
  second.runner.advance({.exactly = 1});
  EXPECT_NEAR(second.simulation().balls()[0].velocity.y, -4, 1e-4);
  std::filesystem::remove(path);
}

TEST(Timeline, GoingBackToTheStartUndoesTheScriptButNotTheUser) {
  for (const double time : {0.6, 1.5}) {
    Session session(device(), parseScene(busyScript, "s"), {}, true);
    const Scene wanted = changed(session.scene(), Set("world.friction", 0.2));
    session.runner.advance({.exactly = time});
    session.runner.showAt(time);
    session.apply(Set("world.friction", 0.2));
    session.apply(Reset{true});
    EXPECT_EQ(sceneToToml(session.scene()), sceneToToml(wanted)) << time;
    EXPECT_THAT(errorOf([&] {
                  session.apply(Remove{{{Item::Kind::component, 1}}});
                }),
                testing::HasSubstr("the timeline would no longer play"));
    EXPECT_EQ(session.scene().apparatus.components.size(), 3U);
  }
}

TEST(Timeline, TheTimeRateIsIntegratedAcrossItsChanges) {
  Session session(device(),
                  parseScene(oneStillBall + R"(timeline = [{ at = 0.37, set = { view.time-rate = 2 } },
      { at = 2.37, over = 1, ease = "linear", set = { view.time-rate = 8 } }])",
                             "s"));
  EXPECT_NEAR(session.runner.passage(0, 1).end(), 0.37 + 2 * 0.63, 1e-12);
  // The rate is 2 × 4^t, whose inverse has the integral 3 / (8 ln 4).
  EXPECT_NEAR(session.runner.passage(0, 3).secondsTo(3.37), 1.37 + 3 / (8 * std::log(4)), 1e-3);
}

TEST(Timeline, ItGrowsWithItsScene) {
  const Scene scene = scaled(parseScene(R"(world = { size = [20, 10], resize = "world" }
      balls = [{ count = 10 }]
      components = [{ name = "c", shape = "circle", position = [5, 5], radius = 1 }]
      timeline = [{ at = 1, set = { world.gravity = 6, components.c.position = [15, 5] }, drop = [1, 2] }])",
                                        "s"),
                             {.count = 40});
  const Cue& cue = scene.timeline.cues()[0];
  const Scene after = changed(scene, Set(cue.set));
  EXPECT_NEAR(cue.at, 2, 1e-9);
  EXPECT_NEAR(cue.drop->y, 4, 1e-9);
  EXPECT_NEAR(after.settings.gravity, 3, 1e-9);
  EXPECT_NEAR(after.apparatus.components[0].position.x, 30, 1e-9);
}

TEST(Timeline, APerformancePlaysAgainToTheBit) {
  Session live(device(), parseScene(busyScript, "s"), {}, true);
  live.beginPerformance();
  const auto after = [&](double seconds, const Command& command) {
    live.runner.advance({.past = live.simulation().time() + seconds, .played = 0});
    live.apply(command);
  };
  after(0.05, SetMouseJoint{MouseJoint{3, {10, 9}, 20, 30}});
  after(0.1, SetMouseJoint{MouseJoint{3, {12, 6}, 20, 30}});
  after(0.1, SetMouseJoint());
  after(0, Place{3, {}, {5, 1}});
  after(0.1, Brush{.centre = {10, 3}, .radius = 3, .jiggle = 2});
  after(0.1, Pour{{.region = {{15, 2}, {19, 5}}, .sizes = {{0.2, 0.2}, 0.5}}, 5});
  after(0.2, Set("world.friction", 0.3));
  after(0.1, AddBall{{18, 7}});
  after(0.7, Hold{{{1, {11, 4}}}, 20});
  after(0.3, Hold());
  Revise built{live.scene(),
               {{live.simulation().balls()[5], {.position = {2, 8}, .radius = 0.4F, .id = 5}}},
               {{.position = {8, 11}, .radius = 0.25F}}};
  built.scene.apparatus.components.push_back({.position = {16, 6}, .shape = Circle{0.7}});
  after(0.1, built);
  after(0.1, Remove{{{Item::Kind::ball, 7}, {Item::Kind::component, 3}}});
  after(0.1, SetCount{30});
  ViewSettings view = live.scene().view;
  view.centre = {3, 4};
  live.runner.notePerformedView(view, live.simulation().time());
  live.runner.advance({.past = 2.5, .played = 0});

  const Scene film = parseScene(sceneToToml(live.endPerformance()), "film");
  EXPECT_NEAR(*film.film.seconds, 2.55, 0.06);
  Playback again(device(), film);
  again.playTo(live.simulation().time(), never);
  EXPECT_EQ(again.session.simulation().steps(), live.simulation().steps());
  EXPECT_EQ(hashOfSession(again.session), hashOfSession(live));
  EXPECT_EQ(again.session.scene().view.centre, view.centre);
}

TEST(Timeline, ASeriesOfEditsOfListedBallsIsMadeAndTakenBack) {
  const Scene scene = parseScene(R"(
    world = { size = [20, 20] }
    balls = [{ table = "x,y\n2,2\n4,2\n6,2\n8,2" }]
    timeline = [{ at = 0.1, add-balls = "x,y,radius\n10,2,0.5" },
                { at = 0.2, remove = ["ball.1"] },
                { at = 0.3, change-balls = "id,x,y\n3,8,5\n1,4,5\n0,2,7" }])",
                                 "s");
  Session session(device(), scene, {.time = 0.4});
  const std::vector<Group> atStart = session.scene().groups;
  session.runner.advance({.budget = never});
  std::vector<std::pair<std::uint32_t, double>> heights;
  for (const Ball& ball : session.simulation().balls()) heights.emplace_back(ball.id, ball.position.y);
  EXPECT_EQ(heights, decltype(heights)({{0, 7}, {2, 2}, {3, 5}, {4, 2}}));
  EXPECT_TRUE(session.runner.unscripted(session.scene()).groups == atStart);
}

}  // namespace balls::test
