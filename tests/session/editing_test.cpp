// The tools that build a scene, and change what is in it.
#include "editor/presets.hpp"
#include "engine/colliders/components.hpp"
#include "engine/size_statistics.hpp"
#include "io/scene_writer.hpp"
#include "session/edits/present_scene.hpp"
#include "session/saving.hpp"
#include "session/tools_fixture.hpp"
#include "setup/scaling.hpp"

namespace balls::test {

using testing::ElementsAre;
using ItemKind = Item::Kind;

class Editing : public Tools {
 protected:
  Editing() { playback.paused = true; }

  void dragHandle(std::size_t index, glm::dvec2 to) {
    tools.choose("Pointer");
    drag("Pointer", tools.handles(tools.draft(), pixel).at(index).at, to);
  }
};

TEST_F(Editing, ARampSnapsToExactly30DegreesAnd2Metres) {
  const Pointer end = pull("Wall", {1.04, 2.97}, {2.77, 2.04});
  EXPECT_EQ(tools.caption, "2 m, 30°");
  tools.release(end);
  EXPECT_EQ(components().back().angle, -30);
  EXPECT_THAT(components().back().outline().points, ElementsAre(glm::dvec2(-1, 0), glm::dvec2(1, 0)));
  EXPECT_THAT(tools.selection, ElementsAre(Item{ItemKind::component, 1}));

  click("Ball", {1.4, 2.8});
  const Outline ramp = components().back().outline();
  EXPECT_NEAR(ramp.distanceTo(components().back().toFrame(balls().back().position)), 0.1 + ramp.thickness / 2,
              1e-5);
  click("Gate", {1.8, 2.6});
  click("Gate", {2.4, 2.2});
  EXPECT_NEAR(components().back().angle, 60, 1e-5);
  EXPECT_EQ(session.scene().instruments.at(0).stop, "gate 2");
}

TEST_F(Editing, ABallOnAPlankHasARoundArm) {
  drag("Block", {5, 5}, {9, 5.2});
  for (const glm::dvec2 point : {glm::dvec2(6.013, 5.33), glm::dvec2(7.987, 5.22)}) {
    click("Ball", point);
    EXPECT_NEAR(balls().back().position.x, std::round(point.x), 1e-6);
    EXPECT_NEAR(balls().back().position.y, 5.3, 1e-5);
  }
}

TEST_F(Editing, BeforeTheFirstStepAGroupLiesAsItsFileWouldHaveIt) {
  drag("Fill", {5, 1}, {9, 5});
  drag("Circle", {7, 3}, {8, 3});
  const std::vector<Ball> shown = balls();
  session.apply(Reset{true});
  EXPECT_EQ(balls(), shown);
  EXPECT_THROW(drag("Circle", {7, 3}, {9.8, 3}), Error);

  playback.stepOnce();
  EXPECT_TRUE(startHasRoom(session));
  drag("Circle", {7, 3}, {9.8, 3});
  EXPECT_FALSE(startHasRoom(session));
}

TEST_F(Editing, EveryBuildingToolAddsWhatSavesReopensAndUndoes) {
  session.apply(Set("view.paths", true));  // as Orbit would, and Undo leaves the view alone
  for (const Tool& tool : toolTable()) {
    if (tool.use != Tool::Use::places && tool.use != Tool::Use::draws && tool.use != Tool::Use::fields &&
        tool.use != Tool::Use::wets)
      continue;
    for (const std::string_view finish : tool.use == Tool::Use::draws ? finishNames : Names{"Solid"}) {
      SCOPED_TRACE(fmt::format("{}, {}", tool.name, finish));
      tools.settings.finish = finish;
      const std::string before = sceneToToml(session.scene());
      drag(tool.name, {6, 6}, {8, 7.4});
      if (tools.gesture() != nullptr) click(tool.name, {9, 5});
      tools.finish();
      const std::string after = sceneToToml(session.scene());
      EXPECT_NE(after, before);
      EXPECT_EQ(tools.selection.size(),
                std::string_view(tool.name) == "Finish" ? 2U : 1U);  // with its ranking
      EXPECT_EQ(sceneToToml(parseScene(after, "again")), after);
      session.apply(Undo());
      EXPECT_EQ(sceneToToml(session.scene()), before);
      tools.selection.clear();
    }
  }
}

TEST_F(Editing, AnyShapeTakesAnySurfaceAndMotionByItsNameAlone) {
  const auto namesOf = [](const auto& all) {
    Names names;
    for (const auto& each : all) names.push_back(kindOf(each).name);
    names.pop_back();  // the user's
    return names;
  };
  const Scene start = session.scene();
  const auto chosen = [&](const Scene& scene, const Set& set) {
    return changed(scene, set).apparatus.components.front();
  };
  for (const std::string_view shape : namesOf(oneOfEach<Shape>())) {
    const Component made = chosen(start, choiceFor(session, "components.0", "shape", shape));
    EXPECT_EQ(kindOf(made.shape).name, shape);
    EXPECT_EQ(made.position, glm::dvec2(12, 4));
  }
  for (const std::string_view surface : namesOf(oneOfEach<Surface>()))
    EXPECT_EQ(kindOf(chosen(start, choiceFor(session, "components.0", "scattering", surface)).surface).name,
              surface);
  for (const char* motion : {"rotate", "oscillate", "piston"})
    EXPECT_TRUE(chosen(start, presenceFor(session, "components.0", motion)).moves());
}

TEST_F(Editing, HandlesResizeTurnAndAim) {
  drag("Box", {6, 6}, {8, 7});
  dragHandle(2, {9, 8});
  EXPECT_EQ(components().back().bounds().grown(-components().back().outline().thickness / 2).low,
            glm::dvec2(6, 6));
  EXPECT_EQ(std::get<Rectangle>(components().back().shape).size, glm::dvec2(3, 2));
  dragHandle(4, components().back().position + rotated({0, 2}, 44));
  EXPECT_EQ(components().back().angle, 45);

  drag("Arc", {3, 7}, {3, 8});
  dragHandle(1, glm::dvec2(3, 7) + rotated({0, 1}, 45));
  EXPECT_EQ(std::get<Arc>(components().back().shape).gap, 90);

  click("Pointer", {4, 4});
  dragHandle(0, glm::dvec2(4, 4) + glm::dvec2(0, 20) * tools.arrowSeconds);
  EXPECT_EQ(balls().front().velocity, glm::vec2(0, 20));
  EXPECT_EQ(session.scene().groups.front().listed.front().velocity, glm::vec2(0, 20));
}

TEST_F(Editing, ABoxSelectsSeveralWhichMoveCopyAndGoTogether) {
  drag("Source", {6, 6}, {7, 7});
  drag("Ruler", {1, 8}, {15, 8});
  drag("Pointer", {3, 2}, {14, 7.5});
  EXPECT_THAT(tools.selection,
              ElementsAre(Item{ItemKind::ball, 0}, Item{ItemKind::component, 0}, Item{ItemKind::emitter, 0}));
  drag("Pointer", {12, 4}, {11, 3.03});
  EXPECT_EQ(balls().front().position, glm::dvec2(3, 3));
  EXPECT_EQ(components().front().position, glm::dvec2(11, 3));
  EXPECT_EQ(session.scene().apparatus.emitters.front().region.low, glm::dvec2(5, 5));

  tools.copy();
  tools.duplicate({{}, pixel});
  EXPECT_EQ(components().at(1).name, "peg 1");
  EXPECT_EQ(balls().size(), 2U);
  tools.remove();
  EXPECT_EQ(std::tuple(balls().size(), components().size(), session.scene().count()), std::tuple(1U, 1U, 1U));
  open(loadScene("empty"));
  tools.paste({{3, 2}, pixel});
  EXPECT_EQ(std::tuple(balls().size(), components().size(), session.scene().apparatus.emitters.size()),
            std::tuple(1U, 1U, 1U));
}

TEST_F(Editing, ABoxSplitsIntoWallsThatLookAsHotAsTheyAre) {
  drag("Box", {6, 6}, {9, 8});
  session.apply(Revise{withEdgesApart(session.scene(), 1)});
  ASSERT_EQ(components().size(), 5U);
  EXPECT_EQ(components()[2].position, glm::dvec2(9, 7));
  session.apply(finishFor(session, session.scene(), 2, "Cold"));
  EXPECT_EQ(colourOf(session.scene(), 2), coldColour);
  session.apply(finishFor(session, session.scene(), 4, "Hot"));
  EXPECT_EQ(colourOf(session.scene(), 4), Thermal::kind.colour);
}

TEST_F(Editing, ALargeShapeInACrowdBuriesNoBallAndLosesNone) {
  for (const int count : {3000, 60'000}) {
    open(scaled(loadScene("bounce"), {.count = count}));
    session.simulation().step(3);
    playback.paused = true;
    drag("Circle", {8, 4}, {10, 4}, 1);
    session.simulation().step(64);
    const std::vector<Ball> all = balls();
    EXPECT_EQ(std::ssize(all), count);
    EXPECT_EQ(std::ranges::count_if(all,
                                    [](const Ball& ball) {
                                      return glm::distance(ball.position, {8, 4}) < 2;
                                    }),
              0);
    EXPECT_LT(session.simulation().overlaps().worst, 0.3);
    EXPECT_THAT(errorOf([&] { session.apply(Set("components.0.radius", 8)); }),
                testing::HasSubstr("no room"));
  }
}

TEST_F(Editing, AWorldThatWasEmptiedAndSavedPoursItsOwnBalls) {
  for (const char* name : {"bounce", "cradle", "pile", "billiards"}) {
    open(loadScene(name));
    const Range radii{session.simulation().sizes().minRadius * 0.99,
                      session.simulation().sizes().maxRadius * 1.01};
    session.apply(SetCount{0});
    open(parseScene(sceneToToml(presentScene(session.scene(), session.simulation())), "emptied"));
    click("Pour", session.scene().settings.size / 2.0);
    EXPECT_THAT(balls().at(0).radius, testing::AllOf(testing::Ge(radii.low), testing::Le(radii.high)))
        << name;
  }
}

TEST_F(Editing, RandomEditsAlwaysLeaveASceneThatOpens) {
  Random random(5, 0);
  const auto point = [&] { return random.uniformPair() * glm::dvec2(18, 11) - 1.0; };
  for (int edit = 0; edit < 250; ++edit) {
    const Tool& tool =
        toolTable()[static_cast<std::size_t>(random.uniform() * static_cast<double>(toolTable().size()))];
    const double draw = random.uniform();
    errorOf([&] {
      const std::vector<Handle> handles =
          handlesOf(tools.draft(), tools.selection, pixel, tools.arrowSeconds);
      if (draw < 0.1) return tools.remove();
      if (draw < 0.15) return session.apply(Undo());
      if (draw < 0.2) return tools.duplicate({{}, pixel});
      if (draw < 0.45 && !handles.empty())
        return dragHandle(static_cast<std::size_t>(edit) % handles.size(), point());
      drag(tool.name, point(), point(), 1);
      tools.finish();
    });
    tools.cancel();
    tools.refresh();
    ASSERT_EQ(errorOf([&] { parseScene(sceneToToml(session.scene()), "random"); }), "no error") << edit;
  }
}

}  // namespace balls::test
