#include "app/panel.hpp"

#include <imgui.h>

#include <cmath>
#include <glm/geometric.hpp>

#include "app/history_view.hpp"
#include "app/widgets.hpp"
#include "core/parse.hpp"
#include "io/files.hpp"
#include "io/scene_file.hpp"
#include "setup/crowd.hpp"

namespace balls {
namespace {

using Desk = Panel::Desk;
constexpr float labelWidth = 5.2F;  // in font sizes

float indent() {
  return 6 * ImGui::GetFontSize();
}

// One of `count` buttons that share a line.
bool button(const char* label, int index, int count, bool lit = false) {
  const ImGuiStyle& style = ImGui::GetStyle();
  if (index % count > 0) ImGui::SameLine();
  const auto left = static_cast<float>(count - index % count);
  if (lit) ImGui::PushStyleColor(ImGuiCol_Button, style.Colors[ImGuiCol_ButtonActive]);
  if (lit) ImGui::PushStyleColor(ImGuiCol_ButtonHovered, style.Colors[ImGuiCol_ButtonActive]);
  const bool pressed =
      ImGui::Button(label, {(ImGui::GetContentRegionAvail().x - (left - 1) * style.ItemSpacing.x) / left, 0});
  if (lit) ImGui::PopStyleColor(2);
  return pressed;
}

// Ctrl+click types a value, which may lie beyond the slider's ends.
bool slider(const char* label, double& value, float low, float high, const char* format,
            ImGuiSliderFlags flags = 0) {
  auto shown = static_cast<float>(value);
  if (!ImGui::SliderFloat(label, &shown, low, high, format, flags) || !std::isfinite(shown)) return false;
  value = shown;
  return true;
}

void drawReadings(const Desk& desk) {
  const Player& player = desk.player;
  const Measurements& now = player.measurements();
  const double asked = player.timeRate();
  const double achieved = player.achievedRate();
  std::string rate = achieved > 0.93 * asked ? fmt::format("{:.3g}×", asked)
                                             : fmt::format("{:.2g}× of {:.3g}×", achieved, asked);
  heading(fmt::format("{:.3f} s", player.simulation().time()));
  row("Balls", withCommas(now.balls), indent());
  row("Energy", fmt::format("{:#.5g} J", now.energy()), indent());
  row("Collisions", withCommas(now.collisions + now.wallCollisions), indent());
  row("Speed", fmt::format("{}, {:.0f} frames/s", player.paused() ? "paused" : rate, desk.framesPerSecond),
      indent());
  row("Device", player.simulation().device().info().name, indent());
}

void drawTools(const Desk& desk) {
  int index = 0;
  ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {0, ImGui::GetStyle().FramePadding.y});
  for (const ToolInfo& info : toolTable()) {
    if (button(info.name, index, 5, index == static_cast<int>(desk.tools.tool())))
      desk.tools.choose(static_cast<Tool>(index));
    if (ImGui::IsItemHovered()) ImGui::SetTooltip("Key %d", (index + 1) % 10);
    ++index;
  }
  ImGui::PopStyleVar();
  remark(toolTable()[static_cast<std::size_t>(desk.tools.tool())].hint);
  if (desk.tools.usesBrush())
    ImGui::SliderFloat("Brush", &desk.tools.brushPixels, 5, 250, "%.0f pixels", ImGuiSliderFlags_AlwaysClamp);
  if (bool wanted = desk.player.scene().view.pauseAtCollisions;
      wanted || desk.tools.tool() == Tool::inspect) {
    if (ImGui::Checkbox("Pause at each collision", &wanted)) desk.player.setPauseAtCollisions(wanted);
  }
  if (const std::optional<Ball>& ball = desk.tools.inspected()) {
    row(fmt::format("Ball {}", ball->id), fmt::format("{:.3g} kg, radius {:.3g} m", ball->mass, ball->radius),
        indent());
    row("Position", fmt::format("{:.4f}, {:.4f} m", ball->position.x, ball->position.y), indent());
    row("Velocity", fmt::format("{:.4g}, {:.4g} m/s", ball->velocity.x, ball->velocity.y), indent());
    if (ball->spin != 0) row("Spin", fmt::format("{:.4g} rad/s", ball->spin), indent());
    ImGui::Checkbox("Follow it", &desk.tools.following);
  }
}

void drawLegend(const Desk& desk) {
  constexpr std::array<std::uint32_t, GROUP_COLOUR_COUNT> groups{GROUP_COLOURS};
  const Colouring colouring = desk.player.look().colouring;
  if (colouring == Colouring::group) {
    const std::size_t count = desk.player.scene().groups.size();
    for (std::size_t k = 0; k <= count && k < groups.size(); ++k) {
      if (k % 4 > 0) ImGui::SameLine();
      swatch(groups.at(k), k < count ? fmt::format("group {}", k + 1) : "added");
    }
  } else if (colouring == Colouring::vorticity) {
    colourBar(std::vector<std::uint32_t>{SIGNED_VALUE_COLOURS}, desk.legend, "/s");
  } else if (colouring != Colouring::ball) {
    colourBar(std::vector<std::uint32_t>{VALUE_COLOURS}, desk.legend,
              colouring == Colouring::force  ? "N/m"
              : colouring == Colouring::heat ? "J"
                                             : "m/s");
  }
}

void drawLook(const Desk& desk) {
  int colouring = static_cast<int>(desk.player.look().colouring);
  if (ImGui::Combo("Colour", &colouring,
                   "By ball\0By speed\0By contact force\0By group\0By flow\0By vorticity\0By heat\0")) {
    desk.player.setColouring(static_cast<Colouring>(colouring));
  }
  drawLegend(desk);
  ImGui::Checkbox("Trails", &desk.style.trails);
  ImGui::SameLine();
  ImGui::Checkbox("Light theme", &desk.style.light);
}

void drawActions(const Desk& desk, std::initializer_list<std::pair<const char*, Action>> actions) {
  int index = 0;
  for (const auto& [label, action] : actions) {
    if (button(label, index++, static_cast<int>(actions.size()))) desk.perform(action);
  }
}

}  // namespace

Panel::Panel() {
  for (const std::string_view name : builtInSceneNames())
    scenes_.emplace_back(name, loadScene(std::string(name)).description);
}

void Panel::noteNewScene(const Player& player) {
  topGravity_ = static_cast<float>(4 * std::abs(player.gravityWhenOn()));
  topLoads_.clear();
  instruments_.chooseFor(player);
}

void Panel::drawScenePicker(const Desk& desk) {
  const Scene& scene = desk.player.scene();
  if (ImGui::BeginCombo("Scene", scene.name.c_str(), ImGuiComboFlags_HeightLargest)) {
    for (const auto& [name, description] : scenes_) {
      if (ImGui::Selectable(name.c_str(), name == scene.name)) desk.open(name);
      if (ImGui::IsItemHovered()) ImGui::SetTooltip("%s", description.c_str());
    }
    if (ImGui::IsWindowAppearing()) ownScenes_ = filesEndingIn(".toml");
    if (!ownScenes_.empty()) ImGui::Separator();
    for (const std::filesystem::path& path : ownScenes_) {
      // A label would hide whatever follows "##" in the name.
      if (ImGui::Selectable(fmt::format("##{}", &path - ownScenes_.data()).c_str())) desk.open(path.string());
      ImGui::SameLine(0, 0);
      ImGui::TextUnformatted(path.string().c_str());
    }
    ImGui::EndCombo();
  }
  remark(scene.description);
}

void Panel::drawWorld(const Desk& desk) {
  Player& player = desk.player;
  // A new count takes a while to make, so it waits for the slider to be let go.
  double count = draggedCount_.value_or(static_cast<float>(player.measurements().balls));
  const float most = player.simulation().device().tuning().sliderBalls;
  if (slider("Balls", count, 1, most, "%.0f", ImGuiSliderFlags_Logarithmic)) draggedCount_ = count;
  if (draggedCount_ && !ImGui::IsItemActive()) {
    const auto wanted =
        static_cast<std::size_t>(std::clamp<double>(*std::exchange(draggedCount_, {}), 0, maxBalls));
    desk.later([&player, wanted] {
      player.remember();
      setCount(player.simulation(), wanted);
    });
  }

  // In the count a typed comma marks thousands, and is dropped. From here on it is a decimal mark.
  for (ImWchar& letter : ImGui::GetIO().InputQueueCharacters) letter = letter == ',' ? '.' : letter;
  Settings settings = player.simulation().settings();
  bool changed = slider("Gravity", settings.gravity, 0, topGravity_, "%.3g m/s²");
  changed |= slider("Restitution", settings.restitution, 0, 1, "%.2f", ImGuiSliderFlags_AlwaysClamp);
  changed |= slider("Friction", settings.friction, 0, 1.5F, "%.2f", ImGuiSliderFlags_AlwaysClamp);
  settings.gravity = std::clamp(settings.gravity, -1e9, 1e9);
  if (changed) desk.later([&player, settings] { player.simulation().change(settings); });
  if (double rate = player.timeRate();
      slider("Time rate", rate, 0.01F, 300, "%.2f×", ImGuiSliderFlags_Logarithmic))
    player.setTimeRate(rate);

  const Components& components = player.simulation().components();
  topLoads_.resize(components.list().size());
  for (std::size_t index = 0; index < topLoads_.size(); ++index) {
    const Component& piston = components.list()[index];
    if (piston.motion != Motion::piston || piston.force == 0) continue;
    if (topLoads_[index] == 0) topLoads_[index] = static_cast<float>(4 * std::abs(piston.force));
    ImGui::PushID(static_cast<int>(index));
    if (double load = std::abs(piston.force);
        slider("Piston load", load, topLoads_[index] / 8, topLoads_[index], "%.3g N",
               ImGuiSliderFlags_AlwaysClamp)) {
      std::vector<Component> list = components.list();
      list[index].force = std::copysign(load, piston.force);
      desk.later([&player, list] { player.simulation().setComponents(list); });
    }
    ImGui::PopID();
    const glm::dvec2 at = components.standing()[index].position;
    row("Piston at",
        std::abs(piston.axis.x) > std::abs(piston.axis.y) ? fmt::format("x = {:.3g} m", at.x)
                                                          : fmt::format("y = {:.3g} m", at.y),
        indent());
  }
}

void Panel::draw(const Desk& desk, float scale) {
  const ImVec2 display = ImGui::GetIO().DisplaySize;
  ImGui::SetNextWindowPos({display.x - width * scale, 0});
  ImGui::SetNextWindowSize({width * scale, display.y});
  ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, 0);
  ImGui::Begin("panel", nullptr,
               ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoMove |
                   ImGuiWindowFlags_NoNav | ImGuiWindowFlags_NoBackground);
  Gui::fillWindow();
  ImGui::PopStyleVar();
  ImGui::PushItemWidth(-labelWidth * ImGui::GetFontSize());
  const auto section = [](const char* title, bool open) {
    return ImGui::CollapsingHeader(title, open ? ImGuiTreeNodeFlags_DefaultOpen : 0);
  };

  drawScenePicker(desk);
  drawActions(desk, {{desk.player.paused() ? "Play###play" : "Pause###play", Action::pause},
                     {"Step", Action::step},
                     {"Reset", Action::reset},
                     {"Undo", Action::undo},
                     {"Help", Action::help}});
  const bool hasBalls = !desk.player.showsBeamsAlone();
  if (hasBalls) drawReadings(desk);
  ImGui::Spacing();
  drawTools(desk);
  ImGui::Spacing();
  if (hasBalls) drawWorld(desk);
  const bool hasRays = desk.player.scene().optics.hasRays();
  if (hasRays && section("Histories##rays", true)) drawHistories(desk);
  if (section("Instruments", true)) instruments_.draw(desk.player, desk.instruments);
  if (!hasRays && section("Histories", false)) drawHistories(desk);
  if (section("Look", false)) {
    drawLook(desk);
  } else {
    drawLegend(desk);
  }
  if (section("Save", false)) {
    drawActions(desk, {{"Picture", Action::screenshot},
                       {desk.recording ? "Stop###video" : "Video###video", Action::record},
                       {"Data", Action::exportData},
                       {"Scene##save", Action::saveScene}});
    drawActions(desk, {{"Save a snapshot", Action::save}, {"Open the last", Action::open}});
    remark("Drop a scene, CSV or snapshot on the window to open it.");
  }
  ImGui::PopItemWidth();
  ImGui::End();
}

void Panel::drawReadingsAlone(const Desk& desk) {
  ImGui::SetNextWindowPos(ImGui::GetStyle().WindowPadding);
  ImGui::Begin("readings", nullptr,
               ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_AlwaysAutoResize | ImGuiWindowFlags_NoInputs);
  drawReadings(desk);
  ImGui::End();
}

void drawToolMarks(const Tools& tools, const Camera& camera, glm::dvec2 cursor, glm::dvec2 worldSize,
                   float scale) {
  ImDrawList& canvas = *ImGui::GetBackgroundDrawList();
  const double unit = ImGui::GetIO().DisplaySize.y / static_cast<double>(camera.pixels().y);
  const auto at = [&](glm::dvec2 pixel) {
    return ImVec2(static_cast<float>(pixel.x * unit),
                  static_cast<float>((camera.pixels().y - pixel.y) * unit));
  };
  const ImU32 ink = ImGui::GetColorU32(ImGuiCol_Text, 0.8F);
  if (tools.usesBrush()) canvas.AddCircle(at(cursor), tools.brushPixels * scale, ink, 64, scale);
  if (!tools.inspected() || tools.trail().empty()) return;
  const std::deque<glm::dvec2>& trail = tools.trail();
  for (std::size_t k = 1; k < trail.size(); ++k) {
    const glm::dvec2 jump = glm::abs(trail[k] - trail[k - 1]) / worldSize;
    if (std::max(jump.x, jump.y) < 0.5)
      canvas.AddLine(at(camera.toPixels(trail[k - 1])), at(camera.toPixels(trail[k])), ink, 1.5F * scale);
  }
  const auto radius = static_cast<float>(tools.inspected()->radius * camera.pixelsPerMetre() * unit);
  canvas.AddCircle(at(camera.toPixels(trail.back())), radius + 4 * scale, ink, 64, 2 * scale);
}

}  // namespace balls
