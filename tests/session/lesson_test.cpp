// A lesson's controls, and the sums that its fields take.
#include "core/sums.hpp"
#include "editor/lesson/offers.hpp"
#include "fixture.hpp"
#include "io/scene_file.hpp"
#include "io/scene_writer.hpp"
#include "session/lesson/dials.hpp"
#include "session/session.hpp"

namespace balls::test {
namespace {

const std::string lessonParts = R"(
world = { size = [6, 4], gravity = 9.81 }
balls = [{ table = "x,y,radius\n1,1,0.1" }, { name = "gas", count = 5, radius = 0.1, region = [[4, 2], [5, 3]] }]
components = [{ name = "bar", shape = "box", position = [3, 1], size = [1, 0.2], rotate = 0.5 }]
fields = [{ name = "air", drag = { linear = 0.1 } }]
)";

Scene lessonWith(const std::string& control) {
  return parseScene(fmt::format("{}controls = [{{ name = 'Dial', {} }}]", lessonParts, control), "lesson");
}

}  // namespace

TEST(Sums, FollowTheRulesOfArithmeticWithAnglesInDegrees) {
  const std::map<std::string, double> sums{{"7*cos(30)", 3.5 * std::sqrt(3)},
                                           {"1+2*3", 7},
                                           {"(1 + 2) × 3", 9},
                                           {"-2^2", -4},
                                           {"2^3^2", 512},
                                           {"8/4/2", 1},
                                           {"1-2-3", -4},
                                           {"2^-1", 0.5},
                                           {"1e-3*2E3", 2},
                                           {"SIN(-150°)", -0.5},
                                           {"atan(1)", 45},
                                           {"2*pi", 2 * std::numbers::pi},
                                           {"ln(exp(2))", 2},
                                           {"sqrt(2)^2", 2},
                                           {"−tan(45)", -1}};
  for (const auto& [text, value] : sums) EXPECT_NEAR(valueOfSum(text).value_or(NAN), value, 1e-12) << text;
  for (const char* text :
       {"", "2 3", "2pi", "1+", "(1", "1)", "cos 30", "1/0", "tan(90)", "sqrt(-1)", "x^0", "1^", "1,5", "2e"})
    EXPECT_EQ(valueOfSum(text), std::nullopt) << text;
  EXPECT_EQ(valueOfSum(std::string(100'000, '(')), std::nullopt);
}

TEST(Sums, AreTakenByAScenesNumbersAndVectors) {
  const Scene scene = changed(lessonWith("kind = 'button'"), Set(Assignments{{"world.gravity", "2*5 at -90"},
                                                                             {"balls.gas.drift", "2 at 60"},
                                                                             {"world.friction", "1/4"}}));
  EXPECT_EQ(scene.settings.gravityVector(), glm::dvec2(0, -10));
  EXPECT_NEAR(glm::distance(scene.groups[1].drift, {1, std::sqrt(3)}), 0, 1e-15);
  EXPECT_EQ(scene.settings.friction, 0.25);
  EXPECT_THAT(errorOf([&] { changed(scene, Set("world.restitution", "3/2")); }),
              testing::HasSubstr("from 0 to 1, got '3/2'"));
}

TEST(Lessons, AVectorOfNoSizeKeepsItsAngle) {
  Session session(device(), lessonWith("kind = 'button'"), {});
  Headings headings;
  for (const auto& [key, value] : Assignments{{"ball 0.direction", "120"},
                                              {"ball 0.speed", "2"},
                                              {"fields.air.drag.wind.angle", "90"},
                                              {"fields.air.drag.wind.size", "3"}})
    session.apply(turnOfDial(session.scene(), key, value, headings));
  session.apply(Reset{true});
  EXPECT_NEAR(glm::distance(glm::dvec2(session.simulation().balls().front().velocity), {-1, std::sqrt(3)}), 0,
              1e-6);
  EXPECT_EQ(session.scene().apparatus.forceFields[0].drag->wind, glm::dvec2(0, 3));
}

TEST(Lessons, EachSliderOnOfferReadsBackWhatItWasSetTo) {
  Scene scene = Session(device(), lessonWith("kind = 'button'"), {}).scene();
  std::size_t tried = 0;
  for (const Item item : Items{{Item::Kind::ball, 0},
                               {Item::Kind::group, 1},
                               {Item::Kind::component, 0},
                               {Item::Kind::field, 0}}) {
    for (const Control& offer : controlsOnOffer(scene, item)) {
      if (offer.kind != Control::Kind::slider) continue;
      Headings headings;
      const std::string value =
          fmt::format("{}", offer.step ? 3 : std::lerp(offer.range.low, offer.range.high, 0.6));
      const Command command = turnOfDial(scene, offer.key, value, headings);
      Scene next = std::holds_alternative<Set>(command) ? changed(scene, std::get<Set>(command)) : scene;
      if (const auto* revision = std::get_if<Revise>(&command))
        next.groups[0].listed[0] = revision->changed[0].after;
      EXPECT_TRUE(readDial(next, offer.key, headings).is(value)) << offer.key;
      ++tried;
    }
  }
  EXPECT_GT(tried, 25U);
}

TEST(Lessons, AControlFollowsARenameAndOutlastsSavingAndUndo) {
  Session session(device(), lessonWith("key = 'components.bar.rotate', range = [0, 2]"), {});
  session.apply(BeginUndoStep());
  session.apply(Set("components.bar.name", "arm no. 1"));
  Scene saved = parseScene(sceneToToml(session.scene()), "saved");
  EXPECT_EQ(readDial(saved, saved.lesson.controls.at(0).key, {}).number, 0.5);
  session.apply(Undo());
  EXPECT_EQ(session.scene().lesson.controls.at(0).key, "components.bar.rotate");
}

TEST(Lessons, AControlThatCouldNotWorkIsRefusedByName) {
  const std::map<std::string, std::string> faults{
      {"key = 'world.gravty', range = [0, 9]", "Did you mean 'world.gravity'?"},
      {"key = 'world.restitution', range = [0, 2]", "from 0 to 1"},
      {"key = 'ball 3.speed', range = [0, 2]", "no table lists a ball 3"},
      {"key = 'ball 0.sped', range = [0, 2]", "Did you mean 'speed'?"},
      {"kind = 'button', key = 'balls.0.csv', value = 'secret.csv'", "secret.csv"}};
  for (const auto& fault : faults) {
    EXPECT_THAT(errorOf([&] { Session(device(), lessonWith(fault.first), {}); }),
                testing::AllOf(testing::HasSubstr("the control 'Dial'"), testing::HasSubstr(fault.second)));
  }
}

}  // namespace balls::test
