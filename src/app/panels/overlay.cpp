#include "app/panels/overlay.hpp"

#include <imgui.h>

#include <algorithm>

#include "app/actions.hpp"
#include "app/panels/widgets.hpp"

namespace balls {
namespace {

// `place` runs from (0, 0) at the top left to (1, 1) at the bottom right.
void beginCard(const char* name, ImVec2 size, ImVec2 place, float scale) {
  const float margin = 6 * scale + 0.02F * std::max(size.x, size.y);
  ImGui::SetNextWindowPos(
      {margin + place.x * (size.x - 2 * margin), margin + place.y * (size.y - 2 * margin)}, ImGuiCond_Always,
      place);
  ImGui::Begin(name, nullptr,
               ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_AlwaysAutoResize | ImGuiWindowFlags_NoInputs |
                   ImGuiWindowFlags_NoFocusOnAppearing);
}

void drawHelp(ImVec2 open, float scale) {
  const float indent = 120 * scale;
  beginCard("help", open, {0.5F, 0.5F}, scale);
  heading("Mouse");
  row("Drag a ball", "Move it; let go to throw it", indent);
  row("Click", "Add a ball in empty space", indent);
  row("1 to 0", "Other tools for the left button", indent);
  row("Right-drag", "Pan", indent);
  row("Wheel", "Zoom", indent);
  ImGui::Spacing();
  heading("Keys");
  for (const Action& action : actionTable()) row(action.label, action.description, indent);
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

void Overlay::draw(float covered, float scale) const {
  const ImVec2 open{ImGui::GetIO().DisplaySize.x - covered, ImGui::GetIO().DisplaySize.y};
  if (showsHelp) drawHelp(open, scale);
  if (!showsPanel) return;
  const double opacity = std::min(1.0, 3 * (noteSeconds_ - noteAge_.seconds()));
  if (opacity <= 0 || note_.empty()) return;
  ImGui::PushStyleVar(ImGuiStyleVar_Alpha, static_cast<float>(opacity));
  beginCard("note", open, {0.5F, 1}, scale);
  ImGui::PushTextWrapPos(0.8F * open.x);
  ImGui::TextUnformatted(note_.c_str());
  ImGui::PopTextWrapPos();
  ImGui::End();
  ImGui::PopStyleVar();
}

}  // namespace balls
