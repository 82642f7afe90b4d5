// A scene that is written in mid-run must carry on as it would have.
#include <unistd.h>

#include "fixture.hpp"
#include "io/scene_file.hpp"
#include "session/saving.hpp"
#include "session/session.hpp"
#include "setup/scaling.hpp"

namespace balls::test {
namespace {

Scene savedScene(const Session& session) {
  const std::filesystem::path path = fmt::format("{}/balls-saving-{}.toml", testing::TempDir(), getpid());
  savePresent(session, path);
  Scene scene = loadScene(path.string());
  std::filesystem::remove(path);
  return scene;
}

// `tolerance` is in metres, for a point one metre from the origin of a frame too.
void expectComponentsAlike(const Session& a, const Session& b, double tolerance) {
  const std::vector<Component> theirs = b.simulation().components().standing();
  const std::vector<Component> ours = a.simulation().components().standing();
  ASSERT_EQ(ours.size(), theirs.size());
  for (std::size_t k = 0; k < ours.size(); ++k) {
    EXPECT_LE(glm::distance(ours[k].origin(), theirs[k].origin()), tolerance) << k;
    EXPECT_LE(glm::distance(rotated({1, 0}, ours[k].angle), rotated({1, 0}, theirs[k].angle)), tolerance)
        << k;
    Component rest = theirs[k];
    rest.angle = ours[k].angle;
    rest.motion = ours[k].motion;
    if (rest.body() != nullptr) rest.position = ours[k].position;
    // A rule and a tune go on from the hits that they have had.
    const auto hitsOf = [&](const Session& own) { return own.simulation().components().rules().hits()[k]; };
    if (rest.onHit && rest.onHit->breaksAfter && !isFiredByHost(rest))
      *rest.onHit->breaksAfter += hitsOf(a) - hitsOf(b);
    if (!rest.tune.empty()) {
      EXPECT_EQ(rest.tune.after(hitsOf(b)).pitches(), ours[k].tune.after(hitsOf(a)).pitches());
      rest.tune = ours[k].tune;
    }
    EXPECT_TRUE(rest == ours[k]) << k;
    EXPECT_EQ(ours[k].frequency(), theirs[k].frequency());
    EXPECT_EQ(ours[k].axis(), theirs[k].axis());
  }
}

// A file lists a named emitter's balls as a group, which has another number.
std::vector<std::pair<Ball, std::string>> ballsWithNames(const Session& session) {
  const Scene& scene = session.scene();
  std::vector<std::pair<Ball, std::string>> all;
  for (Ball ball : session.simulation().balls()) {
    const std::string name = ball.group >= FIRST_EMITTER_GROUP
                                 ? scene.apparatus.emitters.at(ball.group - FIRST_EMITTER_GROUP).name
                             : ball.group < scene.groups.size() ? scene.groups[ball.group].name
                                                                : "";
    if (!name.empty()) ball.group = 0;
    all.emplace_back(ball, name);
  }
  return all;
}

void runOn(const Session& session, double seconds) {
  session.simulation().advanceTo(session.simulation().time() + seconds);
}

}  // namespace

TEST(Saving, EveryBuiltInSceneCarriesOnFromItsFile) {
  for (const std::string_view name : builtInSceneNames()) {
    SCOPED_TRACE(name);
    Scene scene = changed(loadScene(std::string(name)), Set("world.seed", 77));
    scene = scaled(scene, {.count = scene.count() > 200 ? std::optional(200) : std::nullopt});
    // A thermostat's kicks go by the number of the step, which starts anew.
    if (scene.settings.thermostat) scene.settings.thermostat->temperature = 0;
    // These steps pass a timeline by.
    if (name == "block" || name == "race") scene.timeline = {};
    // A file has no forces of contacts, so a lid on grains sinks until they have built up again.
    if (name == "shear") scene = changed(scene, Set("components.lid.piston.locked", true));
    const Session first(device(), scene);
    first.simulation().step(700);
    const Apparatus before = first.scene().apparatus;
    const Session second(device(), savedScene(first));
    EXPECT_TRUE(first.scene().apparatus == before);

    const Scene& saved = second.scene();
    EXPECT_TRUE(saved.settings == scene.settings && saved.optics == scene.optics);
    EXPECT_EQ(saved.description, scene.description);
    EXPECT_EQ(saved.view.timeRate, scene.view.timeRate);
    EXPECT_TRUE(ballsWithNames(second) == ballsWithNames(first));
    const double metre = std::max(scene.settings.size.x, 1.0);
    expectComponentsAlike(first, second, 1e-6 * metre);

    // Long enough for every motion to show, and too short for chaos to grow from the rounding.
    const double seconds =
        (first.simulation().store().features().contacts ? 10 : 1.5) * first.simulation().timeStep();
    const std::vector<Ball> start = first.simulation().balls();
    runOn(first, seconds);
    runOn(second, seconds);
    expectComponentsAlike(first, second, 1e-5 * metre);
    const std::vector<Ball> ours = first.simulation().balls(), theirs = second.simulation().balls();
    double gone = 0, apart = 0;
    for (std::size_t k = 0; k < std::min({start.size(), ours.size(), theirs.size()}); ++k) {
      gone += glm::length(scene.settings.shortestWay(ours[k].position - start[k].position));
      apart += glm::length(scene.settings.shortestWay(ours[k].position - theirs[k].position));
    }
    // A file has no contact forces, and no pressures of a liquid. While they build up again, a ball may give
    // by 1% of its diameter.
    const BallStore& state = first.simulation().store();
    const bool isPressed = state.features().contacts || state.features().hasLiquid;
    const double settling = isPressed ? 0.02 * state.sizes().meanRadius() * state.count() : 0;
    EXPECT_LE(apart, 0.05 * gone + settling);
  }
}

TEST(Saving, AnOscillatorKeepsItsCentreAndPhaseAndASpentEmitterStaysSpent) {
  const Session first(device(), parseScene(R"(world.size = [1, 1]
    balls = [{ table = "x,y,radius\n0.05,0.9,0.02" }]
    emitters = [{ region = [[0.1, 0.8], [0.9, 0.95]], rate = 100, count = 5, radius = 0.01 }]
    [[components]]
    shape = "box"
    position = [0.5, 0.3]
    size = [0.1, 0.1]
    oscillate = { amplitude = [0.2, 0], frequency = 1 })",
                                           "shaker"));
  runOn(first, 0.25);
  const Session second(device(), savedScene(first));
  runOn(second, 0.5);
  EXPECT_NEAR(second.simulation().components().standing().front().origin().x, 0.3, 1e-6);
  EXPECT_EQ(second.simulation().count(), 6U);
}

TEST(Saving, APistonKeepsItsSpeedAndItsStroke) {
  const Session first(device(), parseScene(R"(balls = [{ table = "x,y\n1,1" }]
    [[components]]
    shape = "box"
    position = [5, 6]
    size = [1, 1]
    restitution = 0
    piston = { direction = [1, 0], mass = 2, force = 4, stroke = [0, 6] })",
                                           "piston"));
  runOn(first, 1);
  const Session second(device(), savedScene(first));
  for (const auto& [time, x] : {std::pair{1.0, 9.0}, {5.0, 11.0}}) {
    second.simulation().advanceTo(time);
    EXPECT_NEAR(second.simulation().components().standing().front().origin().x, x, 0.01);
  }
}

TEST(Saving, AnEmitterMakesTheBallsThatItHadLeftAndNoneThatItHasMade) {
  const Session first(device(), parseScene(R"(world.dt = 0.01
    emitters = [{ name = "jet", region = [[1, 1], [15, 8]], rate = 2, count = 9, radius = [0.01, 0.02] }])",
                                           "jet"));
  runOn(first, 2.1);
  const Session second(device(), savedScene(first));
  runOn(first, 5);
  runOn(second, 5);
  EXPECT_EQ(second.scene().apparatus.emitters.at(0).name, "jet");
  EXPECT_EQ(second.simulation().count(), 9U);
  EXPECT_TRUE(ballsWithNames(second) == ballsWithNames(first));
}

TEST(Saving, OverlapsThatARunLeftStayAndDeeperOnesAreMovedApart) {
  for (const auto& [allowed, expected] : {std::pair{0.11, 0.1}, {0.09, 0.0}}) {
    Scene scene = parseScene(R"(world = { restitution = 0.5 }
      balls = [{ table = "x,y,radius\n4,4,0.5\n4.9,4,0.5" }])",
                             "pressed");
    const Session session(device(), changed(scene, Set("balls.0.overlap", allowed)));
    runOn(session, 1e-9);
    EXPECT_NEAR(session.simulation().overlaps().worst, expected, 1e-3);
  }
}

TEST(Saving, GroupsKeepTheirNamesAndOneWithNoBallsItsSize) {
  Session first(device(),
                parseScene(R"(balls = [{ name = "none", count = 0, radius = 0.2, mass = 3 }])", "empty"));
  Session second(device(), savedScene(first));
  second.apply(AddBall{{8, 4}});
  EXPECT_EQ(second.scene().groups.at(0).name, "none");
  EXPECT_EQ(second.simulation().balls().at(0).radius, 0.2F);
  EXPECT_EQ(second.simulation().balls().at(0).mass, 3);
}

}  // namespace balls::test
