#include <imgui.h>

#include "app/panels/panel.hpp"
#include "io/scene_writer.hpp"

namespace balls {
namespace {

// Returns a new value, as --set takes it.
std::optional<std::string> drawValue(const Field& field) {
  const std::string label(field.key);
  if (bool* const* flag = std::get_if<bool*>(&field.member))
    return ImGui::Checkbox(label.c_str(), *flag) ? std::optional(valueText(field)) : std::nullopt;
  std::string text = field.isAbsent ? "" : valueText(field);
  if (text.find('\n') != std::string::npos) return {};
  text.resize(text.size() + 256);
  const std::string hint(field.ifAbsent);
  const bool isEntered =
      ImGui::InputTextWithHint(label.c_str(), hint.c_str(), text.data(), text.size(),
                               ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_AutoSelectAll);
  return isEntered ? std::optional(text.substr(0, text.find('\0'))) : std::nullopt;
}

// NOLINTNEXTLINE(misc-no-recursion): tables nest
void drawTable(Workspace& space, const std::string& path, std::string_view title, const Table& table) {
  if (!ImGui::TreeNode(path.c_str(), "%.*s", static_cast<int>(title.size()), title.data())) return;
  for (const Field& field : fieldsOf(table)) {
    const std::string key = fmt::format("{}.{}", path, field.key);
    if (const auto* inner = std::get_if<Table>(&field.member); inner != nullptr && !field.isAbsent) {
      drawTable(space, key, field.key, *inner);
    } else if (const auto value = drawValue(field)) {
      space.send(Checkpoint());
      space.send(Set(key, *value));
    } else if (ImGui::IsItemHovered() && !ImGui::IsItemActive()) {
      ImGui::SetTooltip(
          "%s", fmt::format("{}  {} {}\n{}", key, allowedValues(field), field.unit, field.help).c_str());
    }
  }
  ImGui::TreePop();
}

}  // namespace

void drawProperties(Workspace& space) {
  Scene copy = space.session.scene();
  ImGui::PushItemWidth(-8 * ImGui::GetFontSize());
  for (const Field& field : copy.fields()) {
    if (const auto* table = std::get_if<Table>(&field.member))
      drawTable(space, std::string(field.key), field.key, *table);
    const auto* list = std::get_if<List>(&field.member);
    for (std::size_t index = 0; list != nullptr && field.key != "balls" && index < list->size; ++index) {
      const std::string path = fmt::format("{}.{}", field.key, index);
      if (ImGui::GetCursorPosY() > 20'000) break;  // the rest are for --set
      drawTable(space, path, fmt::format("{} {}", path, list->nameAt(index)), list->at(index));
    }
  }
  ImGui::PopItemWidth();
}

}  // namespace balls
