// One ball on walls and components of every shape, motion and scale.
#include <cmath>
#include <glm/geometric.hpp>

#include "fixture.hpp"
#include "validation/experiments.hpp"

namespace balls::test {
namespace {

constexpr double turn = 2 * std::numbers::pi;

struct Material {
  double restitution;
  double friction;
};

// Under the contact law with and without rolling, and under the elastic law.
constexpr std::array materials{Material{0.5, 0.8}, Material{0, 0}, Material{1, 0}};

std::string worldOf(glm::dvec2 size, double gravity, Material material) {
  return fmt::format("world = {{ size = [{}, {}], gravity = {}, restitution = {}, friction = {} }}\n", size.x,
                     size.y, gravity, material.restitution, material.friction);
}

std::string ballAt(glm::dvec2 at, glm::dvec2 velocity, double radius, double spin = 0) {
  return fmt::format("balls = [{{ table = \"x,y,vx,vy,radius,mass,spin\\n{},{},{},{},{},1,{}\" }}]\n", at.x,
                     at.y, velocity.x, velocity.y, radius, spin);
}

std::string pointsOf(int count, const std::function<glm::dvec2(int)>& point) {
  std::string text;
  for (int k = 0; k < count; ++k) text += fmt::format("[{:.7f}, {:.7f}], ", point(k).x, point(k).y);
  return fmt::format("points = [{}]", text);
}

// `base` is the energy of the ball at rest at its lowest. `sunk` is what it may gain by being let sink a
// little.
void expectEnergyKept(Simulation& simulation, double seconds, double base, double loss, double sunk = 0) {
  const double start = simulation.measure().energy() - base;
  double maximum = start;
  while (simulation.time() < seconds) {
    simulation.step(16);
    maximum = std::max(maximum, simulation.measure().energy() - base);
  }
  EXPECT_LT(maximum, std::max(1.0005 * start, start + sunk));
  EXPECT_GT((simulation.measure().energy() - base) / start, 1 - loss);
}

}  // namespace

TEST(Surfaces, ABallKeepsItsEnergyOverTenSwingsInABowlOfAnySize) {
  for (const auto& [bowl, radius] : {std::pair{1.0, 0.1}, {1.0, 0.8}, {3000.0, 600.0}, {1e-3, 2e-4}}) {
    for (const Material material : materials) {
      SCOPED_TRACE(fmt::format("{} in {} at e = {}", radius, bowl, material.restitution));
      const glm::dvec2 centre(1.1 * bowl);
      const double length = bowl - radius;
      const auto simulation = start(
          worldOf(2.0 * centre, g, material) + ballAt(centre + rotated({0, -length}, 60), {0, 0}, radius) +
          fmt::format(
              "components = [{{ shape = 'circle', fill = 'interior', position = [{0}, {0}], radius = {1} }}]",
              centre.x, bowl));
      expectEnergyKept(*simulation, 13 * turn * std::sqrt(length / g), g * (centre.y - length), 0.002);
    }
  }
}

TEST(Surfaces, ABallKeepsItsEnergyOverTenLapsOfARing) {
  for (const double gravity : {0.0, g}) {
    for (const Material material : materials) {
      const auto simulation =
          start(worldOf({2.2, 2.2}, gravity, material) +
                ballAt({1.1, 0.2}, {8, 0}, 0.1, material.friction > 0 ? -80 : 0) +
                "components = [{ shape = 'circle', fill = 'flat', position = [1.1, 1.1], radius = 1 }]");
      expectEnergyKept(*simulation, 10 * turn * 0.9 / 6, gravity * 0.2, 0.002);
    }
  }
}

TEST(Surfaces, ABowlOfManyShortEdgesActsAsASmoothOne) {
  for (const auto& [edges, radius, degrees] : {std::tuple{200, 0.1, 54.0},
                                               {1000, 0.1, 54.0},
                                               {200, 0.7, 54.0},
                                               {1000, 0.7, 54.0},
                                               {200, 0.1, 5.4}}) {
    const double length = 1 - radius;
    const std::string arc = pointsOf(edges / 2 + 1, [edges = edges](int k) {
      return 1.1 + rotated({-1 / std::cos(turn / 2 / edges), 0}, 360.0 * (k + 0.5) / edges);
    });
    for (const Material material : materials) {
      SCOPED_TRACE(
          fmt::format("{} on {} edges from {} at e = {}", radius, edges, degrees, material.restitution));
      const auto simulation = start(worldOf({2.2, 2.2}, g, material) +
                                    ballAt(1.1 + rotated({0, -length}, degrees), {0, 0}, radius) +
                                    fmt::format("components = [{{ shape = 'polyline', {} }}]", arc));
      expectEnergyKept(*simulation, 12.6 * turn * std::sqrt(length / g), g * (0.1 + radius), 0.02,
                       3e-4 * g * radius);
    }
  }
}

// It leaves where its weight no longer holds it to the curve: at a cosine of 2/3.
TEST(Surfaces, ABallSlidesOffADomeOrOffAnotherBallWhereItShould) {
  for (const char* dome :
       {"components = [{ shape = 'circle', position = [3, 1], radius = 1 }]\n[[balls]]\ntable = "
        "\"x,y,vx,radius\\n3,2.1,0.03,0.1\"",
        "[[balls]]\ntable = \"x,y,vx,radius,mass\\n3,2.1,0.03,0.1,1\\n3,1,0,1,1000\""}) {
    const auto simulation = start(worldOf({6, 4}, g, {0, 0}) + dome);
    while (simulation->balls().front().position.y > 1.2 && simulation->time() < 3) simulation->step(8);
    const double sideways = std::sqrt(2.0 / 3 * g * 1.1) * 2 / 3;
    EXPECT_NEAR(simulation->balls().front().velocity.x / sideways, 1, 0.005) << dome;
  }
}

TEST(Surfaces, ABallOnASlopeRestsRollsOrSlidesAsItsFrictionsAllow) {
  constexpr double degrees = 15;
  const glm::dvec2 down = rotated({1, 0}, -degrees);
  const double along = -g * down.y;
  const double across = g * down.x;
  struct Case {
    double friction;
    double rollingResistance;
    double acceleration;
  };
  for (const auto [friction, resistance, acceleration] :
       {Case{0.6, 0.3, 0}, Case{0.6, 0.1, 2.0 / 3 * (along - 0.1 * across)},
        Case{0.1, 0.02, along - 0.1 * across}, Case{0.1, 0.3, along - 0.1 * across}}) {
    SCOPED_TRACE(fmt::format("friction {}, rolling resistance {}", friction, resistance));
    const glm::dvec2 top(0.5, 2);
    const auto simulation =
        start(fmt::format("world = {{ size = [5, 3], gravity = {}, restitution = 0, friction = {}, "
                          "rolling-resistance = {} }}\n",
                          g, friction, resistance) +
              ballAt(top + rotated({0.2, 0.1}, -degrees), {0, 0}, 0.1) +
              fmt::format("components = [{{ shape = 'segment', {} }}]",
                          pointsOf(2, [&](int k) { return top + 4.0 * k * down; })));
    simulation->advanceTo(0.5);
    const Ball before = simulation->balls().front();
    simulation->advanceTo(1.5);
    const Ball after = simulation->balls().front();
    EXPECT_NEAR(glm::dot(glm::dvec2(after.velocity - before.velocity), down), acceleration, 1e-3 * along);
    EXPECT_NEAR(glm::dot(after.position - before.position, down), acceleration, 0.02 * acceleration + 1e-6);
    const double rimAcceleration =
        friction > 0.5 ? acceleration : 2 * std::max(0.0, friction - resistance) * across;
    EXPECT_NEAR(0.1 * (before.spin - after.spin), rimAcceleration, 1e-3 * along);
  }
}

TEST(Surfaces, FlushPiecesAreOneFloor) {
  struct Floor {
    std::string components;
    double degrees = 0;
  };
  const auto polyline = [](double degrees) {
    return fmt::format("{{ shape = 'polyline', {} }}", pointsOf(46, [=](int k) {
                         return glm::dvec2(0.5, 2) + rotated({0.17 * k - 0.3, 0}, degrees);
                       }));
  };
  std::string segments;
  for (int k = 0; k < 26; ++k) {
    segments += fmt::format("{{ shape = 'segment', thickness = 0.04, points = [[{}, 1.98], [{}, 1.98]] }}, ",
                            0.3 * k, 0.3 * k + 0.35);
  }
  for (const Floor& floor : {Floor{polyline(0)}, Floor{polyline(-8), -8}, Floor{segments},
                             Floor{"{ shape = 'box', position = [0.05, 1.75], size = [0.1, 0.5], repeat = "
                                   "[79, 1], spacing = [0.1, 0] }"}}) {
    for (const Material material : materials) {
      SCOPED_TRACE(fmt::format("{} at e = {}", floor.components.substr(0, 60), material.restitution));
      const glm::dvec2 along = rotated({1, 0}, floor.degrees);
      const glm::dvec2 from = glm::dvec2(0.5, 2) + rotated({0, 0.1}, floor.degrees);
      const bool rolls = material.friction > 0;
      const auto simulation =
          start(worldOf({8, 3}, g, material) + ballAt(from, 2.0 * along, 0.1, rolls ? -20 : 0) +
                fmt::format("components = [{}]", floor.components));
      simulation->advanceTo(2);
      const double gained = -2 * g * along.y / (rolls ? 1.5 : 1);
      const Ball ball = simulation->balls().front();
      EXPECT_LT(glm::distance(ball.position, from + (4 + gained) * along), 1e-3);
      EXPECT_NEAR(glm::dot(glm::dvec2(ball.velocity), along), 2 + gained, 5e-4);
      EXPECT_TRUE(material.restitution == 1 || simulation->measure().wallCollisions == 0);
    }
  }
}

TEST(Surfaces, ARealStepIsStillABump) {
  const auto simulation = start(worldOf({8, 3}, g, {0.5, 0}) + ballAt({0.5, 0.1}, {2, 0}, 0.1) +
                                "components = [{ shape = 'box', position = [3, 0.001], size = [4, 0.002] }]");
  simulation->advanceTo(0.3);
  // The corner's normal leans back by acos(0.98).
  EXPECT_NEAR(simulation->balls().front().velocity.x, 2 * (1 - 1.5 * (1 - 0.98 * 0.98)), 0.01);
}

TEST(Surfaces, TurningWallsKeepTheEnergyInTheirFrameUnderEitherLaw) {
  for (const char* walls : {"{ shape = 'polygon', fill = 'interior', position = [1.5, 1.5], points = [[1.3, "
                            "0], [-0.65, 1.1], [-0.65, -1.1]], "
                            "rotate = -0.3 }",
                            "{ shape = 'box', position = [1.5, 1.5], size = [0.1, 2], rotate = -0.3 }, "
                            "{ shape = 'circle', fill = 'interior', position = [1.5, 1.5], radius = 1.4 }"}) {
    for (const char* rough :
         {"", ", { shape = 'circle', position = [0.05, 0.05], radius = 0.01, friction = 1 }"}) {
      const auto simulation = start(worldOf({3, 3}, 0, {1, 0}) + ballAt({1.8, 1.6}, {1, 0.5}, 0.1) +
                                    fmt::format("components = [{}{}]", walls, rough));
      const auto energyInFrame = [&] {
        const Ball ball = simulation->balls().front();
        const glm::dvec2 arm = ball.position - 1.5;
        return glm::dot(ball.velocity, ball.velocity) / 2 +
               0.3 * turn * (arm.x * ball.velocity.y - arm.y * ball.velocity.x);
      };
      const double before = energyInFrame();
      simulation->advanceTo(60);
      EXPECT_NEAR(energyInFrame() / before, 1, 0.002) << walls << rough;
      EXPECT_GT(simulation->measure().wallCollisions, 50U);
    }
  }
}

TEST(Surfaces, AGapTwoPercentTooNarrowHoldsABall) {
  for (const auto& [roller, drop] : {std::pair{0.9, 0.01}, {0.9, 1.5}, {0.004, 1.0}}) {
    for (const Material material : {Material{0.3, 0}, Material{0.7, 0.4}}) {
      const double half = roller + 0.1 / 1.02;
      const double seat = 1.2 + std::sqrt(std::pow(roller + 0.1, 2) - half * half);
      const auto simulation = start(worldOf({4, 4}, g, material) + ballAt({2, seat + drop}, {0, 0}, 0.1) +
                                    fmt::format("components = [{{ shape = 'circle', radius = {}, position = "
                                                "[{}, 1.2], repeat = [2, 1], spacing = "
                                                "[{}, 0] }}]",
                                                roller, 2 - half, 2 * half));
      simulation->advanceTo(5);
      EXPECT_NEAR(simulation->balls().front().position.y, seat, 5e-4) << roller << ' ' << drop;
      EXPECT_LT(simulation->measure().maxSpeed, 1e-3);
    }
  }
}

TEST(Surfaces, EachWallOfASnugWorldHoldsItsBall) {
  for (const double gravity : {g, -g}) {
    for (const double height : {0.2002, 1.0}) {
      const auto simulation =
          start(worldOf({0.2002, height}, gravity, {0.5, 0}) + ballAt({0.1001, height / 2}, {0.01, 0}, 0.1));
      simulation->advanceTo(3);
      const Ball ball = simulation->balls().front();
      EXPECT_NEAR(ball.position.y, gravity > 0 ? 0.1 : height - 0.1, 2e-5) << height;
      EXPECT_NEAR(ball.position.x, 0.1001, 1.2e-4) << height;
      EXPECT_LT(simulation->measure().maxSpeed, 1e-3);
    }
  }
}

TEST(Surfaces, ASieveHoldsAPileOfBallsThatAreTwoPercentTooLarge) {
  const auto simulation = start(worldOf({0.3, 1.5}, g, {0.3, 0}) +
                                "balls = [{ count = 300, radius = 0.01, region = [[0, 0.4], [0.3, 1.5]] }]\n"
                                "components = [{ shape = 'circle', radius = 0.005, position = [0.002, 0.3], "
                                "repeat = [11, 1], spacing = "
                                "[0.029608, 0] }]");
  simulation->advanceTo(2);
  for (const Ball& ball : simulation->balls()) EXPECT_GT(ball.position.y, 0.3) << ball.id;
}

TEST(Surfaces, ASnugChannelLeavesTheMotionAlongItAlone) {
  for (const auto& [clearance, degrees, pieces] :
       {std::tuple{1e-4, 0.0, 1}, {1e-5, 30.0, 1}, {1e-5, 0.0, 40}, {0.0, 0.0, 1}}) {
    for (const double restitution : {1.0, 0.99}) {
      const glm::dvec2 from(3, 2);
      const auto wall = [&, degrees = degrees, pieces = pieces](double offset) {
        return fmt::format("{{ shape = 'polyline', {} }}", pointsOf(pieces + 1, [&](int k) {
                             return from + rotated({5.0 * k / pieces - 1, offset}, degrees);
                           }));
      };
      const auto simulation =
          start(worldOf({10, 6}, 0, {restitution, 0}) + ballAt(from, rotated({1, 3}, degrees), 0.1) +
                fmt::format("components = [{}, {}]", wall(0.1 + clearance), wall(-0.1 - clearance)));
      simulation->advanceTo(3);
      EXPECT_LT(glm::distance(simulation->balls().front().position, from + rotated({3, 0}, degrees)), 1e-3)
          << clearance << ' ' << degrees << ' ' << pieces << ' ' << restitution;
    }
  }
}

// Every impulse in a ring is radial, so the ball goes round as a bead on a wire does.
TEST(Surfaces, SoDoesASnugRing) {
  for (const auto& [radius, clearance, rattle, gravity] : {std::tuple{0.5, 5e-5, 1.0, 0.0},
                                                           {0.1, 1e-4, 10.0, 0.0},
                                                           {0.7, 1e-4, 0.3, 0.0},
                                                           {0.1, 1e-6, 3.0, g}}) {
    for (const double restitution : {1.0, 0.9999}) {
      const auto simulation =
          start(worldOf({4, 4}, gravity, {restitution, 0}) + ballAt({3, 2}, {rattle, 1}, radius) +
                fmt::format("components = [{{ shape = 'circle', position = [2, 2], radius = {} }}, "
                            "{{ shape = 'circle', fill = 'interior', position = [2, 2], radius = {} }}]",
                            1 - radius - clearance, 1 + radius + clearance));
      simulation->advanceTo(5);
      const Ball ball = simulation->balls().front();
      const glm::dvec2 arm = ball.position - 2.0;
      const double round = arm.x * ball.velocity.y - arm.y * ball.velocity.x;
      EXPECT_NEAR(round * round / 2 + gravity * arm.y, 0.5, 0.002 * (0.5 + gravity))
          << radius << ' ' << clearance << ' ' << restitution;
    }
  }
}

// A bead on a spinning wire moves out as cosh(spin t).
TEST(Surfaces, SoDoesASnugTubeThatSpins) {
  constexpr double spin = 0.1 * turn;
  for (const auto& [clearance, rattle] : {std::pair{1e-4, 1.0}, {1e-5, 3.0}}) {
    for (const double restitution : {1.0, 0.9999}) {
      const auto simulation =
          start(worldOf({4, 4}, 0, {restitution, 0}) + ballAt({2.3, 2}, {0, 0.3 * spin + rattle}, 0.1) +
                fmt::format("components = [{{ shape = 'polyline', position = [2, 2], rotate = 0.1, "
                            "points = [[-1.9, {0}], [1.9, {0}], [1.9, -{0}], [-1.9, -{0}]] }}]",
                            0.1 + clearance));
      simulation->advanceTo(3);
      EXPECT_NEAR(glm::length(simulation->balls().front().position - 2.0) / (0.3 * std::cosh(3 * spin)), 1,
                  0.002)
          << clearance << ' ' << restitution;
    }
  }
}

TEST(Surfaces, ABallRidesAPlateThatNeverOutrunsGravity) {
  const auto simulation =
      start(worldOf({1, 1}, g, {0.8, 0.5}) + ballAt({0.5, 0.3}, {0, 0.02 * 3 * turn}, 0.1) +
            "components = [{ shape = 'segment', points = [[0, 0.2], [1, 0.2]], oscillate = { amplitude = [0, "
            "0.02], "
            "frequency = 3 } }]");
  simulation->advanceTo(2.1);
  EXPECT_NEAR(simulation->balls().front().position.y, 0.3 + 0.02 * std::sin(6.3 * turn), 2e-5);
  EXPECT_EQ(simulation->measure().wallCollisions, 0U);
}

TEST(Rounding, AFastBallStillFalls) {
  for (const double restitution : {1.0, 0.5}) {
    const auto simulation = start(worldOf({10, 100}, g, {restitution, 0}) + ballAt({5, 1}, {0, 300}, 0.0045));
    simulation->advanceTo(0.01);
    const Ball ball = simulation->balls().front();
    EXPECT_NEAR(ball.velocity.y, 300 - 0.01 * g, 0.002 * 0.01 * g);
    EXPECT_NEAR(ball.position.y, 4 - g * 0.01 * 0.01 / 2, 1e-5);
  }
}

TEST(Rounding, ASlowBallMovesBesideAFastOne) {
  Simulation simulation(device(), {.size = {10, 10}},
                        numbered({{.position = {5, 5}, .velocity = {0.01, 0}, .radius = 0.1F},
                                  {.position = {2, 8}, .velocity = {0, -0.004}, .radius = 0.1F},
                                  {.position = {5, 1}, .velocity = {1000, 0}, .radius = 0.001F}}));
  simulation.advanceTo(0.005);
  EXPECT_NEAR((simulation.balls()[0].position.x - 5) / 5e-5, 1, 0.002);
  EXPECT_NEAR((8 - simulation.balls()[1].position.y) / 2e-5, 1, 0.002);
}

TEST(Rounding, AVastSlowWorldTakesFewSteps) {
  for (const double restitution : {1.0, 0.5}) {
    const auto simulation =
        start(worldOf({1e5, 1e5}, 0, {restitution, 0}) + ballAt({5e4, 5e4}, {4e-5, 0}, 1000) +
              "components = [{ shape = 'segment', points = [[52000, 0], [52000, 1e5]] }]");
    simulation->advanceTo(5000);
    EXPECT_NEAR(simulation->balls().front().position.x, 5e4 + 0.2, 4e-4);
    simulation->advanceTo(5e7);
    EXPECT_NEAR(simulation->balls().front().position.x, 51'000 - 1000 * restitution, 0.1);
    EXPECT_LT(simulation->steps(), 200U);
  }
}

}  // namespace balls::test
