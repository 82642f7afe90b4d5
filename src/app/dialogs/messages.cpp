#include "app/dialogs/messages.hpp"

#include "app/documents.hpp"

namespace balls {

void drawUnsavedQuestion(Workspace& space) {
  heading("Save your work first?");
  plain("This scene has changes that are not saved.");
  if (space.status.isShown() && space.status.isError) remark(space.status.text, errorColour());
  ImGui::Dummy(px(0, 8));
  if (button("Save (Enter)", true, px(112))) space.defer(saveDocument);
  ImGui::SameLine();
  if (button("Discard (D)", false, px(112))) space.defer(goOnUnsaved);
  ImGui::SameLine();
  if (button("Cancel (Esc)", false, px(112))) space.defer(closeDialog);
}

void drawHelp() {
  beginCard("help", {0.5F, 0.5F});
  const auto line = [](std::string_view key, std::string_view meaning, float indent) {
    plain(key);
    ImGui::SameLine(px(indent));
    dim(meaning);
  };
  const std::span<const Action> actions = actionTable();
  const auto edits = static_cast<std::size_t>(&actionOf("Ctrl+Z") - actions.data());
  const auto column = [&](std::string_view title, std::span<const Action> listed, float indent) {
    ImGui::BeginGroup();
    heading(title);
    for (const Action& action : listed) line(action.label, action.description, indent);
    ImGui::EndGroup();
    gap(28);
  };
  column("Time and view", actions.first(edits), 62);
  column("Edits and files", actions.subspan(edits), 100);
  ImGui::BeginGroup();
  heading("Tools");
  for (const Tool& tool : toolTable()) {
    const bool isRight = (&tool - toolTable().data()) % 2 == 1;
    if (isRight) ImGui::SameLine(px(130));
    line(tool.keyName(), tool.name, isRight ? 190 : 60);
  }
  ImGui::Spacing();
  heading("Mouse");
  line("Left", "The tool", 60);
  line("Right", "Drag to pan", 60);
  line("Wheel", "Zoom", 60);
  line("Shift", "Adds to the selection", 60);
  line("Ctrl", "Turns off snapping", 60);
  ImGui::EndGroup();
  ImGui::End();
}

void drawSmallReadings(const Workspace& space) {
  beginCard("readings", {0, 0});
  plain(fmt::format("{:.3f} s, {}", space.session.simulation().time(),
                    ballsText(space.playback.measurements().balls)));
  ImGui::TextDisabled("%s. H shows the keys", space.tools.tool().name);
  ImGui::End();
  if (!space.status.isShown()) return;
  beginCard("note", {0.5F, 1});
  ImGui::PushTextWrapPos(0.8F * screenSize().x);
  plain(space.status.text);
  ImGui::PopTextWrapPos();
  ImGui::End();
}

}  // namespace balls
