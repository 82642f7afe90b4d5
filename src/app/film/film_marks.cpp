#include "app/film/film_marks.hpp"

#include "render/gl.hpp"
// GLEW must come first.
#include <backends/imgui_impl_opengl3.h>

#include "app/gui/gui.hpp"
#include "app/panels/dock.hpp"

namespace balls {

bool FilmMarks::areIn(const Scene& scene) {
  const auto isNamed = [](const Group& group) { return !group.names.empty(); };
  return hasArrows(scene.view) || scene.view.paths || scene.view.strobe || !scene.instruments.empty() ||
         hasLabels(scene) || !scene.racers.empty() || std::ranges::any_of(scene.groups, isNamed) ||
         std::ranges::any_of(scene.plots, &PlotSettings::isFilmed);
}

// A film is watched from further away than a window, or on a smaller screen, so its text is larger. Letters
// need a few pixels whatever the size.
FilmMarks::FilmMarks(Playback& playback, glm::ivec2 pixels)
    : pixels_(pixels),
      scale_(std::max(0.5F, static_cast<float>(std::min(pixels.x, pixels.y)) / 600)),
      tools_(playback),
      recorder_(playback),
      context_(ImGui::CreateContext()) {
  ImGui::SetCurrentContext(context_);
  ImGuiIO& io = ImGui::GetIO();
  io.IniFilename = nullptr;
  io.DisplaySize = {static_cast<float>(pixels.x), static_cast<float>(pixels.y)};
  Gui::loadFonts(scale_);
  ImGui_ImplOpenGL3_Init("#version 330 core");
  // The heat counts from here, though the curves begin with the first frame, after any warm-up.
  recorder_.record({}, true);
  playback.session.series.rows.clear();
}

FilmMarks::~FilmMarks() {
  ImGui_ImplOpenGL3_Shutdown();
  ImGui::DestroyContext(context_);
}

glm::ivec4 FilmMarks::covered() const {
  const bool hasPlots = std::ranges::any_of(tools_.session.scene().plots, &PlotSettings::isFilmed);
  return {0, hasPlots ? pixels_.y * 3 / 10 : 0, 0, 0};
}

void FilmMarks::drawPlots(const Stage& stage) const {
  std::vector<PlotSettings> plots = stage.session.scene().plots;
  std::erase_if(plots, std::not_fn(&PlotSettings::isFilmed));
  if (plots.empty()) return;
  beginPanel("plots", {0, screenSize().y - static_cast<float>(covered().y)}, screenSize());
  drawSideBySide(plots.size(), [&](std::size_t index) { drawPlot(stage, plots[index]); });
  ImGui::End();
}

void FilmMarks::draw(const Camera& camera, bool isLight) {
  const Stage stage{tools_.playback, tools_.session, tools_, recorder_, camera, isLight, true, true};
  tools_.refresh();
  recorder_.record({}, true);
  marks_.read(stage);
  Gui::useStyle(scale_, isLight);
  ImGui::GetStyle().WindowMinSize = {1, 1};  // which a scale below 1 has made 0, and ImGui would refuse
  // Tables size their columns in the first two frames.
  do {
    ImGui_ImplOpenGL3_NewFrame();
    ImGui::NewFrame();
    marks_.draw(Canvas(camera), stage);
    drawPlots(stage);
    ImGui::Render();
  } while (ImGui::GetFrameCount() < 3);
  ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
}

}  // namespace balls
