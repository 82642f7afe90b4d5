#include "app/overlay.hpp"

#include <imgui.h>

#include <algorithm>
#include <cmath>

#include "app/gui.hpp"
#include "app/keys.hpp"
#include "core/parse.hpp"

namespace balls {
namespace {

// `place` runs from (0, 0) at the top left to (1, 1) at the bottom right.
void beginCard(const char* name, ImVec2 place, float scale) {
  const ImVec2 size = ImGui::GetIO().DisplaySize;
  const float margin = 6 * scale + 0.02F * std::max(size.x, size.y);
  ImGui::SetNextWindowPos(
      {margin + place.x * (size.x - 2 * margin), margin + place.y * (size.y - 2 * margin)}, ImGuiCond_Always,
      place);
  ImGui::Begin(name, nullptr,
               ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_AlwaysAutoResize | ImGuiWindowFlags_NoInputs |
                   ImGuiWindowFlags_NoFocusOnAppearing);
}

void heading(const std::string& text) {
  Gui::pushLargeFont();
  ImGui::TextUnformatted(text.c_str());
  ImGui::PopFont();
}

void row(std::string_view label, std::string_view value, float indent) {
  ImGui::TextDisabled("%.*s", static_cast<int>(label.size()), label.data());
  ImGui::SameLine(indent);
  ImGui::TextUnformatted(value.data(), value.data() + value.size());
}

std::string describeRate(const Player& player) {
  if (player.paused()) return "paused";
  const double asked = player.timeRate();
  const double achieved = player.achievedRate();
  return achieved > 0.93 * asked ? fmt::format("{:.3g}×", asked)
                                 : fmt::format("{:.2g}× of {:.3g}×", achieved, asked);
}

void drawReadings(const Player& player, double framesPerSecond, const std::string& device, float scale) {
  const Measurements& now = player.measurements();
  const float indent = 78 * scale;
  beginCard("readings", {0, 0}, scale);
  heading(fmt::format("{} ball{}", withCommas(now.balls), now.balls == 1 ? "" : "s"));
  row("Frames", fmt::format("{:.0f} a second", framesPerSecond), indent);
  row("Time", fmt::format("{:.3f} s", player.simulation().time()), indent);
  row("Rate", describeRate(player), indent);
  row("Energy", fmt::format("{:#.5g} J", now.energy()), indent);
  row("Collisions", withCommas(now.collisions + now.wallCollisions), indent);
  row("Device", device, indent);
  row("H", "for help", indent);
  ImGui::End();
}

void drawHelp(float scale) {
  const float indent = 120 * scale;
  beginCard("help", {0.5F, 0.5F}, scale);
  heading("Mouse");
  row("Drag a ball", "Move it; let go to throw it", indent);
  row("Click", "Add a ball in empty space", indent);
  row("Right-drag", "Pan", indent);
  row("Wheel", "Zoom", indent);
  ImGui::Spacing();
  heading("Keys");
  for (const Binding& binding : keyBindings()) row(binding.label, binding.description, indent);
  ImGui::End();
}

}  // namespace

void Overlay::note(std::string text, double seconds) {
  note_ = std::move(text);
  if (!note_.empty() && note_[0] >= 'a' && note_[0] <= 'z' && note_.find(':') == std::string::npos)
    note_[0] -= 'a' - 'A';
  noteSeconds_ = seconds;
  noteAge_ = {};
}

void Overlay::draw(const Player& player, double framesPerSecond, float scale) const {
  if (help_) drawHelp(scale);
  if (!visible_) return;
  drawReadings(player, framesPerSecond, device_, scale);
  const double opacity = std::min(1.0, 3 * (noteSeconds_ - noteAge_.seconds()));
  if (opacity <= 0 || note_.empty()) return;
  ImGui::PushStyleVar(ImGuiStyleVar_Alpha, static_cast<float>(opacity));
  beginCard("note", {0.5F, 1}, scale);
  ImGui::PushTextWrapPos(0.8F * ImGui::GetIO().DisplaySize.x);
  ImGui::TextUnformatted(note_.c_str());
  ImGui::PopTextWrapPos();
  ImGui::End();
  ImGui::PopStyleVar();
}

}  // namespace balls
