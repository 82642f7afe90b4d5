#include "app/lesson/scene_controls.hpp"

#include "core/sums.hpp"
#include "session/lesson/dials.hpp"

namespace balls {
namespace {

void turnControl(Workspace& space, const Control& control, const std::string& value, bool beginsStep = true) {
  space.defer([=](Workspace& own) {
    own.tools.cancel();
    const bool restarts =
        (control.restarts || ballOfDial(control.key)) && own.session.simulation().steps() > 0;
    if (restarts) actionOf("Home").perform(own);
    if (beginsStep && !restarts) own.session.apply(BeginUndoStep());
    if (!control.key.empty())
      inContext(control.name, [&] {
        own.session.apply(turnOfDial(own.session.scene(), control.key, value, own.headings));
      });
    if (control.kind == Control::Kind::button) own.playback.paused = false;
  });
}

void drawSceneSlider(Workspace& space, const Control& control, const DialReading& now) {
  const Range range = control.range;
  const double step = control.step.value_or(roundStep((range.high - range.low) / 200));
  // An angle is read from -180 to 180, and a slider may go on to 360.
  double value = now.number.value_or(range.low);
  if (now.unit == "°" && value < range.low - step && value + 360 <= range.high + step) value += 360;
  if (std::abs(value - step * std::round(value / step)) < 1e-3 * step)
    value = step * std::round(value / step);
  const float box = px(88);
  ImGui::AlignTextToFramePadding();
  plain(control.name);
  nameNextItems(control.name);
  alignRight(box);
  if (const auto typed = numberBox("##value", value, box, now.unit)) {
    space.defer([control, text = *typed](Workspace& own) {
      inContext(control.name, [&] { parseSum(text, control.range.low, control.range.high); });
      turnControl(own, control, text);
    });
  }
  if (double moved = value; slider("##slider", moved, range, widthLeft())) {
    moved = std::clamp(rounded(std::round(moved / step) * step, 9), range.low, range.high);
    if (moved != value) turnControl(space, control, fmt::to_string(moved), ImGui::IsItemActivated());
  }
}

}  // namespace

void drawSceneControls(Workspace& space) {
  if (space.session.scene().lesson.controls.empty()) return;
  Scene scene = space.session.scene();
  // What has shattered reads as switched off.
  const std::vector<Component>& shown = space.tools.shown.scene.apparatus.components;
  for (std::size_t index = 0; index < std::min(shown.size(), scene.apparatus.components.size()); ++index)
    scene.apparatus.components[index].enabled = shown[index].enabled;
  for (int index = 0; const Control& control : scene.lesson.controls) {
    ImGui::PushID(index++);
    const DialReading now = readDial(scene, control.key, space.headings);
    if (control.kind == Control::Kind::slider) {
      drawSceneSlider(space, control, now);
    } else if (control.kind == Control::Kind::toggle) {
      nameNextItems(control.name);
      if (bool isOn = !now.text.empty() && !now.is(control.off); tick("##switch", isOn))
        turnControl(space, control, isOn ? control.on : control.off);
      ImGui::SameLine();
      plain(control.name);
    } else {
      nameNextItems(control.name);
      if (button("##button", false, widthLeft())) turnControl(space, control, control.value);
      writeAt(ImGui::GetItemRectMin() + ImVec2((ImGui::GetItemRectSize().x - textWidth(control.name)) / 2,
                                               ImGui::GetStyle().FramePadding.y),
              control.name);
    }
    ImGui::PopID();
    ImGui::Spacing();
  }
  ImGui::Separator();
}

}  // namespace balls
