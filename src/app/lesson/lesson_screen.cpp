#include "app/lesson/lesson_screen.hpp"

#include "app/documents.hpp"
#include "app/lesson/lesson_layout.hpp"
#include "app/lesson/scene_controls.hpp"
#include "app/panels/dock.hpp"

namespace balls {
namespace {

void drawLessonPanel(Workspace& space) {
  const Scene& scene = space.session.scene();
  ImGui::PushTextWrapPos(0);
  if (!scene.title.empty()) heading(scene.title);
  ImGui::PopTextWrapPos();
  ImGui::Spacing();
  const float foot = px(space.mode == Mode::lesson ? 92 : 62);
  ImGui::BeginChild("controls", {0, -foot});
  drawSceneControls(space);
  const bool hasEarlier = !space.tools.paths.earlier().empty() || !space.recorder.earlier().empty();
  if (hasEarlier && button("Clear earlier runs", false, widthLeft())) {
    space.tools.paths.forgetEarlier();
    space.recorder.forgetEarlier();
  }
  if (space.status.isShown())
    remark(space.status.text, space.status.isError ? std::optional(errorColour()) : std::nullopt);
  ImGui::EndChild();

  row("Time", fmt::format("{:.2f} s", space.playback.shownTime()));
  const float half = (widthLeft() / px(1) - 6) / 2;
  const bool isPaused = space.playback.paused;
  ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, px(6, 10));
  actionButton(space, isPaused ? icon(0xF04B) + "  Play" : icon(0xF04C) + "  Pause", "Space", half, isPaused);
  gap(6);
  actionButton(space, icon(0xF049) + "  Reset", "Home", half);
  ImGui::PopStyleVar();
  if (space.mode != Mode::lesson) return;
  ImGui::Spacing();
  actionButton(space, icon(0xF009) + "  Scenes", "Ctrl+G", half);
  gap(6);
  if (button(icon(0xF040) + "  Edit", false, px(half)))
    space.defer([](Workspace& own) { own.enter(Mode::editor); });
}

}  // namespace

void drawLesson(Workspace& space) {
  const ImVec2 size = screenSize();
  const float right = size.x - px(LessonLayout::side);
  beginPanel("lesson", {right, 0}, size);
  drawLessonPanel(space);
  ImGui::End();
  const std::vector<PlotSettings>& plots = space.session.scene().plots;
  if (plots.empty()) return;
  beginPanel("lesson plots", {0, size.y - px(LessonLayout::plots)}, {right, size.y});
  drawSideBySide(plots.size(), [&](std::size_t index) { drawPlot(space, plots[index]); });
  ImGui::End();
}

bool isForPupils(const Action& action) {
  constexpr std::array keys{"Space", "Home", ".", "F11", "P", "Q"};
  return std::ranges::count(keys, action.label) > 0;
}

}  // namespace balls
