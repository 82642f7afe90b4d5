#include "app/lesson/lesson_tab.hpp"

#include "app/gui/captions.hpp"
#include "app/panels/field_editor.hpp"
#include "app/panels/inspector.hpp"
#include "editor/lesson/offers.hpp"
#include "session/lesson/dials.hpp"

namespace balls {
namespace {

// The selected things, and then all that a short list has room for.
Items subjectsOfControls(const Workspace& space) {
  constexpr std::size_t most = 12;
  const Scene& scene = space.session.scene();
  Items items = space.tools.selection;
  items.resize(std::min(items.size(), most));
  for (const Group& group : scene.groups) {
    for (const Ball& ball : group.listed.size() <= most ? group.listed : std::vector<Ball>())
      items.push_back({Item::Kind::ball, ball.id});
  }
  for (const Item item : itemsOf(scene)) {
    if (item.kind != Item::Kind::group || !scene.groups[item.index].hasTable) items.push_back(item);
  }
  Items once;
  for (const Item item : items) {
    if (item.kind == Item::Kind::plot || item.kind == Item::Kind::instrument) continue;
    if (once.size() < 2 * most && std::ranges::count(once, item) == 0) once.push_back(item);
  }
  return once;
}

std::string captionOfOffer(const Control& offer) {
  const std::string& key = offer.name;
  const std::size_t dot = key.rfind('.');
  const std::map<std::string, std::string> endings{
      {".0", " in x"}, {".1", " in y"}, {".size", ""}, {".angle", ", its angle"}};
  const auto ending = endings.find(dot == std::string::npos ? "" : key.substr(dot));
  return ending == endings.end() ? captionOf(key) : captionOf(key.substr(0, dot)) + ending->second;
}

// A control holds on to a part by its name, which outlasts the deletion of others.
void addControl(Workspace& space, std::optional<Item> item, std::size_t offer) {
  Scene next = space.session.scene();
  if (item)
    visitPart(next, *item, [&](auto& part) {
      const std::string title = lowerCase(titleOf(next, *item));
      if (part.name.empty()) part.name = unusedName(next, title.substr(0, title.rfind(' ')));
    });
  Control control = controlsOnOffer(next, item).at(offer);
  control.name = captionOfOffer(control);
  next.lesson.controls.push_back(control);
  space.edit(Revise{next});
}

void drawOffers(Workspace& space, std::optional<Item> item) {
  const Scene& scene = space.session.scene();
  label(item ? titleOf(scene, *item).substr(0, 18) : "The world");
  ImGui::PushID(item ? item->path().c_str() : "world");
  ImGui::SetNextItemWidth(-1);
  if (beginList("##offers", "Add a control", ImGuiComboFlags_HeightLarge)) {
    const std::vector<Control> offers = controlsOnOffer(scene, item);
    if (offers.empty()) dim("Go back to the start, and edit this ball once");
    for (std::size_t offer = 0; offer < offers.size(); ++offer) {
      if (entry(captionOfOffer(offers[offer])))
        space.defer([=](Workspace& own) { addControl(own, item, offer); });
    }
    ImGui::EndCombo();
  }
  ImGui::PopID();
}

void drawControlFields(Workspace& space, Scene& scene, std::size_t index) {
  Control& control = scene.lesson.controls[index];
  const auto revise = [&](const std::function<void(std::vector<Control>&)>& change) {
    Scene next = space.session.scene();
    change(next.lesson.controls);
    space.send(Revise{next});
  };
  const DialReading now = readDial(scene, control.key, space.headings);
  const auto kind = static_cast<std::size_t>(control.kind);
  if (const auto pressed = segments(Names{"Slider", "Switch", "Button", "Remove"}, kind)) {
    revise([&](std::vector<Control>& controls) {
      if (*pressed == 3) return eraseAt(controls, std::array{index});
      controls[index] = withKind(control, static_cast<Control::Kind>(*pressed), now.number);
    });
  }
  const std::map<std::string_view, std::string_view> captions{
      {"name", "Caption"},     {"key", "Bound to"},         {"range", "From, to"},
      {"step", "In steps of"}, {"on", "Value when on"},     {"off", "Value when off"},
      {"value", "Sets it to"}, {"restarts", "Starts again"}};
  FieldEditor editor(space, {fmt::format("controls.{}", index)});
  for (Field& field : fieldsOf(Table::of(&control))) {
    if (field.key == "range" || field.key == "step") field.unit = now.unit;
    const bool goesWithoutSaying = field.key == "kind" ||
                                   (field.key == "restarts" && ballOfDial(control.key)) ||
                                   ((field.key == "on" || field.key == "off") && control.on == "true");
    if (!goesWithoutSaying) editor.draw(field, "", captions.at(field.key));
  }
}

}  // namespace

void drawLessonTab(Workspace& space) {
  Scene scene = space.session.scene();
  remark("A lesson shows only your controls, the stage and the plots. The Text tool adds instructions.");
  label("Title");
  if (const auto typed = textBox("##title", scene.title, -1)) {
    scene.title = *typed;
    space.send(Revise{scene});
  }
  FieldEditor(space, {"lesson"}).draw(scene.lesson.fields().front(), "", "Lock for pupils");
  if (scene.lesson.isLocked) remark("Once it is saved and opened, only Ctrl+Shift+F2 leaves the lesson.");
  actionButton(space, icon(0xF26C) + "  Show the lesson", "F2", widthLeft() / px(1), true);
  for (std::size_t index = 0; index < scene.lesson.controls.size(); ++index) {
    ImGui::Separator();
    ImGui::PushID(static_cast<int>(index));
    drawControlFields(space, scene, index);
    ImGui::PopID();
  }
  ImGui::Separator();
  if (scene.lesson.controls.size() >= Lesson::maxControls) return;
  drawOffers(space, {});
  for (const Item item : subjectsOfControls(space)) drawOffers(space, item);
}

}  // namespace balls
