// The tools for fields and orbits, and the paths that measure what they do.
#include "editor/draft/picking.hpp"
#include "editor/export.hpp"
#include "editor/forces/distant_forces.hpp"
#include "editor/forces/orbits.hpp"
#include "editor/presets.hpp"
#include "tools_fixture.hpp"

namespace balls::test {
namespace {

constexpr double fullTurn = 2 * std::numbers::pi;

class ForceTools : public Tools {
 protected:
  void playFor(double seconds, double frameSeconds = 0.05) {
    playback.paused = false;
    for (const double end = session.simulation().time() + seconds; session.simulation().time() < end;) {
      playback.play(frameSeconds, never);
      tools.refresh();
    }
    playback.paused = true;
  }
  void openPaused(const std::string& toml) {
    Scene scene = parseScene(toml, "forces");
    scene.view.paused = scene.view.paths = true;
    open(scene);
  }
  [[nodiscard]] const std::vector<ForceField>& fields() const {
    return session.scene().apparatus.forceFields;
  }
  [[nodiscard]] const Path& path(std::uint32_t id) const { return tools.paths.present().at(id); }
};

TEST_F(ForceTools, AFieldIsDrawnMovedResizedCopiedAndUndone) {
  playback.paused = true;
  tools.settings.field = FieldKind::wind;
  drag("Field", {6, 1}, {9, 3});
  ASSERT_EQ(tools.selection, (Items{{Item::Kind::field, 0}}));
  EXPECT_GT(fields().at(0).drag->wind.x, 0);
  drag("Pointer", {6.6, 1.5}, {6.6, 2.5});
  drag("Pointer", {9, 4}, {10, 6});
  EXPECT_EQ(fields().at(0).region, (Region{{6, 2}, {10, 6}}));
  drag("Pointer", {8 + 28 * pixel, 4}, {8, 5});
  EXPECT_EQ(fields().at(0).drag->wind.x, 0);
  EXPECT_GT(fields().at(0).drag->wind.y, 0);
  tools.duplicate({{}, pixel});
  EXPECT_EQ(fields().at(1).name, "wind 2");
  EXPECT_EQ(session.simulation().forceFields(), fields());
  tools.remove();
  EXPECT_EQ(fields().size(), 1U);
  session.apply(Undo());
  EXPECT_EQ(session.simulation().forceFields().size(), 2U);
}

TEST_F(ForceTools, AFieldTakesOnlyTheClicksThatAreMeantForIt) {
  playback.paused = true;
  click("Field", {8, 7});
  drag("Field", {2, 2}, {6, 6});
  EXPECT_FALSE(fields().at(0).region);
  const auto selected = [&](glm::dvec2 point) {
    click("Pointer", point);
    return tools.selection;
  };
  EXPECT_EQ(selected({4, 4}), (Items{{Item::Kind::ball, 0}}));
  EXPECT_EQ(selected({3, 3}), (Items{{Item::Kind::field, 1}}));
  EXPECT_EQ(selected({8, 7}), Items());
  EXPECT_EQ(selected({11, 4}), (Items{{Item::Kind::component, 0}}));
  EXPECT_EQ(selected(labelOfField(session.scene(), 0, pixel).centre()), (Items{{Item::Kind::field, 0}}));
  drag("Pointer", {3, 3}, {5, 5});
  EXPECT_EQ(tools.selection, (Items{{Item::Kind::ball, 0}}));
}

TEST_F(ForceTools, EachKindOfFieldHasAnEffectThatCanBeSeen) {
  for (std::size_t kind = 0; kind < fieldKindNames.size(); ++kind) {
    openPaused(R"(world = { size = [160, 90] }
      balls = [{ table = "x,y,vy,radius,mass,charge\n80,20,30,0.5,2000,1e-3" }])");
    tools.settings.field = static_cast<FieldKind>(kind);
    click("Field", {8, 7});
    playFor(1);
    const double change = glm::distance(balls().at(0).velocity, {0, 30});
    EXPECT_GT(change, 5) << fieldKindNames[kind];
    EXPECT_LT(change, 60) << fieldKindNames[kind];
  }
}

TEST_F(ForceTools, PlanetsObeyKeplersThirdLawOnCirclesAndEllipses) {
  openPaused("world = { gravity = 9.81 }\nballs = [{ count = 0, radius = 0.1, mass = 0.1 }]");
  click("Orbit", {8, 4.4});
  click("Orbit", {9, 4.4});
  drag("Orbit", {8, 7.4}, {8.3, 7.4});
  const std::vector<Ball> start = balls();
  ASSERT_EQ(start.size(), 3U);
  EXPECT_EQ(start[2].mass, 0.1F);
  const double pull = session.scene().settings.gravitation * start[0].mass;
  playFor(5);
  EXPECT_FALSE(path(0).lap());
  for (const std::uint32_t id : {1, 2}) {
    // By the vis-viva equation.
    const double axis = 1 / (2 / glm::distance(start[id].position, start[0].position) -
                             glm::dot(start[id].velocity, start[id].velocity) / pull);
    const Lap lap = path(id).lap().value_or(Lap());
    EXPECT_EQ(lap.isCircle, id == 1);
    EXPECT_NEAR(lap.semiMajor / axis, 1, 0.003);
    EXPECT_NEAR(lap.period / (fullTurn * std::sqrt(axis * axis * axis / pull)), 1, 0.003);
  }
}

TEST_F(ForceTools, TwoStarsCircleTheirCentreOfMassAlsoFromTheStart) {
  openPaused(R"(balls = [{ table = "x,y,vx,radius,mass\n7,4,0,0.1,3\n9,4,0.4,0.1,1" }])");
  playFor(1);
  session.apply(circularOrbit(session, balls().at(1)));
  const double apart = glm::distance(balls()[0].position, balls()[1].position);
  session.apply(Reset{true});
  playFor(1.5);
  EXPECT_NEAR(glm::distance(balls()[0].position, balls()[1].position), apart, 0.005);
  EXPECT_NEAR(playback.measurements().momentum.x, 0.4, 1e-4);
  EXPECT_THROW(circularOrbit(session, balls().at(0)), Error);
}

TEST_F(ForceTools, APathMeasuresACyclotronAtAnyFrameRateAndAfterGoingBack) {
  for (const double frameSeconds : {0.01, 0.1}) {
    openPaused(R"(balls = [{ table = "x,y,vx,radius,mass,charge\n8,6,6,0.1,2,-3" }]
      fields = [{ magnetic = -4 }])");
    playFor(1.5, frameSeconds);
    playback.scrubTo(1.2);
    playback.play(0, never);
    tools.refresh();
    EXPECT_EQ(path(0).points().back().time, session.simulation().time());
    const Lap lap = path(0).lap().value_or(Lap());
    EXPECT_NEAR(lap.period, fullTurn / 6, 0.002);
    EXPECT_NEAR(lap.semiMajor, 1, 0.002);
  }
}

TEST_F(ForceTools, ADeflectionLeavesOutTheWallsAndStaysForTheNextShot) {
  openPaused(R"(balls = [{ table = "x,y,vx,radius\n8,5,8,0.5" }]
    components = [{ shape = "circle", position = [12, 4], radius = 1.5 }])");
  playFor(6);
  EXPECT_FALSE(path(0).lap());
  session.apply(Reset{true});
  tools.refresh();
  ASSERT_EQ(tools.paths.earlier().size(), 1U);
  // Hard discs, at half the greatest impact parameter.
  EXPECT_NEAR(tools.paths.earlier().front().flightEnd()->turn, 120, 0.1);
  EXPECT_EQ(path(0).points().size(), 1U);
}

TEST_F(ForceTools, ATickPutsAGroupOnOrbitsRoundItsSun) {
  openPaused(R"(world = { gravity = 9.81 }
    balls = [{ table = "x,y,radius,mass\n8,4.5,0.2,1e6" },
             { count = 3000, radius = 0.05, mass = 1, speed = 3, region = [[1, 1], [15, 8]], layout = "lattice" }])");
  session.apply(presenceFor(session, "balls.1", "orbit"));
  const double pull = session.scene().settings.gravitation * 1e6;
  const std::vector<Ball> all = balls();
  ASSERT_GT(all.size(), 500U);
  for (const Ball& ball : std::span(all).subspan(1)) {
    const glm::dvec2 way = ball.position - glm::dvec2(8, 4.5);
    ASSERT_NEAR(cross(way, ball.velocity) / std::sqrt(pull * glm::length(way)), 1, 0.02);
  }
  EXPECT_EQ(session.scene().settings.gravity, 0);
}

TEST_F(ForceTools, ATickGivesEachOtherForceValuesThatAct) {
  openPaused(R"(world = { friction = 0.5 }
    balls = [{ name = "two", table = "x,y,radius\n7.3,4,0.5\n8.7,4,0.5" }]
    pairs = [{ groups = ["two", "two"] }]
    fields = [{ name = "air" }])");
  session.apply(presenceFor(session, "pairs.0", "potential"));
  playFor(0.1);
  EXPECT_GT(balls().at(0).velocity.x, 0.1);
  session.apply(Set("pairs.0.potential", "[]"));
  session.apply(presenceFor(session, "balls.0", "propulsion"));
  session.apply(presenceFor(session, "fields.0", "drag"));
  session.apply(presenceFor(session, "world", "belt"));
  EXPECT_GT(session.scene().groups.at(0).material.propulsion.value_or(Propulsion{0}).speed, 0);
  EXPECT_GT(fields().at(0).drag.value_or(AirDrag()).linear, 0);
  EXPECT_GT(session.scene().settings.belts().floor, 0);
}

TEST_F(ForceTools, APlotShowsAGaugesProfileWithGapsWhereItIsEmpty) {
  openPaused(R"(balls = [{ table = "x,y,vx,radius,mass\n2,1,1,0.1,1\n4,1,4,0.1,2\n2,5,-2,0.1,1" }]
    instruments = [{ name = "bed", kind = "gauge", region = [[0, 0], [16, 6]], profile = "y", bins = 3 }]
    plots = [{ kind = "profile", y = "bed.vx" }])");
  Recorder recorder(playback);
  recorder.record({}, true);
  EXPECT_EQ(plotCsv(recorder, tools.paths, session.scene().plots.at(0)),
            "y (m),bed.vx (m/s)\n1,3\n3,\n5,-2\n");
}

TEST_F(ForceTools, TheForcesApartAddUpToTheEngines) {
  openPaused(R"(world = { gravitation = 2, coulomb = 3 }
    balls = [{ table = "x,y,vx,radius,mass,charge\n7,4,1,0.25,3,1\n9,5,0,0.1,1,-2" }]
    fields = [{ acceleration = [0, 1], electric = [2, 0], magnetic = 1, drag = { linear = 1, quadratic = 2 } }])");
  playFor(0.1);
  const std::vector<PickedBall> picked = pickBalls(session.simulation(), {0, 1});
  std::vector<std::vector<BodyForce>> rest = forcesOnBalls(session.simulation(), picked);
  ASSERT_EQ(rest.at(0).size(), 1U);
  const std::vector<ForcesApart> apart = takeDistantForces(session.simulation(), picked, rest);
  for (const glm::dvec2 force : apart.at(0).all()) EXPECT_GT(glm::length(force), 0.5);
  EXPECT_TRUE(rest.at(0).empty());
  EXPECT_TRUE(rest.at(1).empty());
}

}  // namespace
}  // namespace balls::test
