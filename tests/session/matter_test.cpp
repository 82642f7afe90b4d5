#include "session/tools_fixture.hpp"

#include "editor/presets.hpp"
#include "engine/broadphase/broadphase.hpp"
#include "engine/matter/link_edits.hpp"
#include "engine/matter/links.hpp"
#include "engine/measure/groups.hpp"
#include "io/scene_writer.hpp"
#include "session/edits/present_scene.hpp"
#include "setup/start.hpp"

namespace balls::test {
namespace {

class Tying : public Tools {
 protected:
  void SetUp() override {
    open(parseScene(R"(world = { gravity = 9.81, restitution = 0.5 }
      balls = [{ table = "x,y,radius\n4,4,0.2\n6,4,0.2" }]
      view = { paused = true })",
                    "two balls"));
  }
  [[nodiscard]] const std::vector<Link>& links() const { return session.scene().links; }
  [[nodiscard]] std::uint64_t whole() const { return session.simulation().measure().links.whole; }
  [[nodiscard]] double lengthOf(std::size_t link) const {
    const ConstraintLine line = constraintLines(session.simulation(), std::array{link}).at(0);
    return glm::distance(line.from, line.to);
  }
  void runFor(double seconds) {
    session.runner.advance({.past = session.simulation().time() + seconds, .played = 0});
  }
};

TEST_F(Tying, TheToolTiesABallToAPointOrAnotherAndUndoTakesItBack) {
  drag("Link", {4, 4}, {2, 4});
  drag("Link", {6.1, 4}, {4.1, 4});
  ASSERT_EQ(links().size(), 2U);
  EXPECT_EQ(links()[0].ends, (LinkEnds{.ball = 0, .anchor = glm::dvec2(2, 4)}));
  EXPECT_EQ(links()[1].ends, (LinkEnds{.balls = {1, 0}}));
  runFor(0.6);
  EXPECT_LT(balls()[0].position.y, 3.5);
  EXPECT_NEAR(lengthOf(0), 2, 0.004);
  EXPECT_NEAR(lengthOf(1), 2, 0.004);
  session.apply(Undo());
  EXPECT_EQ(whole(), 1U);
}

TEST_F(Tying, ANewLinkLeavesTheForceInTheOthersAsItWas) {
  drag("Link", {4, 4}, {4, 7});
  runFor(0.5);
  const double tension = session.simulation().measure().links.tension;
  session.apply(Set("links.1", "{ ball = 1, anchor = [6, 8], kind = 'rope', length = 6 }"));
  EXPECT_NEAR(tension, 9.81 * balls()[0].mass, 0.01 * tension);
  EXPECT_NEAR(session.simulation().measure().links.tension, tension, 0.001 * tension);
}

TEST_F(Tying, AClickPinsAndADragAcrossOpenSpaceHangsAChain) {
  click("Link", {4, 4});
  drag("Link", {10, 8}, {13, 8});
  runFor(0.9);
  EXPECT_LT(glm::distance(balls()[0].position, {4, 4}), 0.002);
  EXPECT_LT(glm::distance(balls()[2].position, {10, 8}), 0.002);
  EXPECT_LT(balls().back().position.y, 6);
  EXPECT_EQ(whole(), balls().size() - 1);
}

TEST_F(Tying, AJellyFallsInOnePiece) {
  drag("Jelly", {9, 1}, {12, 3});
  runFor(3);
  const GroupReading jelly = readGroups(session.simulation()).at(0);
  EXPECT_GT(jelly.balls, 50U);
  EXPECT_GT(whole(), 2 * jelly.balls);
  EXPECT_THAT(jelly.centre.y, testing::AllOf(testing::Gt(0.85), testing::Lt(1.6)));
}

TEST_F(Tying, AtTheStartARodFollowsAMovedBallAndLaterTheBallFollowsTheRod) {
  drag("Link", {4, 4}, {4, 7});
  drag("Pointer", {4, 4}, {4, 3});
  EXPECT_NEAR(lengthOf(0), 4, 1e-5);
  runFor(0.1);
  session.apply(Place{0, glm::dvec2(12, 7)});
  EXPECT_LT(glm::distance(balls()[0].position, {8, 7}), 1e-3);
}

TEST_F(Tying, ALinkIsSelectedChangedAndDeleted) {
  drag("Link", {4, 4}, {4, 7});
  tools.selection.clear();
  click("Pointer", {4, 6});
  ASSERT_EQ(tools.selection, (Items{{Item::Kind::link, 0}}));
  session.apply(choiceFor(session, "links.0", "kind", "spring"));
  drag("Pointer", {4, 7}, {4, 8});
  EXPECT_EQ(links()[0].ends.anchor, glm::dvec2(4, 8));
  EXPECT_NEAR(session.simulation().measure().links.tension, *links()[0].stiffness, 1e-3);
  session.apply(Set("links.0.kind", "rope"));
  EXPECT_NEAR(balls()[0].position.y, 5, 1e-4);
  tools.remove();
  EXPECT_EQ(whole(), 0U);
}

TEST_F(Tying, CopiedBallsBringTheirLinksAndDeletedOnesTakeThem) {
  drag("Link", {4, 4}, {6, 4});
  drag("Link", {4, 4}, {4, 7});
  tools.selection = {{Item::Kind::ball, 0}, {Item::Kind::ball, 1}};
  tools.copy();
  tools.paste({{11, 5.4}, pixel});
  ASSERT_EQ(links().size(), 4U);
  EXPECT_EQ(links()[2].ends, (LinkEnds{.balls = {2, 3}}));
  EXPECT_EQ(links()[3].ends, (LinkEnds{.ball = 2, .anchor = glm::dvec2(10, 7)}));
  session.apply(Remove{{{Item::Kind::ball, 0}}});
  EXPECT_EQ(links().size(), 2U);
  EXPECT_EQ(whole(), 2U);
  session.apply(Reset{true});
  EXPECT_EQ(whole(), 2U);
}

TEST_F(Tying, ACopiedJellyHasAMeshOfItsOwn) {
  drag("Jelly", {1, 6}, {3, 8});
  const std::uint64_t one = whole();
  tools.copy();
  tools.paste({{12, 6}, pixel});
  EXPECT_EQ(whole(), 2 * one);
  EXPECT_NE(links().at(0).ends.mesh, links().at(1).ends.mesh);
}

TEST_F(Tying, LinksKeepTheirBallsWhenIdsChange) {
  open(loadScene("rope"));
  const auto lengthToWeight = [&] { return lengthOf(2); };
  session.apply(Set("balls.hammock.count", "50"));
  EXPECT_NEAR(lengthToWeight(), 0.23, 1e-5);
  session.apply(Set("balls.rope.count", "20"));
  EXPECT_NEAR(lengthToWeight(), 0.23, 1e-5);
  runFor(0.01);
  session.apply(Set("balls.rope.mass", "0.2"));
  EXPECT_NEAR(lengthToWeight(), 0.23, 1e-3);
  session.apply(Reset{true});
  EXPECT_NEAR(lengthToWeight(), 0.23, 1e-5);
  session.apply(Remove{{{Item::Kind::group, 1}}});
  EXPECT_EQ(links().size(), 1U);
  EXPECT_EQ(whole(), 51U);
}

TEST_F(Tying, PairsAndMeshesFollowARenamedGroupAndGoWithIt) {
  open(loadScene("jelly"));
  session.apply(Set("pairs.0", "{ groups = ['jelly', 'peg'], friction = 0 }"));
  runFor(0.6);
  const double energy = session.simulation().measure().potentialEnergy;
  session.apply(Set("balls.0.name", "aspic"));
  EXPECT_EQ(session.scene().pairs.at(0).groups[0], "aspic");
  EXPECT_NEAR(session.simulation().measure().potentialEnergy, energy, 1e-5 * energy);
  session.apply(Remove{{{Item::Kind::component, 0}}});
  EXPECT_TRUE(session.scene().pairs.empty());
}

TEST_F(Tying, ARefusedLinkOrPairLeavesAllAsItWas) {
  drag("Link", {4, 4}, {4, 7});
  const std::string before = sceneToToml(session.scene());
  for (const auto& [set, cause] :
       {std::pair(Set("links.1.balls", "[0, 9]"), "no ball 9"),
        std::pair(Set("links.1", "{ ball = 0, anchor = [14, 7], length = 1 }"), "cannot all have"),
        std::pair(Set("pairs.0.groups", "['all', 'wals']"), "Did you mean 'walls'")}) {
    EXPECT_THAT(errorOf([&, &own = set] { session.apply(own); }), testing::HasSubstr(cause));
    EXPECT_EQ(sceneToToml(session.scene()), before);
    EXPECT_EQ(whole(), 1U);
  }
}

TEST_F(Tying, ASavedMomentHasTheBondsThatAreLeftAndTheEmittersKind) {
  Scene bridge = loadScene("bridge");
  bridge.apparatus.emitters[0].material.friction = 0.1;
  open(bridge);
  runFor(9);
  const Measurements now = session.simulation().measure();
  ASSERT_GT(now.links.broken, 0U);
  const Scene saved = parseScene(sceneToToml(presentScene(session.scene(), session.simulation())), "saved");
  const auto again = startScene(device(), saved);
  EXPECT_EQ(again->measure().links.whole, now.links.whole);
  EXPECT_NEAR(again->measure().energy(), now.energy(), 1e-4 * now.energy());
  EXPECT_EQ(saved.groups.back().material.friction, 0.1);
  EXPECT_EQ(readGroups(*again).at(1).balls, readGroups(session.simulation()).at(1).balls);
}

TEST_F(Tying, APlacedBallIsOfTheKindThatTakesAddedOnes) {
  open(loadScene("states"));
  click("Ball", {10, 30});
  EXPECT_EQ(readGroups(session.simulation()).at(0).balls, 701U);
  EXPECT_FALSE(session.simulation().broadphase().hasHardPairs());
}

}  // namespace
}  // namespace balls::test
