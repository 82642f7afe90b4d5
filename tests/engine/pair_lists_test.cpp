// The lists against brute force. tests/cli/test_races.py runs these under Oclgrind too, as on a GPU.
#include <cmath>
#include <glm/geometric.hpp>
#include <map>
#include <numeric>
#include <set>

#include "engine/colliders/components.hpp"
#include "engine/storage/ball_store.hpp"
#include "fixture.hpp"

namespace balls::test {
namespace {

using Pair = std::pair<std::uint32_t, std::uint32_t>;

std::uint64_t seedCount() {
  return device().info().name.starts_with("Oclgrind") ? 3 : 24;
}

// A broad phase whose balls fly through each other, so that only the lists are under test.
class Flight {
 public:
  Flight(const Settings& settings, std::span<const Ball> balls, bool keepsLists, const StepPlan& plan)
      : settings_(settings), plan_(plan) {
    settings_.partition = Partition::grid;
    state_.setContacts(keepsLists);
    state_.append(balls);
    broadphase_.partition(settings_, state_, nextStep());
  }

  void step() {
    const layout::Step step = nextStep();
    status_.clear();
    if (!state_.features().contacts) {
      // collideBalls would have emptied them.
      std::vector<layout::Tile> emptied = tiles();
      for (layout::Tile& tile : emptied) tile.size = 0;
      broadphase_.lists().tiles().write(emptied);
    }
    broadphase_.beginStep(plan_, step.h);
    move_.run(device().spread(step.count), step, state_.buffers().solverArguments(true, true, true), status_,
              broadphase_.displacementCheck(state_, plan_), Components::MotionArguments{}, BufferRef{});
    broadphase_.listPairs(state_, step, plan_, status_);
    for (layout::StepFlags flags; flags = status_.get(0).steps[1], (flags.full | flags.stale) != 0;) {
      (flags.stale != 0 ? staleSteps : fullSteps)++;
      layout::EpochStatus fresh{};
      fresh.steps[1].displacement = flags.displacement;
      status_.set(0, fresh);
      broadphase_.relistPairs(state_, step, plan_, status_, flags);
    }
  }

  /// Also checks that no ball is in two tiles of a cell, or twice in a colour, and that no pair is listed
  /// twice.
  [[nodiscard]] std::set<Pair> listed() {
    const std::vector<layout::Tile> all = tiles();
    std::set<Pair> pairs;
    for (const layout::Cell& cell : broadphase_.cells()) {
      std::map<std::uint32_t, std::uint32_t> tileOfBall;
      for (std::uint32_t index = cell.first; index < cell.first + cell.size; ++index) {
        for (const Pair& pair : pairsOf(all[index])) {
          EXPECT_TRUE(pairs.insert(pair).second);
          for (const std::uint32_t slot : {pair.first, pair.second})
            EXPECT_EQ(tileOfBall.emplace(slot, index).first->second, index);
        }
      }
    }
    return pairs;
  }

  /// Expects a pair to be listed if `depth` is positive, and not if it is negative, unless `orMore`. It is
  /// given their separation, relative velocity and sum of radii. Within rounding of 0 either is right.
  std::size_t expectListed(const std::function<double(glm::dvec2, glm::dvec2, double)>& depth,
                           bool orMore = false) {
    const std::set<Pair> pairs = listed();
    const std::vector<Ball> balls = state_.readSlots(0, state_.count(), {});
    const double furthest = 4 * state_.sizes().maxRadius + plan_.skin;
    const auto shortest = [&](double apart, int axis) {
      return settings_.isPeriodic(axis) ? std::remainder(apart, settings_.size[axis]) : apart;
    };
    std::size_t near = 0;
    for (std::uint32_t j = 0; j < balls.size(); ++j) {
      for (std::uint32_t i = 0; i < j; ++i) {
        const double y = shortest(balls[j].position.y - balls[i].position.y, 1);
        if (std::abs(y) > furthest) continue;
        const double x = shortest(balls[j].position.x - balls[i].position.x, 0);
        if (std::abs(x) > furthest) continue;
        const double touching = double{balls[i].radius} + balls[j].radius;
        const double own = depth({x, y}, balls[j].velocity - balls[i].velocity, touching) / touching;
        const bool isListed = pairs.contains({i, j});
        near += isListed ? 1 : 0;
        if (isListed ? own < -2e-5 && !orMore : own > 2e-5)
          ADD_FAILURE() << i << ' ' << j << " at depth " << own;
      }
    }
    EXPECT_TRUE(orMore || near == pairs.size());
    return pairs.size();
  }

  [[nodiscard]] std::uint32_t tileRows() const { return broadphase_.lists().levels().front().tileRows; }

  [[nodiscard]] std::uint32_t fullestBin() const {
    const layout::Level level = broadphase_.lists().levels().front();
    std::vector<std::uint32_t> sizes =
        broadphase_.bins().starts().read(std::size_t{level.columns} * level.rows + 1);
    std::adjacent_difference(sizes.begin(), sizes.end(), sizes.begin());
    return std::ranges::max(sizes);
  }

  int fullSteps = 0;
  int staleSteps = 0;
  int colouredTiles = 0;
  int plainTiles = 0;

 private:
  [[nodiscard]] layout::Step nextStep() const {
    layout::Step step = system_.laterStep(system_.nextStep(), 0, {plan_.h, 0});
    step.plannedH = step.h;
    step.speedLimitSquared = 1e30F;
    return step;
  }

  [[nodiscard]] std::vector<layout::Tile> tiles() const {
    return broadphase_.lists().tiles().read(broadphase_.lists().tiles().size());
  }

  std::vector<Pair> pairsOf(const layout::Tile& tile) {
    const std::uint32_t places = state_.features().contacts ? 1 : PLACES_OF_TOUCH;
    const std::vector<layout::uint2> stored =
        broadphase_.lists().pairs().read(tile.size / places, tile.first);
    std::vector<Pair> pairs;
    if (tile.colouring == 0) {
      plainTiles += tile.size > 0 ? 1 : 0;
      for (const layout::uint2& pair : stored) pairs.emplace_back(std::minmax(pair.x, pair.y));
      return pairs;
    }
    colouredTiles++;
    std::set<Pair> coloursAndSlots;
    std::uint32_t lastColour = 0;
    for (const auto& contact :
         broadphase_.contacts().contacts(broadphase_.progress().side).read(tile.size, tile.first)) {
      const std::uint32_t colour = contact.tag >> COLOUR_SHIFT & (MAX_COLOURS - 1);
      EXPECT_LE(std::exchange(lastColour, colour), colour);
      const auto slotOf = [&](std::uint32_t member) {
        const std::uint32_t slot = member % 2 == 0 ? stored.at(member / 2).x : stored.at(member / 2).y;
        EXPECT_TRUE(coloursAndSlots.emplace(colour, slot).second);
        return slot;
      };
      pairs.emplace_back(
          std::minmax({slotOf(contact.tag & MEMBER_MASK), slotOf(contact.tag >> MEMBER_BITS & MEMBER_MASK)}));
    }
    return pairs;
  }

  Settings settings_;
  StepPlan plan_;
  System system_{device(), settings_, {}};
  BallStore& state_ = system_.state.balls;
  Broadphase& broadphase_ = system_.state.broadphase;
  Kernel move_{device(), "move.cl", "move"};
  StatusBuffer status_{device(), 1};
};

// Each ball goes up to `travel` of the smallest radius in a step of 1 s, and none reaches a wall in `steps`.
// The plan expects them to stray much less, so that the kernels have to catch them.
Flight flightOf(std::uint64_t seed, bool keepsLists, double travel, int steps) {
  auto [settings, balls] = randomCrowd(seed);
  const double radius = std::ranges::min(balls, {}, &Ball::radius).radius;
  const double speed = travel * radius;
  Random random(seed, 1);
  for (Ball& ball : balls) {
    ball.velocity = glm::normalize(random.normalPair()) * speed * random.uniform();
    const glm::dvec2 end = ball.position + glm::dvec2(ball.velocity) * static_cast<double>(steps);
    for (int axis = 0; axis < 2; ++axis) {
      if (!settings.isPeriodic(axis) && (end[axis] < 0 || end[axis] > settings.size[axis]))
        ball.velocity[axis] = 0;
    }
  }
  return {settings,
          balls,
          keepsLists,
          {.h = 1, .speedLimit = speed, .ordinarySpeed = speed, .likelySpeed = speed / 3, .skin = radius}};
}

double touchedInStep(glm::dvec2 apart, glm::dvec2 velocity, double touching) {
  const double ago = glm::dot(apart, velocity) / glm::dot(velocity, velocity);
  return touching - glm::length(ago > 0 && ago < 1 ? apart - ago * velocity : apart);
}

}  // namespace

TEST(PairLists, AGasListsExactlyThePairsThatTouchedInTheStep) {
  constexpr int steps = 4;
  int fullSteps = 0;
  for (std::uint64_t seed = 0; seed < seedCount(); ++seed) {
    SCOPED_TRACE(seed);
    Flight flight = flightOf(seed, false, 1.8, steps);
    for (int step = 0; step < steps; ++step) {
      flight.step();
      if (step % 2 == 1) {
        EXPECT_GT(flight.expectListed(touchedInStep), 0U);
      }
    }
    fullSteps += flight.fullSteps;
  }
  EXPECT_GT(fullSteps, 0);
}

TEST(PairLists, KeptListsHaveExactlyTheNearPairsAndLastWhileTheyHaveAllThatTouch) {
  constexpr int steps = 4;
  int staleSteps = 0;
  int colouredTiles = 0;
  for (std::uint64_t seed = 0; seed < seedCount(); ++seed) {
    SCOPED_TRACE(seed);
    Flight flight = flightOf(seed, true, 0.24, steps);
    const double skin = std::ranges::min(randomCrowd(seed).second, {}, &Ball::radius).radius;
    flight.step();
    flight.expectListed(
        [&](glm::dvec2 apart, glm::dvec2, double touching) { return touching + skin - glm::length(apart); });
    for (int step = 1; step < steps; ++step) {
      flight.step();
      if (step > 1)
        flight.expectListed(
            [](glm::dvec2 apart, glm::dvec2, double touching) { return touching - glm::length(apart); },
            true);
    }
    staleSteps += flight.staleSteps;
    colouredTiles += flight.colouredTiles;
  }
  EXPECT_GT(staleSteps, 0);
  EXPECT_GT(colouredTiles, 0);
}

TEST(PairLists, TheThinnestStripsShareNoBall) {
  for (const Boundary boundary : {Boundary::walls, Boundary::periodicX, Boundary::periodic}) {
    // As wide as a world can be and still have strips, which are then one cutoff high.
    const Settings settings{.size = {0.5 * device().tuning().pileTileBalls, 12.1}, .boundary = boundary};
    Random random(1, 0);
    std::vector<Ball> balls(static_cast<std::size_t>(1.1 * settings.area()));
    for (Ball& ball : balls) ball.position = settings.size * random.uniformPair();
    Flight flight(settings, numbered(balls), true, {.h = 1, .skin = 1});
    flight.step();
    flight.expectListed(
        [](glm::dvec2 apart, glm::dvec2, double touching) { return touching + 1 - glm::length(apart); });
    EXPECT_EQ(flight.tileRows(), boundary == Boundary::periodic ? 1U : 6U);
  }
}

TEST(PairLists, ACrowdAtOnePointIsListedWhole) {
  for (const bool keepsLists : {false, true}) {
    Flight flight({.size = {50, 50}}, numbered(std::vector<Ball>(70, {.position = {25, 25}})), keepsLists,
                  {.h = 1, .skin = 0.1});
    flight.step();
    EXPECT_EQ(flight.listed().size(), 70U * 69 / 2);
    EXPECT_GT(flight.fullSteps, 0);
    EXPECT_EQ(flight.plainTiles, 1);
  }
}

// Four patches, which the folds lay over each other and cut at their seams, and a few large balls.
TEST(FoldedGrid, CrowdsInAVastWorldSpreadOverTheBinsAndAreListedExactly) {
  for (const Boundary boundary : {Boundary::walls, Boundary::periodic}) {
    const Settings settings{.size = {30000, 20000}, .boundary = boundary};
    Random random(1, 0);
    std::vector<Ball> balls(4400);
    for (std::size_t k = 0; k < balls.size(); ++k) {
      const glm::dvec2 middle = settings.size * glm::dvec2(1 + k % 2, 1 + k / 2 % 2) / 4.0;
      balls[k] = {.position = middle + 60.0 * (random.uniformPair() - 0.5),
                  .velocity = 0.5 * (random.uniformPair() - 0.5),
                  .radius = k % 401 == 0 ? 2.5F : 0.5F};
    }
    const StepPlan plan{.h = 1, .speedLimit = 0.4, .ordinarySpeed = 0.4, .likelySpeed = 0.3, .skin = 0.5};
    Flight gas(settings, numbered(balls), false, plan), pile(settings, numbered(balls), true, plan);
    gas.step();
    pile.step();
    EXPECT_GT(gas.expectListed(touchedInStep), 1000U);
    pile.expectListed(
        [](glm::dvec2 apart, glm::dvec2, double touching) { return touching + 0.5 - glm::length(apart); });
    EXPECT_LT(std::max(gas.fullestBin(), pile.fullestBin()), 250U);
  }
}

}  // namespace balls::test
