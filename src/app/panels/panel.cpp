#include "app/panels/panel.hpp"

#include <imgui.h>

#include <cmath>

#include "app/actions.hpp"
#include "app/panels/gui.hpp"
#include "app/panels/widgets.hpp"
#include "core/parse.hpp"
#include "io/files.hpp"
#include "io/scene_file.hpp"

namespace balls {
namespace {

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

// A slider over part of a field's range. A value typed beyond that part is kept within the whole.
void sliderFor(Workspace& space, const char* label, std::string_view table, std::string_view key, float low,
               float high, const char* digits, ImGuiSliderFlags flags = 0) {
  Scene copy{.settings = space.session.scene().settings, .view = space.session.scene().view};
  const Field field = fieldAt(copy, table, key);
  if (double value = *std::get<double*>(field.member);
      slider(label, value, low, high, fmt::format("{} {}", digits, field.unit).c_str(), flags))
    space.send(Set(fmt::format("{}.{}", table, key),
                   static_cast<float>(std::clamp(value, field.range.low, field.range.high))));
}

void checkboxFor(Workspace& space, const char* label, const char* key, bool value) {
  if (ImGui::Checkbox(label, &value)) space.send(Set(key, value));
}

void drawReadings(const PanelContext& context) {
  const Playback& playback = context.space.playback;
  const Measurements& now = playback.measurements();
  const double asked = playback.timeRate();
  const double achieved = playback.achievedRate();
  std::string rate = achieved > 0.93 * asked ? fmt::format("{:.3g}×", asked)
                                             : fmt::format("{:.2g}× of {:.3g}×", achieved, asked);
  heading(fmt::format("{:.3f} s", playback.session.simulation().time()));
  row("Balls", withCommas(now.balls), indent());
  row("Energy", fmt::format("{:#.5g} J", now.energy()), indent());
  row("Collisions", withCommas(now.collisions + now.wallCollisions), indent());
  row("Speed", fmt::format("{}, {:.0f} frames/s", playback.paused ? "paused" : rate, context.framesPerSecond),
      indent());
  row("Device", playback.session.system().device->info().name, indent());
}

void drawTools(Workspace& space) {
  Toolbox& tools = space.tools;
  int index = 0;
  ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {0, ImGui::GetStyle().FramePadding.y});
  for (const Tool& tool : toolTable()) {
    if (button(tool.name, index++, 5, &tool == &tools.tool())) tools.choose(tool.name);
    if (ImGui::IsItemHovered()) ImGui::SetTooltip("Key %d", index % 10);
  }
  ImGui::PopStyleVar();
  remark(tools.tool().hint);
  if (tools.tool().usesBrush)
    ImGui::SliderFloat("Brush", &tools.brushPixels, 5, 250, "%.0f pixels", ImGuiSliderFlags_AlwaysClamp);
  if (const bool pauses = space.session.scene().view.pauseAtCollisions;
      pauses || &tools.tool() == &toolTable().back())
    checkboxFor(space, "Pause at each collision", "view.pause-at-collisions", pauses);
  if (const std::optional<Ball>& ball = tools.inspected) {
    row(fmt::format("Ball {}", ball->id), fmt::format("{:.3g} kg, radius {:.3g} m", ball->mass, ball->radius),
        indent());
    row("Position", fmt::format("{:.4f}, {:.4f} m", ball->position.x, ball->position.y), indent());
    row("Velocity", fmt::format("{:.4g}, {:.4g} m/s", ball->velocity.x, ball->velocity.y), indent());
    if (ball->spin != 0) row("Spin", fmt::format("{:.4g} rad/s", ball->spin), indent());
    ImGui::Checkbox("Follow it", &tools.following);
  }
}

void drawLegend(const PanelContext& context) {
  constexpr std::array<std::uint32_t, GROUP_COLOUR_COUNT> groups{GROUP_COLOURS};
  const Colouring colouring = context.space.session.scene().view.colouring;
  if (colouring == Colouring::group) {
    const std::size_t count = context.space.session.scene().groups.size();
    for (std::size_t k = 0; k <= count && k < groups.size(); ++k) {
      if (k % 4 > 0) ImGui::SameLine();
      swatch(groups.at(k), k < count ? fmt::format("group {}", k + 1) : "added");
    }
  } else if (colouring == Colouring::vorticity) {
    colourBar(std::vector<std::uint32_t>{SIGNED_VALUE_COLOURS}, context.legend, "/s");
  } else if (colouring != Colouring::ball) {
    colourBar(std::vector<std::uint32_t>{VALUE_COLOURS}, context.legend,
              colouring == Colouring::force  ? "N/m"
              : colouring == Colouring::heat ? "J"
                                             : "m/s");
  }
}

void drawLook(const PanelContext& context) {
  const ViewSettings& view = context.space.session.scene().view;
  int colouring = static_cast<int>(view.colouring);
  if (ImGui::Combo("Colour", &colouring,
                   "By ball\0By speed\0By contact force\0By group\0By flow\0By vorticity\0By heat\0"))
    context.space.send(Set("view.colour", colouringNames.at(colouring)));
  drawLegend(context);
  checkboxFor(context.space, "Trails", "view.trails", view.trails);
  ImGui::SameLine();
  ImGui::Checkbox("Light theme", &context.space.style.light);
}

// Each button does what a key does.
void drawActions(Workspace& space, std::initializer_list<std::pair<const char*, std::string_view>> buttons) {
  int index = 0;
  for (const auto& [label, key] : buttons) {
    if (button(label, index++, static_cast<int>(buttons.size())))
      space.pending.emplace_back(std::ranges::find(actionTable(), key, &Action::label)->perform);
  }
}

// The brush's outline and the inspected ball's path, over the picture.
void drawToolMarks(const Workspace& space, float scale) {
  const Toolbox& tools = space.tools;
  const Camera& camera = space.camera;
  ImDrawList& canvas = *ImGui::GetBackgroundDrawList();
  const double unit = ImGui::GetIO().DisplaySize.y / static_cast<double>(camera.pixels().y);
  const auto at = [&](glm::dvec2 pixel) {
    return ImVec2(static_cast<float>(pixel.x * unit),
                  static_cast<float>((camera.pixels().y - pixel.y) * unit));
  };
  const ImU32 ink = ImGui::GetColorU32(ImGuiCol_Text, 0.8F);
  if (tools.tool().usesBrush) canvas.AddCircle(at(space.cursor), tools.brushPixels * scale, ink, 64, scale);
  if (!tools.inspected || tools.trail.empty()) return;
  const std::deque<glm::dvec2>& trail = tools.trail;
  for (std::size_t k = 1; k < trail.size(); ++k) {
    const glm::dvec2 jump = glm::abs(trail[k] - trail[k - 1]) / space.session.scene().settings.size;
    if (std::max(jump.x, jump.y) < 0.5)
      canvas.AddLine(at(camera.toPixels(trail[k - 1])), at(camera.toPixels(trail[k])), ink, 1.5F * scale);
  }
  const auto radius = static_cast<float>(tools.inspected->radius * camera.pixelsPerMetre() * unit);
  canvas.AddCircle(at(camera.toPixels(trail.back())), radius + 4 * scale, ink, 64, 2 * scale);
}

}  // namespace

Panel::Panel() {
  for (const std::string_view name : builtInSceneNames())
    scenes_.emplace_back(name, loadScene(std::string(name)).description);
}

int Panel::pixelsIn(const Workspace& space) {
  const auto pixels = static_cast<int>(width * space.style.uiScale);
  return space.overlay.showsPanel && space.window.pixels().x >= 3 * pixels / 2 ? pixels : 0;
}

void Panel::drawScenePicker(Workspace& space) {
  const Scene& scene = space.session.scene();
  const auto open = [&](const std::string& name) {
    space.pending.emplace_back([name](Workspace& own) { own.open(name); });
  };
  if (ImGui::BeginCombo("Scene", scene.name.c_str(), ImGuiComboFlags_HeightLargest)) {
    for (const auto& [name, description] : scenes_) {
      if (ImGui::Selectable(name.c_str(), name == scene.name)) open(name);
      if (ImGui::IsItemHovered()) ImGui::SetTooltip("%s", description.c_str());
    }
    if (ImGui::IsWindowAppearing()) ownScenes_ = filesEndingIn(".toml");
    if (!ownScenes_.empty()) ImGui::Separator();
    for (const std::filesystem::path& path : ownScenes_) {
      // A label would hide whatever follows "##" in the name.
      if (ImGui::Selectable(fmt::format("##{}", &path - ownScenes_.data()).c_str())) open(path.string());
      ImGui::SameLine(0, 0);
      ImGui::TextUnformatted(path.string().c_str());
    }
    ImGui::EndCombo();
  }
  remark(scene.description);
}

void Panel::drawWorld(Workspace& space) {
  // A new count takes a while to make, so it waits for the slider to be let go.
  double count = draggedCount_.value_or(static_cast<float>(space.playback.measurements().balls));
  const float most = space.session.system().device->tuning().sliderBalls;
  if (slider("Balls", count, 1, most, "%.0f", ImGuiSliderFlags_Logarithmic)) draggedCount_ = count;
  if (draggedCount_ && !ImGui::IsItemActive()) {
    space.send(Checkpoint());
    space.send(SetCount{
        static_cast<std::size_t>(std::clamp<double>(*std::exchange(draggedCount_, {}), 0, maxBalls))});
  }

  // In the count a typed comma marks thousands, and is dropped. In the other sliders it is a decimal mark.
  ImVector<ImWchar>& typed = ImGui::GetIO().InputQueueCharacters;
  const ImVector<ImWchar> asTyped = typed;
  std::replace(typed.begin(), typed.end(), ImWchar{','}, ImWchar{'.'});
  sliderFor(space, "Gravity", "world", "gravity", 0, topGravity_, "%.3g");
  sliderFor(space, "Restitution", "world", "restitution", 0, 1, "%.2f");
  sliderFor(space, "Friction", "world", "friction", 0, 1.5F, "%.2f");
  sliderFor(space, "Time rate", "view", "time-rate", 0.01F, 300, "%.2f×", ImGuiSliderFlags_Logarithmic);

  const std::vector<Component>& components = space.session.scene().apparatus.components;
  topLoads_.resize(components.size());
  for (std::size_t index = 0; index < components.size(); ++index) {
    if (components[index].piston() == nullptr || components[index].piston()->force == 0) continue;
    const Piston& piston = *components[index].piston();
    if (topLoads_[index] == 0) topLoads_[index] = static_cast<float>(4 * std::abs(piston.force));
    ImGui::PushID(static_cast<int>(index));
    if (double load = std::abs(piston.force);
        slider("Piston load", load, topLoads_[index] / 8, topLoads_[index], "%.3g N",
               ImGuiSliderFlags_AlwaysClamp))
      space.send(Set(fmt::format("components.{}.piston.force", index), std::copysign(load, piston.force)));
    ImGui::PopID();
    const glm::dvec2 at = space.session.system().components().standing()[index].origin();
    row("Piston at",
        std::abs(piston.direction.x) > std::abs(piston.direction.y) ? fmt::format("x = {:.3g} m", at.x)
                                                                    : fmt::format("y = {:.3g} m", at.y),
        indent());
  }
  if (!typed.empty()) typed = asTyped;
}

void Panel::drawSections(const PanelContext& context) {
  Workspace& space = context.space;
  const float scale = context.scale;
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

  drawScenePicker(space);
  drawActions(space, {{space.playback.paused ? "Play###play" : "Pause###play", "Space"},
                      {"Step", "."},
                      {"Reset", "R"},
                      {"Undo", "Ctrl+Z"},
                      {"Help", "H"}});
  const bool hasBalls = !space.session.showsBeamsAlone();
  if (hasBalls) drawReadings(context);
  ImGui::Spacing();
  drawTools(space);
  ImGui::Spacing();
  if (hasBalls) drawWorld(space);
  const bool hasRays = space.session.scene().optics.hasRays();
  if (hasRays && section("Histories##rays", true)) drawHistories(space);
  if (section("Instruments", true)) instruments_.draw(space.playback, space.instruments);
  if (!hasRays && section("Histories", false)) drawHistories(space);
  if (section("Look", false)) {
    drawLook(context);
  } else {
    drawLegend(context);
  }
  if (section("Save", false)) {
    drawActions(space, {{"Picture", "P"},
                        {space.capture.film ? "Stop###video" : "Video###video", "V"},
                        {"Data", "Ctrl+E"},
                        {"Scene##save", "Ctrl+W"}});
    drawActions(space, {{"Save a snapshot", "Ctrl+S"}, {"Open the last", "Ctrl+O"}});
    remark("Drop a scene, CSV or snapshot on the window to open it.");
  }
  if (section("Properties", false)) drawProperties(space);
  ImGui::PopItemWidth();
  ImGui::End();
}

void Panel::draw(const PanelContext& context) {
  Workspace& space = context.space;
  if (std::exchange(scenesOpened_, space.files.opened) != space.files.opened) {
    topGravity_ = static_cast<float>(4 * std::abs(gravityWhenOn(space.session)));
    topLoads_.clear();
    instruments_.chooseFor(space.playback);
  }
  drawToolMarks(space, context.scale);
  if (pixelsIn(space) > 0) {
    drawSections(context);
  } else if (space.overlay.showsPanel) {
    ImGui::SetNextWindowPos(ImGui::GetStyle().WindowPadding);
    ImGui::Begin(
        "readings", nullptr,
        ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_AlwaysAutoResize | ImGuiWindowFlags_NoInputs);
    drawReadings(context);
    ImGui::End();
  }
  space.overlay.draw(pixelsIn(space) > 0 ? width * context.scale : 0, context.scale);
}

}  // namespace balls
