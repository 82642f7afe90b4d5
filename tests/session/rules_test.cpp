// The rules that the host fires, and rankings.
#include "engine/colliders/components.hpp"
#include "engine/rules/ranking.hpp"
#include "fixture.hpp"
#include "io/scene_file.hpp"
#include "io/scene_writer.hpp"
#include "io/snapshot.hpp"
#include "platform/scratch_folder.hpp"
#include "session/playback.hpp"
#include "session/saving.hpp"
#include "setup/scaling.hpp"

namespace balls::test {
namespace {

using testing::HasSubstr;

// The ball meets the gate at 1.5 s and, if that is solid, every 9 s from then on.
std::string ruledGate(const std::string& gate, const std::string& more = "") {
  return fmt::format(R"(world = {{ size = [20, 20] }}
      balls = [{{ table = "x,y,vx\n6.5,10,2" }}]
      components = [{{ name = "gate", shape = "segment", points = [[10, 0], [10, 20]], {} }},
                    {{ name = "peg", shape = "circle", position = [15, 3], radius = 1 }}]
      {})",
                     gate, more);
}

// The ball starts in the middle of a ring, and heads for its gap at 2 m/s.
std::string ruledRing(const std::string& ring, const std::string& ball = "10,10,2") {
  return fmt::format(R"(world = {{ size = [40, 20] }}
      balls = [{{ table = "x,y,vx\n{}" }}]
      components = [{{ shape = "arc", position = [10, 10], radius = 3, thickness = 0.2, gap = 60, {} }}])",
                     ball, ring);
}

const std::string crowdOfRules = R"(world = { size = [30, 30], gravity = 2 }
    balls = [{ count = 245, radius = 0.25, speed = 8, region = [[9, 9], [21, 21]] }]
    instruments = [{ kind = "ranking", finish = "portal", position = [3, 27] }]
    [[components]]
    shape = "arc"
    position = [15, 15]
    radius = 10
    gap = 120
    rotate = 0.1
    rings = { count = 2, spacing = 1 }
    on-hit = { when = "leaves", breaks-after = 6, colour = "rainbow", speed-up = 1.05 }
    [[components]]
    name = "portal"
    shape = "segment"
    points = [[8, 9], [8, 21]]
    scattering = "monitor"
    on-hit = { teleport = [15, 15], spawn = true, most-balls = 300 }
    [[components]]
    shape = "circle"
    position = [15, 7]
    radius = 1
    on-hit = { wait = 0.3, spawn = true, most-balls = 300, set = { "world.gravity" = -1, "view.caption" = "Up" } }
    [[components]]
    shape = "circle"
    position = [15, 23]
    radius = 1
    on-hit = { wait = 0.2, set = { "world.gravity" = 3 } })";

struct RuledRun {
  explicit RuledRun(Scene scene) : session(device(), std::move(scene), {}) {}
  explicit RuledRun(const std::string& toml) : RuledRun(parseScene(toml, "s")) {}

  Simulation& at(double time) {
    session.runner.advance({.exactly = time});
    return session.simulation();
  }
  [[nodiscard]] bool has(std::size_t index) const {
    return session.simulation().components().standing().at(index).enabled;
  }
  [[nodiscard]] const HitRule& rule() const { return *session.scene().apparatus.components.at(0).onHit; }

  Session session;
};

std::vector<std::pair<std::uint32_t, double>> placesAt(const FrameState& frame, std::string_view finish) {
  std::vector<std::pair<std::uint32_t, double>> places;
  for (const Finisher& own : finishersAt(frame, finish)) places.emplace_back(own.id, own.time);
  return places;
}

}  // namespace

TEST(Rules, ARingBreaksOnceTheBallIsWhollyOutOfIt) {
  RuledRun run(ruledRing("on-hit = { when = 'leaves', breaks-after = 1 }"));
  run.at(1.79);  // it must go 3 + 0.1 + 0.5 m
  EXPECT_TRUE(run.has(0));
  run.at(1.81);
  EXPECT_FALSE(run.has(0));
  EXPECT_NEAR(run.session.simulation().components().ruleLog().entries.at(0).wreck.time, 1.805, 0.006);
}

TEST(Rules, ABallThatWasNeverInsideDoesNotLeave) {
  RuledRun run(ruledRing("on-hit = { when = 'passes', breaks-after = 1 }", "2,10,2"));
  EXPECT_EQ(run.at(4).components().readings()[0].hits, 1U);
  EXPECT_TRUE(run.has(0));
}

TEST(Rules, RingsThatAreTooCloseForTheBallStillBreakInTurn) {
  RuledRun run(ruledRing(
      "rings = { count = 2, spacing = 0.8, twist = 180 }, on-hit = { when = 'leaves', breaks-after = 1 }"));
  run.at(2);
  EXPECT_FALSE(run.has(0));
  EXPECT_TRUE(run.has(1));
}

TEST(Rules, ABallLeavesARegionAndShattersAnotherPart) {
  RuledRun run(R"(world = { size = [20, 20] }
      balls = [{ table = "x,y,vx\n2,10,2" }]
      components = [{ shape = "box", position = [6, 10], size = [2, 4], scattering = "monitor", on-hit = { when = "leaves", remove = ["components.Wall"] } },
                    { name = "wall", shape = "segment", points = [[12, 0], [12, 20]] }])");
  run.at(2.74);
  EXPECT_TRUE(run.has(1));
  run.at(2.76);
  EXPECT_FALSE(run.has(1));
  run.session.apply(Set("components.0.colour", "#ff0000"));
  run.session.apply(Set("components.0.on-hit", ""));
  EXPECT_NEAR(run.at(7).balls()[0].position.x, 16, 1e-4);
}

TEST(Rules, ARuleWaitsAndOnlyTheFirstOfTwoFiresIt) {
  RuledRun run(R"(world = { size = [40, 20] }
      balls = [{ table = "x,y,vx\n6,2,2\n6.001,4,2\n5,6,2\n3,8,2" }]
      components = [{ shape = "segment", points = [[10, 0], [10, 20]], scattering = "monitor", on-hit = { wait = 1, speed-up = 1.5 } }])");
  std::vector<float> speeds;
  for (const Ball& ball : run.at(5).balls()) speeds.push_back(ball.velocity.x);
  EXPECT_THAT(speeds, testing::ElementsAre(2, 3, 2, 3));
}

TEST(Rules, ASpawnedBallStartsAsItsParentDid) {
  RuledRun run(ruledGate("scattering = 'monitor', on-hit = { spawn = true }"));
  const std::vector<Ball> balls = run.at(2.5).balls();
  ASSERT_EQ(balls.size(), 2U);
  EXPECT_EQ(std::tie(balls[1].velocity, balls[1].radius, balls[1].mass),
            std::tie(balls[0].velocity, balls[0].radius, balls[0].mass));
  EXPECT_EQ(balls[1].position.y, 10);
  EXPECT_NEAR(balls[1].position.x, 8, 2 * run.session.simulation().timeStep());

  // Each that a drain takes comes again.
  RuledRun again(ruledGate("scattering = 'drain', on-hit = { spawn = true }"));
  EXPECT_THAT(idsOf(again.at(7).balls()), testing::ElementsAre(testing::Ge(3U)));
}

TEST(Rules, SpawnedBallsWaitForRoomAndNoneIsLost) {
  // The ball passes four lines before it has left its own place.
  const std::string lines = R"(world = { size = [100, 4] }
      balls = [{ table = "x,y,vx\n2,2,2" }]
      [[components]]
      shape = "segment"
      points = [[2.1, 0], [2.1, 4]]
      repeat = [4, 1]
      spacing = [0.1, 0]
      scattering = "monitor"
      on-hit = { spawn = true, )";
  for (const auto& [limit, count] : {std::pair("breaks-after = 4 }", 5U), {"most-balls = 3 }", 3U}}) {
    RuledRun run(lines + limit);
    EXPECT_EQ(run.at(0.45).count(), 1U);
    for (int tenth = 5; tenth < 120; ++tenth)
      ASSERT_EQ(bruteForceOverlaps(run.session.scene().settings, run.at(0.1 * tenth).balls()).worst, 0);
    EXPECT_EQ(run.session.simulation().count(), count);
  }
}

TEST(Rules, ATeleportedBallFliesOnAndTakesNoPlaceThatIsTaken) {
  RuledRun free(ruledGate("scattering = 'monitor', on-hit = { teleport = [12, 17] }"));
  const Ball ball = free.at(2.5).balls()[0];
  EXPECT_EQ(ball.position.y, 17);
  EXPECT_EQ(ball.velocity, glm::vec2(2, 0));
  EXPECT_NEAR(ball.position.x, 13.5, 2 * free.session.simulation().timeStep());

  RuledRun taken(ruledGate("scattering = 'monitor', on-hit = { teleport = [15, 3] }"));
  const double distance = glm::distance(taken.at(1.7501).balls()[0].position, {15, 3});
  EXPECT_GT(distance, 1.499);
  EXPECT_LT(distance, 1.6);
}

TEST(Rules, ARuleSetsKeysAndTheStartHasThemAsTheyWere) {
  RuledRun run(ruledGate(
      R"(on-hit = { set = { "world.gravity" = 1, "components.peg.radius" = 2, "view.caption" = "Hit" } })"));
  const Scene start = run.session.scene();
  EXPECT_EQ(run.at(1.4).settings().gravity, 0);
  const double late = run.session.simulation().timeStep();
  EXPECT_NEAR(run.at(3.5).balls()[0].velocity.y, -2, late);
  run.session.runner.showAt(3.5);
  EXPECT_EQ(run.session.scene().view.caption, "Hit");
  EXPECT_EQ(std::get<Circle>(run.session.scene().apparatus.components[1].shape).radius, 2);
  run.session.apply(Reset{true});
  EXPECT_EQ(sceneToToml(run.session.scene()), sceneToToml(start));
}

TEST(Rules, WhatARuleNamesIsCheckedWhenTheSceneOpens) {
  const auto refusal = [](const std::string& rule) {
    return errorOf([&] { parseScene(ruledGate("on-hit = { " + rule + " }"), "s"); });
  };
  EXPECT_THAT(refusal("remove = ['pag']"), HasSubstr("the rule of gate: there is no component named 'pag'"));
  EXPECT_THAT(refusal("set = { 'world.gravty' = 1 }"), HasSubstr("Did you mean 'world.gravity'"));
  EXPECT_THAT(refusal("set = { 'components.peg.radius' = -1 }"), HasSubstr("the rule of gate"));
  EXPECT_THAT(refusal("set = { 'film.seconds' = 1 }"), HasSubstr("settled before the run starts"));
  EXPECT_THAT(refusal("when = 'leaves'"), HasSubstr("a ball can leave only"));
  EXPECT_THAT(refusal("teleport = [30, 1]"), HasSubstr("teleport"));
}

TEST(Rules, ARuleFollowsThePartsThatItNames) {
  const std::string rule = R"(on-hit = { remove = ["peg"], set = { "components.peg.radius" = 2 } })";
  RuledRun run(ruledGate(rule));
  run.session.apply(Set("components.peg.name", "no. 2"));
  EXPECT_THAT(run.rule().remove, testing::ElementsAre("no. 2"));
  EXPECT_EQ(run.rule().set.at(0).first, "components.\"no. 2\".radius");
  EXPECT_EQ(parseScene(sceneToToml(run.session.scene()), "again").apparatus, run.session.scene().apparatus);
  run.session.apply(Remove{{{Item::Kind::component, 1}}});
  EXPECT_EQ(run.rule(), HitRule());

  // One that the timeline has taken away is named again at the start.
  RuledRun scripted(ruledGate(rule, "timeline = [{ at = 1, remove = ['components.peg'] }]"));
  const Apparatus start = scripted.session.scene().apparatus;
  scripted.at(2);
  scripted.session.apply(Reset{true});
  EXPECT_EQ(scripted.session.scene().apparatus, start);
}

TEST(Rules, ARulesValuesGrowWithTheWorld) {
  const Scene scene = scaled(
      parseScene(ruledGate(R"(on-hit = { teleport = [4, 5], set = { "components.peg.radius" = 2 } })"), "s"),
      {.size = glm::dvec2(40, 40)});
  const HitRule& rule = *scene.apparatus.components[0].onHit;
  EXPECT_EQ(rule.teleport, glm::dvec2(8, 10));
  EXPECT_EQ(rule.set, (Assignments{{"components.peg.radius", "4"}}));
}

TEST(Rules, DeletingARingLeavesTheOthersAsTheyWere) {
  RuledRun run(ruledRing(
      "rings = { count = 3, spacing = 2, twist = 0 }, on-hit = { when = 'leaves', breaks-after = 1 }"));
  run.at(2);
  run.session.apply(Remove{{{Item::Kind::component, 0}}});
  EXPECT_TRUE(run.has(0));
  run.at(3);
  EXPECT_FALSE(run.has(0));
  EXPECT_TRUE(run.has(1));
}

TEST(Rules, ARankingHasEachBallOnceWithItsOwnTimeAndChangesNoBit) {
  const std::string track = R"(world = { size = [20, 20] }
      balls = [{ table = "x,y,vx\n4,2,2\n4,4,5\n4,6,3\n4,8,0" }]
      components = [{ name = "line", shape = "segment", points = [[10, 0], [10, 20]], scattering = "monitor" }]
  )";
  RuledRun plain(track),
      ranked(track + "instruments = [{ kind = 'ranking', finish = 'line', position = [3, 18] }]");
  EXPECT_EQ(ranked.at(9).balls(), plain.at(9).balls());
  const auto place = [](std::uint32_t id, double time) {
    return testing::Pair(id, testing::DoubleNear(time, 1e-5));
  };
  ranked.session.apply(Set("components.line.name", "goal"));
  EXPECT_THAT(placesAt(ranked.session.simulation(), "goal"),
              testing::ElementsAre(place(1, 1.2), place(2, 2), place(0, 3)));
}

TEST(Rules, ACrowdGivesTheSameBitsInAnyBatchesAndThroughSnapshots) {
  constexpr std::uint64_t steps = 900;
  RuledRun whole(crowdOfRules);
  whole.session.runner.advance({.step = steps});
  const ScratchFolder folder;
  auto pieces = std::make_unique<RuledRun>(crowdOfRules);
  for (std::uint64_t step = 5; step <= steps; step += 5) {
    pieces->session.runner.advance({.step = step});
    if (step % 145 != 0) continue;
    savePresent(pieces->session, folder / "s.npz", {});
    pieces = std::make_unique<RuledRun>(readSnapshot(folder / "s.npz"));
  }
  const Simulation& simulation = whole.session.simulation();
  EXPECT_GT(simulation.count(), 256U);
  EXPECT_FALSE(whole.has(0));
  EXPECT_NE(simulation.settings().gravity, 2);
  EXPECT_GT(placesAt(simulation, "portal").size(), 10U);
  EXPECT_EQ(pieces->session.simulation().balls(), simulation.balls());
  EXPECT_EQ(placesAt(pieces->session.simulation(), "portal"), placesAt(simulation, "portal"));
  pieces->session.runner.showAt(simulation.time());
  EXPECT_EQ(pieces->session.scene().view.caption, "Up");
}

TEST(Rules, ScrubbingTakesBackWhatARuleDidAndPlaysItAgain) {
  Playback playback(device(),
                    parseScene(ruledGate(R"(on-hit = { spawn = true, remove = ["peg"], )"
                                         R"(set = { "world.gravity" = 1, "view.caption" = "Hit" } })"),
                               "s"));
  const Session& session = playback.session;
  const auto stateOfRun = [&] {
    return std::tuple(session.simulation().measure().stateHash, session.scene().settings.gravity,
                      session.scene().view.caption, session.simulation().components().isBroken(1));
  };
  std::vector<std::pair<double, decltype(stateOfRun())>> seen;
  playback.paused = false;
  for (int frame = 0; frame < 60; ++frame) {
    playback.play(0.05, never);
    seen.emplace_back(session.simulation().time(), stateOfRun());
  }
  EXPECT_EQ(std::get<std::string>(seen.back().second), "Hit");
  for (const int frame : {10, 50, 3, 59}) {
    playback.scrubTo(seen[frame].first);
    playback.play(0.05, never);
    EXPECT_EQ(stateOfRun(), seen[frame].second) << frame;
  }
}

TEST(Rules, ABallThatStartsInAGapStillLeavesItsRing) {
  RuledRun run(ruledRing("on-hit = { when = 'leaves', breaks-after = 1 }", "13.1,10,2"));
  EXPECT_TRUE(run.at(1).components().isBroken(0));
}

TEST(Rules, TwoPortalsDoNotHandABallBackAndForth) {
  RuledRun run(R"(world = { size = [20, 20] }
      balls = [{ table = "x,y,vx\n6,10,2" }]
      components = [{ shape = "segment", points = [[8, 0], [8, 20]], scattering = "monitor", on-hit.teleport = [12, 10] },
                    { shape = "segment", points = [[12, 0], [12, 20]], scattering = "monitor", on-hit.teleport = [8, 10] }])");
  EXPECT_NEAR(run.at(3).balls()[0].position.x, 16, 0.3);
}

TEST(Rules, ABallIsSpawnedWithinAWorldThatHasShrunk) {
  RuledRun run(R"(world = { size = [10, 10], gravity = 9 }
      balls = [{ table = "x,y,radius\n9,9,0.2" }]
      components = [{ shape = "segment", points = [[0, 1], [10, 1]], on-hit.spawn = true }]
      timeline = [{ at = 0.2, set = { "world.size" = [10, 5] } }])");
  EXPECT_EQ(run.at(1.3).count(), 2U);
}

TEST(Rules, SwitchingOnMendsWhatHasShattered) {
  RuledRun run(ruledGate("on-hit.breaks-after = 1",
                         R"(timeline = [{ at = 3, set = { "components.gate.enabled" = true } }])"));
  run.at(2);
  EXPECT_FALSE(run.has(0));
  run.at(4);
  EXPECT_TRUE(run.has(0));
  run.at(12);
  EXPECT_FALSE(run.has(0));
  run.session.apply(Set("components.gate.enabled", true));
  EXPECT_TRUE(run.has(0));
}

}  // namespace balls::test
