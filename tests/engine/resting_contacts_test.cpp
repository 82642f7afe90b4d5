// Balls at rest: under impacts, under loads, and under short steps.
#include <algorithm>
#include <cmath>
#include <glm/geometric.hpp>

#include "engine/colliders/components.hpp"
#include "engine/storage/ball_store.hpp"
#include "fixture.hpp"
#include "io/scene_file.hpp"
#include "session/session.hpp"
#include "validation/experiments.hpp"

namespace balls::test {
namespace {

// The speed with which the top of a stack leaves, when it has come down at 1 and each impact is a free one.
double reboundOfStack(const std::vector<float>& masses, double e) {
  std::vector<double> speeds(masses.size());
  speeds.back() = -1;
  for (double fastest = 1; fastest > 1e-9;) {
    std::size_t upper = 0;
    fastest = -speeds.front();
    for (std::size_t k = 1; k < speeds.size(); ++k) {
      if (speeds[k - 1] - speeds[k] > fastest) fastest = speeds[k - 1] - speeds[upper = k];
    }
    const double share = upper == 0 ? 1 : masses[upper - 1] / (masses[upper - 1] + masses[upper]);
    speeds[upper] += (1 + e) * std::max(0.0, fastest) * share;
    if (upper > 0) speeds[upper - 1] -= (1 + e) * std::max(0.0, fastest) * (1 - share);
  }
  return speeds.back();
}

// 100 balls of 10 g, ten abreast.
std::string smallPile(std::string_view world, std::string_view more = "") {
  return fmt::format(
      "world = {{ size = [0.2, 0.7], {} }}\n[[balls]]\ncount = 100\nradius = [0.009, 0.011]\nmass = "
      "0.01\nregion = "
      "[[0, 0], [0.2, 0.3]]\n{}",
      world, more);
}

double furthestMove(const std::vector<Ball>& before, const std::vector<Ball>& after) {
  double furthest = 0;
  for (const Ball& ball : before)
    furthest = std::max(furthest, glm::distance(ball.position, after[ball.id].position));
  return furthest;
}

}  // namespace

TEST(Supports, ABlowOnRestingBallsFollowsTheLawOfFreeImpacts) {
  struct Drop {
    std::vector<float> masses;
    double restitution;
    double height;
    float lowerRadius = 0.1F;
  };
  for (const auto& [masses, e, height, lowerRadius] :
       {Drop{{1, 1}, 0.9, 0.1}, Drop{{1, 1}, 0.5, 1}, Drop{{100, 1}, 0.9, 1}, Drop{{1, 10}, 0.95, 1},
        Drop{{1, 1, 1}, 0.99, 1}, Drop{{1, 1, 1, 1}, 0.9, 1}, Drop{{1, 1}, 0.9, 0.005},
        Drop{{1, 25}, 0.98, 0.5, 0.02F}, Drop{{1, 25}, 0.98, 1.3, 0.02F}, Drop{{1, 100}, 0.995, 2},
        Drop{{1, 100}, 1, 1, 0.03F}}) {
    for (const double floor : {0.0, 0.5}) {
      std::vector<Ball> balls;
      balls.reserve(masses.size());
      for (const float mass : masses)
        balls.push_back({.position = {0.5, floor + lowerRadius * (1 + 2 * static_cast<double>(balls.size()))},
                         .radius = lowerRadius,
                         .mass = mass});
      balls.back().radius = 0.1F;
      balls.back().position.y += 0.1F - lowerRadius;
      const double seat = balls.back().position.y;
      balls.back().position.y += height;
      Apparatus table;
      if (floor > 0) table.components = {{.shape = Segment{{{{0, floor}, {1, floor}}}}}};
      Simulation simulation(device(), {.size = {1, 3}, .gravity = g, .restitution = e}, numbered(balls),
                            table);
      const double rebound = reboundOfStack(masses, e);
      simulation.advanceTo(std::sqrt(2 * height / g) * (1 + 0.7 * rebound));
      const Ball top = simulation.balls().back();
      EXPECT_NEAR((top.position.y - seat + top.velocity.y * top.velocity.y / (2 * g)) / height,
                  rebound * rebound, 0.005)
          << masses.size() << " balls at e = " << e << " on " << floor;
    }
  }
}

// Ball on ball, the floor, and ball on ball again, along a line 30 degrees from the vertical.
TEST(Supports, AnObliqueBlowDoesToo) {
  const glm::dvec2 normal = rotated({0, 1}, -30);
  for (const double height : {0.5, 1.2, 1.5}) {
    const double speed = std::sqrt(2 * g * height);
    glm::dvec2 upper(0, -speed);
    glm::dvec2 lower(0);
    const auto strike = [&] {
      const glm::dvec2 change = normal * glm::dot(lower - upper, normal);
      upper += change;
      lower -= change;
    };
    strike();
    lower.y = -lower.y;
    strike();
    const glm::dvec2 seat(2, 0.1);
    Simulation simulation(device(), {.size = {4, 4}, .gravity = g},
                          numbered({{.position = seat + 0.2 * normal + glm::dvec2(0, height), .radius = 0.1F},
                                    {.position = seat, .radius = 0.1F}}));
    simulation.advanceTo(speed / g + 0.05);
    const std::vector<Ball> balls = simulation.balls();
    EXPECT_NEAR(balls[0].velocity.x / upper.x, 1, 0.01) << height;
    EXPECT_NEAR(std::pow((balls[1].velocity.y + 0.05 * g) / speed, 2), std::pow(lower.y / speed, 2), 0.02)
        << height;
  }
}

// Such a column is too crowded for impacts alone, and its resting contacts lose nothing.
TEST(Supports, AnElasticColumnDoesNotPumpItselfUp) {
  for (const int count : {5, 8, 10, 20}) {
    std::vector<Ball> balls(count, {.radius = 0.1F});
    for (int k = 0; k < count; ++k) balls[k].position = {0.5, 0.1 + 0.2 * k};
    Simulation simulation(device(), {.size = {1, 8}, .gravity = g}, numbered(balls));
    const double energy = simulation.measure().energy();
    for (int second = 1; second <= 15; ++second) {
      simulation.advanceTo(second);
      ASSERT_NEAR(simulation.measure().energy() / energy, 1, 0.02)
          << count << " balls after " << second << " s";
    }
  }
}

TEST(Supports, APileThatIsStruckLosesEnergyAndComesToRestAgain) {
  const auto pile = start(smallPile("gravity = 9.81, restitution = 0.9, friction = 0.3"));
  pile->advanceTo(3);
  addBalls(*pile, {{.position = {0.1, 0.6}, .velocity = {0, -2}, .radius = 0.01F, .mass = 0.01F}});
  const double energy = pile->measure().energy();
  while (pile->time() < 8) {
    pile->step(32);
    ASSERT_LT(pile->measure().energy(), 1.001 * energy);
  }
  EXPECT_LT(pile->measure().rmsSpeed, 1e-3);
}

TEST(Supports, APileBearsAHundredTimesItsWeight) {
  const auto lid = [](const char* piston) {
    return fmt::format(
        "[[components]]\nshape = 'box'\nposition = [0.1, 0.33]\nsize = [0.3, 0.04]\npiston = {{ direction = "
        "[0, 1], stroke = [-0.3, 0], {} }}",
        piston);
  };
  for (const std::string& load :
       {lid("mass = 100"), lid("mass = 0.05, force = -981"),
        std::string("[[balls]]\ntable = \"x,y,radius,mass\\n0.1,0.4,0.095,100\"")}) {
    const auto pile = start(smallPile("gravity = 9.81, restitution = 0.3", load));
    double worst = 0;
    while (pile->time() < 0.6) {
      pile->step(256);
      worst = std::max(worst, pile->overlaps().worst);
    }
    pile->resetAverages();
    pile->advanceTo(0.7);
    EXPECT_LT(worst, 0.07) << load;
    EXPECT_LT(pile->overlaps().worst, 0.04) << load;
    EXPECT_NEAR(pile->measure().wallForces[layout::WALL_FLOOR] / (101 * g), 1, 0.01) << load;
    EXPECT_TRUE(pile->warnings().empty()) << load;
  }
}

TEST(Supports, APistonWithoutGravityStopsAtARandomPackingAndStays) {
  const auto pile =
      start(smallPile("restitution = 0.5",
                      "[[components]]\nshape = 'box'\nposition = [0.1, 0.33]\nsize = [0.3, 0.04]\npiston = { "
                      "direction = [0, 1], stroke = [-0.32, 0], mass = 2, force = -10 }"));
  const auto face = [&] { return pile->components().standing().front().origin().y - 0.02; };
  pile->advanceTo(3);
  const double early = face();
  pile->advanceTo(8);
  EXPECT_NEAR(pile->sizes().areaSum / (0.2 * face()), 0.82, 0.03);
  EXPECT_NEAR(face(), early, 1e-3);
  EXPECT_LT(pile->overlaps().worst, 0.05);
}

// Without rolling resistance a loose ball may roll on along the floor, and the pile is then not at rest.
TEST(Supports, ShortStepsLeaveAPileAndAWedgedBallAtRest) {
  for (const std::string& scene :
       {smallPile("gravity = 9.81, restitution = 0.5, friction = 0.3, rolling-resistance = 0.01"),
        smallPile("gravity = 9.81, restitution = 0.3, friction = 0.3, rolling-resistance = 0.01",
                  "[[components]]\nshape = 'box'\nposition = [0.1, 0.33]\nsize = [0.3, 0.04]\npiston = { "
                  "direction = [0, "
                  "1], stroke = [-0.3, 0], mass = 2 }"),
        std::string("world = { size = [4, 2.2], gravity = 9.81, restitution = 0.5 }\nballs = [{ table = "
                    "\"x,y,radius\\n2.001,0.6,0.05\" }]\ncomponents = [{ shape = 'polyline', points = "
                    "[[1.6848, 1.988], "
                    "[2, 0.2], [2.3152, 1.988]] }]")}) {
    const auto simulation = start(scene);
    simulation->advanceTo(5);
    for (const double steps : {7.01, 1.0002, 2.5, 0.3, 1e-4}) {
      double fastest = 0;
      for (int call = 0; call < 100; ++call) {
        simulation->advanceTo(simulation->time() + steps * simulation->timeStep());
        fastest = std::max(fastest, simulation->measure().maxSpeed);
      }
      EXPECT_LT(fastest, 1e-3) << steps << '\n' << scene;
    }
    const auto whole = start(scene);
    whole->advanceTo(5);
    whole->advanceTo(simulation->time());
    EXPECT_LT(furthestMove(whole->balls(), simulation->balls()), 2e-5) << scene;
  }
}

TEST(Supports, ShortStepsLeaveARollingBallOnItsCourse) {
  const std::string bowl =
      "world = { size = [2.2, 2.2], gravity = 9.81, restitution = 0.5, friction = 0.8 }\nballs = [{ table = "
      "\"x,y,radius\\n1.82,0.56,0.1\" }]\ncomponents = [{ shape = 'circle', fill = 'interior', position = "
      "[1.1, 1.1], "
      "radius = 1 }]";
  const auto whole = start(bowl);
  whole->advanceTo(5);
  for (const int calls : {137, 1500, 6000}) {
    const auto cut = start(bowl);
    for (int call = 1; call <= calls; ++call) cut->advanceTo(5.0 * call / calls);
    EXPECT_LT(furthestMove(whole->balls(), cut->balls()), 2e-3) << calls;
  }
}

TEST(Supports, SamplesFallOnTheirTimesAndChangeNoBit) {
  for (const std::string& scene :
       {smallPile("gravity = 9.81, restitution = 0.5"),
        std::string("world = { size = [80, 80] }\nballs = [{ count = 3000, speed = 2 }]"),
        smallPile("gravity = 9.81, restitution = 0.7, friction = 0.3",
                  "[[emitters]]\nregion = [[0, 0.6], [0.2, 0.7]]\nrate = 80\nradius = "
                  "0.01\n[[components]]\nshape = "
                  "'box'\nposition = [0.1, 0.45]\nsize = [0.1, 0.02]\nrotate = 1")}) {
    Session plainRun(device(), parseScene(scene, "test"), {.time = 0.5});
    plainRun.runner.advance({});
    Simulation* const plain = &plainRun.simulation();
    std::vector<double> times;
    const auto sample = [&](Simulation& copy, double time) {
      EXPECT_EQ(copy.time(), time);
      EXPECT_GT(copy.measure().balls, 0U);
      times.push_back(time);
    };
    Session sampledRun(device(), parseScene(scene, "test"), {.time = 0.5, .sample = sample, .every = 0.0137});
    sampledRun.runner.advance({});
    Simulation* const sampled = &sampledRun.simulation();
    ASSERT_EQ(times.size(), 37U);
    EXPECT_EQ(times.back(), 36 * 0.0137);
    EXPECT_EQ(sampled->measure().stateHash, plain->measure().stateHash);
    EXPECT_EQ(sampled->measure().pressure, plain->measure().pressure);
  }
}

TEST(Supports, APileThatIsMadeElasticAndHeatedThawsAndKeepsTheHeat) {
  const auto pile = start(smallPile("gravity = 9.81, restitution = 0.3"));
  pile->advanceTo(2);
  Settings settings = pile->settings();
  settings.restitution = 1;
  setSettings(*pile, settings);
  const Measurements cold = pile->measure();
  applyEdit(*pile, Brush{.centre = {0.1, 0.1}, .radius = 1, .jiggle = 1.5});
  const double heat = pile->measure().energy() - cold.energy();
  pile->advanceTo(4);
  const Measurements hot = pile->measure();
  EXPECT_FALSE(pile->store().features().contacts);
  // Most piles keep the heat to 0.2%. One in 25 swallows more before it thaws, and one in 300 over 5%.
  EXPECT_NEAR((hot.energy() - cold.energy()) / heat, 1, 0.05);

  EXPECT_GT(hot.potentialEnergy, 1.4 * cold.potentialEnergy);
}

}  // namespace balls::test
