// Going back in time, and playing on from there.
#include "editor/recorder.hpp"
#include "fixture.hpp"
#include "io/scene_file.hpp"
#include "setup/scaling.hpp"

namespace balls::test {
namespace {

void playFor(Playback& playback, int frames) {
  playback.paused = false;
  for (int frame = 0; frame < frames && !playback.paused; ++frame) playback.play(0.05, never);
}

std::uint64_t hashOf(const Playback& playback) {
  return playback.session.simulation().measure().stateHash;
}

}  // namespace

TEST(History, AnyStepComesBackToTheBitWithTheEditsThatLedToIt) {
  for (const char* name : {"bounce", "pile", "piston", "galton"}) {
    SCOPED_TRACE(name);
    Scene scene = scaled(loadScene(name), {.count = 150});
    Playback playback(device(), scene);
    Session& session = playback.session;
    const glm::dvec2 size = session.scene().settings.size;
    const std::map<int, Command> edits{{7, Brush{.centre = size / 2.0, .radius = size.x, .scale = 0.8}},
                                       {12, SetMouseJoint{MouseJoint{3, size * 0.4, 1, size.x / 50}}},
                                       {16, SetMouseJoint()},
                                       {21, Set("world.restitution", 0.9)}};
    std::vector<std::pair<double, std::uint64_t>> seen;
    for (int frame = 0; frame < 30; ++frame) {
      playFor(playback, 1);
      if (edits.contains(frame)) session.apply(edits.at(frame));
      seen.emplace_back(session.simulation().time(), hashOf(playback));
    }
    for (const int frame : {25, 3, 14, 13, 22, 0, 29, 9}) {
      playback.scrubTo(seen[frame].first);
      playback.play(0.05, never);
      EXPECT_EQ(std::pair(session.simulation().time(), hashOf(playback)), seen[frame]) << frame;
    }
    // In slow motion, and on past the end of what is kept.
    session.apply(Set("view.time-rate", playback.timeRate() / 3));
    const std::uint64_t last = session.runner.history().last().step;
    while (session.simulation().steps() < last)
      session.runner.advance({.budget = 0, .step = last, .played = 0.01});
    EXPECT_EQ(hashOf(playback), seen.back().second);
    EXPECT_EQ(session.scene().settings.restitution, 0.9);
  }
}

TEST(History, AnEditBeforeTheFirstStepStaysUndoneWhenTheStartIsSought) {
  Playback playback(device(), loadScene("cradle"));
  playback.paused = true;
  playback.play(0.05, never);
  playback.session.apply(BeginUndoStep());
  playback.session.apply(Set("world.gravity", 3.0));
  playFor(playback, 3);
  playback.session.apply(Undo());
  playFor(playback, 3);
  playback.scrubTo(0);
  playback.play(0.05, never);
  EXPECT_EQ(playback.session.simulation().settings().gravity, loadScene("cradle").settings.gravity);
}

TEST(History, AnEditReplacesWhatCameAfterItButAnInstrumentDoesNot) {
  Playback playback(device(), loadScene("cradle"));
  Session& session = playback.session;
  playFor(playback, 40);
  const double end = session.simulation().time();
  session.apply(Set("instruments.0", "{ kind = 'ruler', points = [[0, 0], [1, 1]] }"));
  playback.scrubTo(0.5);
  playback.play(0.05, never);
  session.apply(Set("instruments.0.name", "kept"));
  EXPECT_EQ(session.runner.history().last().time, end);
  session.apply(BeginUndoStep());
  session.apply(Set("world.gravity", 1));
  EXPECT_EQ(session.runner.history().last().time, session.simulation().time());
  playFor(playback, 10);
  session.apply(Undo());
  playback.stepBack();
  playback.play(0.05, never);
  EXPECT_FALSE(session.runner.schedule().finished());
  playback.scrubTo(0);
  playback.play(0.05, never);
  EXPECT_EQ(session.simulation().steps(), 0U);
  EXPECT_EQ(session.scene().instruments.at(0).name, "kept");
}

TEST(History, ItKeepsHalfAMinuteAndNoMore) {
  Playback playback(device(), loadScene("cradle"));
  playFor(playback, 900);
  const History& past = playback.session.runner.history();
  EXPECT_NEAR(past.last().time - past.first().time, 33, 4);
  EXPECT_LE(past.bytes(), historyBudget(device()));
}

TEST(History, TheClockStopsAtTheTouchAndStepsBackToBeforeIt) {
  for (const double restitution : {1.0, 0.5}) {
    Playback playback(device(), parseScene(fmt::format(R"(world.restitution = {}
      balls = [{{ table = "x,y,vx\n3,4,2\n9,4,-1" }}]
      view.pause-at-collisions = true)",
                                                       restitution),
                                           "pair"));
    Session& session = playback.session;
    playFor(playback, 100);
    EXPECT_NEAR(session.simulation().time(), 5.0 / 3, 1e-4);
    EXPECT_NEAR(session.simulation().balls()[0].velocity.x, 0.5 - 1.5 * restitution, 1e-3);
    const std::uint64_t touched = hashOf(playback);
    playback.stepBack();
    playback.play(0.05, never);
    EXPECT_EQ(session.simulation().balls()[0].velocity.x, 2);
    playFor(playback, 100);
    EXPECT_EQ(hashOf(playback), touched);

    playback.stepBack();
    playback.play(0.05, never);
    session.apply(Set("world.restitution", 0));
    playFor(playback, 100);
    EXPECT_NEAR(session.simulation().time(), 5.0 / 3, 1e-4);
    EXPECT_NEAR(session.simulation().balls()[0].velocity.x, 0.5, 1e-3);
  }
}

TEST(History, UndoingAResetBringsBackThePlots) {
  Playback playback(device(), loadScene("cradle"));
  Recorder recorder(playback);
  for (int frame = 0; frame < 20; ++frame) {
    playFor(playback, 1);
    recorder.record({}, true);
  }
  playback.session.apply(Reset());
  recorder.record({}, true);
  EXPECT_EQ(playback.session.series.rows.size(), 1U);
  playback.session.apply(Undo());
  recorder.record({}, true);
  EXPECT_EQ(playback.session.series.rows.size(), 20U);
}

}  // namespace balls::test
