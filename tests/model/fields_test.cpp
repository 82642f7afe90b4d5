// What must hold of every row of every field table.
#include <set>

#include "fixture.hpp"
#include "io/scene_file.hpp"
#include "io/scene_writer.hpp"
#include "layouts/view.h"

namespace balls::test {
namespace {

using Visit = std::function<void(const std::string& path, const Field& field)>;

// NOLINTNEXTLINE(misc-no-recursion): tables nest
void forEachField(const Table& table, const std::string& prefix, const Visit& visit) {
  for (const Field& field : fieldsOf(table)) {
    const std::string path = prefix + std::string(field.key);
    visit(path, field);
    if (const auto* inner = std::get_if<Table>(&field.member); inner != nullptr && !field.isAbsent)
      forEachField(*inner, path + ".", visit);
    const auto* list = std::get_if<List>(&field.member);
    for (std::size_t k = 0; list != nullptr && k < list->size; ++k)
      forEachField(list->at(k), fmt::format("{}.{}.", path, k), visit);
  }
}

void forEachBuiltInField(const std::function<void(const Scene&, const std::string&, const Field&)>& visit) {
  for (const std::string_view name : builtInSceneNames()) {
    Scene scene = parseScene(sceneToToml(loadScene(std::string(name))), std::string(name));
    forEachField(Table::of(&scene), "",
                 [&](const auto& path, const auto& field) { visit(scene, path, field); });
  }
}

}  // namespace

TEST(Fields, NoShapeOrSurfaceSharesAKeyWithAnotherPartOfAComponent) {
  for (const Shape& shape : oneOfEach<Shape>()) {
    for (const Surface& surface : oneOfEach<Surface>()) {
      std::set<std::string_view> keys;
      for (const Field& field : Component{.shape = shape, .surface = surface}.fields())
        EXPECT_TRUE(keys.insert(field.key).second)
            << field.key << " in " << kindOf(shape).name << ", " << kindOf(surface).name;
    }
  }
}

TEST(Fields, SettingAnyKeyToTheValueThatItHasChangesNothing) {
  std::set<std::string> tried;
  forEachBuiltInField([&](const Scene& scene, const std::string& path, const Field& field) {
    const std::string text = field.isAbsent ? "" : valueText(field);
    // These two stand in for another key, which they take away.
    if (text.empty() || field.key == "density" || (field.key == "material" && text == "\"\"")) return;
    if (field.key == "radius" && path.starts_with("balls") &&
        scene.groups.at(std::stoul(path.substr(6))).hasTable)
      return;  // refused
    if (field.key == "fill" || !tried.insert(path + text).second) return;
    EXPECT_EQ(sceneToToml(changed(scene, Set(path, text))), sceneToToml(scene)) << scene.name << ": " << path;
  });
  EXPECT_GT(tried.size(), 500U);
}

TEST(Fields, EveryNumberIsRefusedBeyondItsRangeUnderItsOwnKey) {
  std::set<std::string> tried;
  forEachBuiltInField([&](const Scene& scene, const std::string& path, const Field& field) {
    if (!std::holds_alternative<double*>(field.member) || !tried.insert(path).second) return;
    for (const double bad :
         {field.range.low - 1 - std::abs(field.range.low), 2 * field.range.high + 1, double{NAN}})
      EXPECT_THAT(errorOf([&] { changed(scene, Set(path, bad)); }),
                  testing::StartsWith(path + ": expected a number"));
  });
  EXPECT_GT(tried.size(), 80U);
}

TEST(Fields, AnotherShapeOrSurfaceAsksForItsOwnKeysAndDropsTheOld) {
  const Scene drum = loadScene("drum");
  EXPECT_THAT(errorOf([&] { changed(drum, Set("components.drum.shape", "box")); }),
              testing::HasSubstr("components.drum.size: it is needed"));
  const Component box =
      changed(drum, Set("components.drum",
                        "{ shape = 'box', size = [0.8, 0.9], scattering = 'thermal', temperature = 2 }"))
          .apparatus.components.front();
  EXPECT_TRUE((box.shape == Shape(Rectangle{{0.8, 0.9}}) && box.surface == Surface(Thermal{2})));
  EXPECT_EQ(box.frequency(), 0.15);
  EXPECT_FALSE(changed(drum, Set("components.drum.rotate", "")).apparatus.components.front().moves());
}

TEST(Fields, TheModelNumbersItsChoicesAsTheKernelsDo) {
  const auto indexIn = [](const Names& names, const char* name) { return parseChoiceIndex(name, names); };
  EXPECT_EQ(indexIn(quantityNames, "speed"), layout::QUANTITY_SPEED);
  EXPECT_EQ(indexIn(quantityNames, "angle"), layout::QUANTITY_ANGLE);
  EXPECT_EQ(indexIn(quantityNames, "wavelength"), layout::QUANTITY_WAVELENGTH);
  EXPECT_EQ(indexIn(colouringNames, "force"), layout::COLOUR_BY_FORCE);
  EXPECT_EQ(indexIn(colouringNames, "flow"), layout::COLOUR_BY_FLOW);
  EXPECT_EQ(indexIn(colouringNames, "heat"), layout::COLOUR_BY_HEAT);
  EXPECT_EQ(Motion(Oscillation()).index(), layout::MOTION_OSCILLATE);
  EXPECT_EQ(Motion(Piston()).index(), layout::MOTION_BODY);
  EXPECT_EQ(Surface(Monitor()).index(), layout::SCATTERING_MONITOR);
  EXPECT_EQ(Surface(Interface()).index(), layout::SCATTERING_BOUNDARY);
}

}  // namespace balls::test
