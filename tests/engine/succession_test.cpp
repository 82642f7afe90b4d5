#include "engine/colliders/succession.hpp"

#include "engine/colliders/vessel.hpp"
#include "fixture.hpp"

namespace balls::test {
namespace {

Component pegAt(glm::dvec2 position, double radius = 0.3) {
  return {.position = position, .shape = Circle{radius}};
}

}  // namespace

TEST(Succession, GoesByPlaceAndThenByIndex) {
  using testing::ElementsAre;
  const Component a = pegAt({1, 1}), b = pegAt({2, 1}), c = pegAt({3, 1}), grown = pegAt({2, 1}, 0.4);
  const std::vector old{a, b, b, c};

  const Succession shorter = successionOf(old, std::vector{c, b, b});
  EXPECT_THAT(shorter.sources, ElementsAre(3, 1, 2));
  EXPECT_TRUE(shorter.takesSameRoom);

  Component turned = c;
  turned.angle = 10;
  const std::vector edited{pegAt({9, 9}), grown, b, turned};
  const Succession asLong = successionOf(old, edited);
  EXPECT_THAT(asLong.sources, ElementsAre(0, 1, 2, 3));
  EXPECT_THAT(asLong.carriesOn, ElementsAre(true, true, true, false));
  EXPECT_FALSE(asLong.takesSameRoom);
  EXPECT_THAT(newComponents(old, edited), ElementsAre(0, 1, 3));

  EXPECT_THAT(successionOf(old, std::vector{a, a}).sources, ElementsAre(0, Succession::none));
}

TEST(Succession, AVesselFindsTheRimThatANewOneWould) {
  for (const Boundary boundary : {Boundary::walls, Boundary::periodic}) {
    const Settings world{.size = {30, 20}, .boundary = boundary};
    Random random(1, 1);
    const auto anyPeg = [&] { return pegAt(world.size * random.uniformPair(), 0.1 + 2 * random.uniform()); };
    std::vector<Component> pegs(50);
    std::ranges::generate(pegs, anyPeg);
    auto vessel = std::make_shared<Vessel>();
    for (std::size_t edit = 0; edit < 20; ++edit, vessel = vessel->successor()) {
      if (edit % 3 != 0) pegs.erase(pegs.begin());
      if (edit % 3 != 1) pegs.push_back(anyPeg());
      const Points balls{world.size * random.uniformPair()};
      const double radius = edit < 10 ? 0.2 : 0.7;
      EXPECT_EQ(vessel->roomsOf(world, pegs, pegs, radius).rimAround(balls).lengths,
                Vessel().roomsOf(world, pegs, pegs, radius).rimAround(balls).lengths)
          << "edit " << edit;
    }
  }
}

}  // namespace balls::test
