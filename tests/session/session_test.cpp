#include "session/session.hpp"

#include "fixture.hpp"
#include "io/scene_file.hpp"
#include "io/scene_writer.hpp"
#include "session/playback.hpp"
#include "session/saving.hpp"

namespace balls::test {
namespace {

using testing::HasSubstr;

Scene paddleScene() {
  return parseScene(R"(world.size = [10, 10]
    balls = [{ count = 20, radius = 0.2, speed = 1 }]
    components = [{ name = "paddle", shape = "box", position = [5, 5], size = [2, 0.2], rotate = 0.25 }])",
                    "paddle");
}

}  // namespace

TEST(Session, ASetReachesBothTheSceneAndTheSimulation) {
  Session session(device(), parseScene("balls = [{ table = \"x,y\\n8,8\" }]", "one ball"));
  session.apply(Set("world.gravity", 2));
  session.simulation().advanceTo(1);
  EXPECT_EQ(session.scene().settings.gravity, 2);
  EXPECT_EQ(session.opened().settings.gravity, 0);
  EXPECT_NEAR(session.simulation().balls().front().position.y, 7, 1e-4);
}

TEST(Session, AComponentCarriesOnFromWhereItIsWhenItsRateChanges) {
  Session session(device(), paddleScene());
  session.simulation().advanceTo(0.5);
  session.apply(Set("components.paddle.rotate", -0.125));
  session.simulation().advanceTo(1);
  EXPECT_NEAR(session.simulation().components().standing().front().angle, 45 - 22.5, 1e-3);
}

TEST(Session, ARefusedCommandChangesNothing) {
  Session session(device(), paddleScene());
  Session untouched(device(), paddleScene());
  for (Session* each : {&session, &untouched}) each->simulation().step(5);
  const std::vector<std::pair<Command, const char*>> refused{
      {Set("world.gravty", 3), "world.gravity"},
      {Set("world.restitution", 2), "from 0 to 1"},
      {Set("world.size", "4x4"), "within the world"},
      {Set("world.packing", 0.1), "cannot change"},
      {Set("balls.0.count", 5000), "no way to place"},
      {Set("balls", "[]"), "cannot shrink"},
      {Redo(), "nothing to redo"},
      {Set("components.padle.angle", 5), "'paddle'"},
      {Set("emitters.0", "{ region = [[1, 1], [2, 2]], rate = 1, radius = 50 }"), "takes radii"},
      {AddBall{{5, 5}}, "no room"},
      {Undo(), "nothing to undo"}};
  for (const auto& each : refused)
    EXPECT_THAT(errorOf([&] { session.apply(each.first); }), HasSubstr(each.second));
  EXPECT_TRUE(session.scene().settings == untouched.scene().settings);
  EXPECT_TRUE(session.scene().apparatus == untouched.scene().apparatus);
  for (Session* each : {&session, &untouched}) each->simulation().step(300);
  EXPECT_TRUE(session.simulation().balls() == untouched.simulation().balls());
}

TEST(Session, AShrunkenBowlKeepsItsBallsOrIsRefusedAndThenLeavesNothingToUndo) {
  Session session(device(), parseScene(R"(balls = [{ count = 30, radius = 0.2, speed = 1 }]
    components = [{ shape = "circle", fill = "interior", position = [8, 4.5], radius = 4 }])",
                                       "bowl"));
  session.simulation().step(10);
  for (const double radius : {2.0, 0.5}) {
    session.apply(BeginUndoStep());
    const auto shrink = [&] { session.apply(Set("components.0.radius", radius)); };
    if (radius == 2) shrink();
    if (radius < 2) {
      EXPECT_THAT(errorOf(shrink), HasSubstr("no room"));
    }
    session.simulation().step(100);
    for (const Ball& ball : session.simulation().balls())
      EXPECT_LT(glm::distance(ball.position, {8, 4.5}), 1.85);
  }
  session.apply(Undo());
  EXPECT_EQ(session.scene().apparatus.components.at(0).outline().radius, 4);
}

TEST(Session, UndoAndRedoReturnToTheSameBitsAfterAnyCommand) {
  const std::vector<Command> commands{
      Set("world.restitution", 0.5),
      Set("components.paddle.size", "[1, 1]"),
      Set("emitters.0", "{ region = [[1, 1], [2, 2]], rate = 50, radius = 0.1 }"),
      Remove{{{Item::Kind::component, 0}}},
      Remove{{{Item::Kind::ball, 4}, {Item::Kind::ball, 7}}},
      Remove{{{Item::Kind::group, 0}}},
      Set("components.1", "{ shape = 'arc', position = [3, 3], radius = 2, gap = 30 }"),
      Set("balls.0.radius", 0.1),
      Set("balls.1", "{ count = 5, radius = 0.1 }"),
      Set("world.size", "12x12"),
      Set("world.thermostat.temperature", 2),
      Revise{paddleScene(), {{{.id = 2}, {.mass = 7, .id = 2}}}, {{.position = {1, 9}, .radius = 0.1}}},
      Hold{{{0, {3, 3}}}, 2},
      Reset(),
      Open{loadScene("cradle")},
      SetCount{50},
      SetCount{5},
      Brush{.centre = {5, 5}, .radius = 4, .erase = true},
      Place{3, {}, {5, 0}}};
  Session untouched(device(), paddleScene());
  untouched.simulation().step(250);
  for (const Command& command : commands) {
    SCOPED_TRACE(&command - commands.data());
    Session session(device(), paddleScene());
    session.simulation().step(50);
    session.apply(BeginUndoStep());
    session.apply(command);
    session.simulation().step(200);
    EXPECT_FALSE(session.simulation().balls() == untouched.simulation().balls());
    session.letGo();
    const std::vector<Ball> edited = session.simulation().balls();
    const std::string text = sceneToToml(session.scene());
    session.apply(Undo());
    session.apply(Redo());
    EXPECT_TRUE(session.simulation().balls() == edited);
    EXPECT_EQ(sceneToToml(session.scene()), text);
    session.apply(Undo());
    session.simulation().step(200);
    EXPECT_TRUE(session.simulation().balls() == untouched.simulation().balls());
    EXPECT_TRUE(session.scene().apparatus == untouched.scene().apparatus);
    EXPECT_TRUE(session.scene().settings == untouched.scene().settings);
  }
}

TEST(Session, ResetKeepsTheViewAndCanBeUndone) {
  Session session(device(), paddleScene());
  const std::vector<Ball> start = session.simulation().balls();
  session.apply(Set("world.gravity", 5));
  session.apply(Set("view.trails", true));
  session.simulation().advanceTo(0.5);
  session.apply(Reset());
  EXPECT_TRUE(session.simulation().balls() == start);
  EXPECT_EQ(session.scene().settings.gravity, 0);
  EXPECT_TRUE(session.scene().view.trails);
  session.apply(Undo());
  EXPECT_EQ(session.simulation().time(), 0.5);
  EXPECT_EQ(session.simulation().settings().gravity, 5);
}

TEST(Session, ARestartKeepsWhatWasBuiltAndTypedButNotWhatWasPoured) {
  Session session(device(), loadScene("collision"));
  session.simulation().advanceTo(0.5);
  const Ball first = session.simulation().balls().front();
  Ball heavier = first;
  heavier.mass = 4;
  session.apply(Revise{session.scene(), {{first, heavier}}, {{.position = {5, 4}, .radius = 0.2}}});
  session.apply(Set("world.restitution", 0.5));
  session.apply(AddBall{{9, 1}});
  EXPECT_FALSE(session.runner.design().describesBalls());
  session.apply(Reset{true});
  const std::vector<Ball> balls = session.simulation().balls();
  ASSERT_EQ(balls.size(), 3U);
  EXPECT_EQ(balls[0].position, glm::dvec2(2.5, 2.25));
  EXPECT_EQ(balls[0].mass, 4);
  EXPECT_EQ(balls[2].position, glm::dvec2(5, 4));
  EXPECT_EQ(session.simulation().settings().restitution, 0.5);
}

TEST(Session, GroupsComeAndGoWithoutTakingOtherBalls) {
  Session session(device(), paddleScene());
  const auto countsByGroup = [&] {
    std::vector<int> counts(3);
    for (const Ball& ball : session.simulation().balls()) counts.at(ball.group)++;
    return counts;
  };
  session.simulation().step(5);
  session.apply(SetCount{23});
  session.apply(Set("balls.1", "{ name = 'small', count = 9, radius = 0.1, region = [[0, 0], [3, 3]] }"));
  EXPECT_THAT(countsByGroup(), testing::ElementsAre(20, 3, 9));
  EXPECT_LT(session.simulation().overlaps().worst, 1e-3);
  session.apply(Set("balls.small.count", 4));
  session.apply(Remove{{{Item::Kind::group, 0}}});
  session.apply(SetCount{8});
  EXPECT_THAT(countsByGroup(), testing::ElementsAre(4, 4, 0));
}

TEST(Session, OnlyWorkThatWouldBeLostCountsAsUnsaved) {
  Session session(device(), paddleScene());
  for (const Command& play :
       std::vector<Command>{Set("world.gravity", 1), Set("view.trails", true), SetCount{5}})
    session.apply(play);
  EXPECT_FALSE(session.document.hasUnsavedWork());
  session.apply(BeginUndoStep());
  session.apply(Set("instruments.0", "{ kind = 'ruler', points = [[0, 0], [1, 1]] }"));
  EXPECT_TRUE(session.document.hasUnsavedWork());
  session.simulation().step(10);
  session.apply(Undo());
  EXPECT_FALSE(session.document.hasUnsavedWork());
  EXPECT_EQ(session.simulation().steps(), 10U) << "undoing an instrument leaves the run alone";
  session.apply(Redo());
  adoptFile(session, "mine.toml");
  EXPECT_FALSE(session.document.hasUnsavedWork());
  session.apply(Set("world.gravity", 2));
  EXPECT_TRUE(session.document.hasUnsavedWork());
}

TEST(Playback, FollowsTheTimeRateAndThePauseButNoStall) {
  Playback playback(device(), paddleScene());
  const auto shown = [&] { return playback.session.simulation().time() - playback.lag(); };
  playback.session.apply(Set("view.time-rate", 2));
  for (int frame = 0; frame < 25; ++frame) playback.play(0.02, never);
  EXPECT_NEAR(shown(), 1, 1e-9);
  playback.play(60, never);
  EXPECT_NEAR(shown(), 1.2, 1e-9);

  const std::uint64_t steps = playback.session.simulation().steps();
  playback.stepOnce();
  playback.play(0.05, never);
  EXPECT_EQ(playback.session.simulation().steps(), steps + 1);
}

TEST(Playback, PausesAsABallLands) {
  Playback playback(device(), loadScene("fall"));
  ASSERT_TRUE(playback.paused);
  playback.paused = false;
  for (int frame = 0; frame < 1000 && !playback.paused; ++frame) playback.play(0.02, never);
  EXPECT_NEAR(playback.session.simulation().time(), std::sqrt(2 / 9.81), 1e-4);
}

TEST(Seeds, NoEmitterDrawsTheNumbersOfAnotherAtAnotherSeed) {
  std::set<float> speeds;
  std::size_t made = 0;
  for (int seed = 0; seed < 4; ++seed) {
    const std::string emitter =
        "[[emitters]]\nrate = 10\ncount = 3\nradius = 0.01\nspeed = [0.001, 0.01]\nregion = ";
    const auto simulation = start(fmt::format(
        "world = {{ seed = {1}, dt = 0.01 }}\n{0}[[1, 1], [3, 3]]\n{0}[[5, 1], [7, 3]]\n{0}[[9, 1], [11, 3]]",
        emitter, seed));
    simulation->advanceTo(1);
    for (const Ball& ball : simulation->balls()) speeds.insert(ball.velocity.y);
    made += simulation->count();
  }
  EXPECT_EQ(made, 36U);
  EXPECT_EQ(speeds.size(), made);
}

}  // namespace balls::test
