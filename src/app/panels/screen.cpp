#include "app/panels/screen.hpp"

#include "app/dialogs/messages.hpp"
#include "app/documents.hpp"
#include "app/panels/bars.hpp"
#include "app/panels/dock.hpp"
#include "app/stage/tool_marks.hpp"

namespace balls {

// The window welcomes with its default scene, until the side panel is needed.
void Screen::followWelcome(Workspace& space) {
  if (std::exchange(isFirstFrame_, false)) space.layout.isWelcoming = space.session.opened().name == "bounce";
  space.layout.isWelcoming &=
      space.documents == 1 && space.tools.selection.empty() && space.mode == Mode::editor;
}

void Screen::drawPanels(const PanelContext& context) {
  Workspace& space = context.space;
  const ImVec2 size = screenSize();
  const float top = px(PanelLayout::top), bottom = size.y - px(PanelLayout::transport);
  const float left = px(PanelLayout::tools), right = size.x - px(space.layout.right());
  const auto panel = [](const char* name, ImVec2 low, ImVec2 high, ImVec2 padding, const auto& contents) {
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, px(padding.x, padding.y));
    beginPanel(name, low, high);
    ImGui::PopStyleVar();
    contents();
    ImGui::End();
  };
  panel("top", {0, 0}, {size.x, top}, {8, 6}, [&] { drawTopBar(space); });
  panel("tools", {0, top}, {left, bottom}, {5, 6}, [&] { toolBar_.draw(space); });
  panel("status", {left, top}, {right, top + px(PanelLayout::status)}, {10, 4},
        [&] { drawStatusLine(space); });
  panel("side", {right, top}, {size.x, bottom}, {10, 8}, [&] {
    if (space.layout.isWelcoming) return gallery_.drawSampler(space);
    side_.draw(context);
  });
  if (space.layout.dock > 0)
    panel("dock", {left, bottom - px(space.layout.dock)}, {right, bottom}, {8, 0}, [&] { drawDock(space); });
  panel("transport", {0, bottom}, size, {8, 7}, [&] { drawTransport(context); });
}

void Screen::drawDialog(Workspace& space) {
  const bool isNew = std::exchange(lastDialog_, space.dialog) != space.dialog;
  if (space.dialog == Dialog::none) return;
  // A veil over all else, which takes the clicks that miss.
  ImGui::SetNextWindowPos({0, 0});
  ImGui::SetNextWindowSize(screenSize());
  ImGui::PushStyleColor(ImGuiCol_WindowBg, IM_COL32(4, 5, 10, 130));
  ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, 0);
  ImGui::Begin("veil", nullptr,
               ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoNav);
  if (ImGui::IsWindowHovered() && ImGui::IsMouseClicked(ImGuiMouseButton_Left)) space.defer(closeDialog);
  ImGui::End();
  ImGui::PopStyleVar();
  ImGui::PopStyleColor();

  if (isNew) ImGui::SetNextWindowFocus();
  beginCard(fmt::format("dialog {}", static_cast<int>(space.dialog)).c_str(), {0.5F, 0.5F}, 0);
  if (space.dialog == Dialog::gallery) {
    gallery_.draw(space, isNew);
  } else if (space.dialog == Dialog::unsaved) {
    drawUnsavedQuestion(space);
  } else {
    browser_.draw(space, isNew);
  }
  ImGui::End();
}

void Screen::draw(const PanelContext& context) {
  Workspace& space = context.space;
  followWelcome(space);
  drawToolMarks(Canvas(space.camera), space);
  if (space.layout.isShown) {
    drawPanels(context);
  } else if (space.layout.isWanted && !space.capture.film) {
    drawSmallReadings(space);
  }
  if (space.showsHelp) drawHelp();
  drawDialog(space);
}

}  // namespace balls
