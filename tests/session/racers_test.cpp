// Names stay with their balls, whatever is done to a scene.
#include "io/scene_writer.hpp"
#include "session/race/race.hpp"
#include "session/saving.hpp"
#include "session/tools_fixture.hpp"

namespace balls::test {
namespace {

using NamesByX = std::map<std::string, long>;

class Racers : public Tools {
 protected:
  Racers() {
    open(parseScene(R"(balls = [{ count = 2, line = [[1, 1], [2, 1]], radius = 0.1 },
      { count = 3, line = [[4, 4], [8, 4]], radius = 0.1, names = ["Ruby", "Jade", "Gold"] }])",
                    "racers"));
  }

  [[nodiscard]] NamesByX named() const {
    NamesByX found;
    for (const Racer& racer : session.scene().racers) {
      if (const auto ball = findBall(session.simulation(), racer.ball))
        found[racer.name] = std::lround(ball->position.x);
    }
    return found;
  }
  void edit(const Command& command) {
    session.apply(BeginUndoStep());
    session.apply(command);
  }
  /// Now, after going back to the start, and in the scene as it is saved.
  void expectEverywhere(const NamesByX& wanted) {
    EXPECT_EQ(named(), wanted);
    const std::string saved = sceneToToml(startingScene(session));
    session.apply(Reset{true});
    EXPECT_EQ(named(), wanted);
    open(parseScene(saved, "saved"));
    EXPECT_EQ(named(), wanted);
  }

  const NamesByX all{{"Ruby", 4}, {"Jade", 6}, {"Gold", 8}};
};

TEST_F(Racers, OutliveTheDeletionOfOthersAndItsUndoing) {
  edit(Remove{{{Item::Kind::ball, 2}}});
  session.apply(Undo());
  EXPECT_EQ(named(), all);
  edit(Remove{{{Item::Kind::ball, 2}, {Item::Kind::group, 0}}});
  expectEverywhere({{"Jade", 6}, {"Gold", 8}});
}

TEST_F(Racers, OutliveNewIdsAtTheStart) {
  edit(Set("balls.0.count", 5));
  expectEverywhere(all);
}

TEST_F(Racers, OutliveNewIdsInMidRun) {
  playback.stepOnce();
  edit(Set("balls.1.radius", 0.2));
  edit(Set("balls.1.names", R"(["Amber"])"));
  expectEverywhere({{"Amber", 4}, {"Jade", 6}, {"Gold", 8}});
}

TEST_F(Racers, ANewNameIsAnEditThatLeavesTheRunAlone) {
  playback.stepOnce();
  edit(Set("racers.Jade.name", "Lime"));
  EXPECT_TRUE(session.document.hasUnsavedWork());
  EXPECT_EQ(session.simulation().steps(), 1);
  session.apply(Undo());
  EXPECT_EQ(named(), all);
  session.apply(Redo());
  expectEverywhere({{"Ruby", 4}, {"Lime", 6}, {"Gold", 8}});
}

TEST_F(Racers, TheRankingFollowsARenamedFinish) {
  edit(Set("balls.1.drift", "[4, 0]"));
  click("Finish", {9, 4});
  edit(Set("components.finish.name", "goal"));
  playback.playTo(1, never);
  const std::vector<Placing> placings =
      placingsOf(session.simulation(), session.scene(), session.scene().instruments.at(0));
  ASSERT_EQ(placings.size(), 2);
  EXPECT_EQ(placings[1].name, "Jade");
  EXPECT_NEAR(placings[1].time, 0.75, 1e-4);
  Race race;
  race.read(playback);
  EXPECT_EQ(race.leader().value_or(Ball()).id, session.scene().racers.front().ball);
}

}  // namespace
}  // namespace balls::test
