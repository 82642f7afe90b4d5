#include "app/gui/roster.hpp"

#include <fmt/format.h>

#include <optional>
#include <utility>

#include "core/printable.hpp"

namespace balls {
namespace {

struct Roster {
  std::string lines;
  std::string label;
  const ImDrawList* labelledPanel = nullptr;
};

std::optional<Roster>& roster() {
  static std::optional<Roster> own;
  return own;
}

}  // namespace

void beginRoster() {
  roster() = Roster();
}

std::string takeRoster() {
  return std::exchange(roster(), {}).value_or(Roster()).lines;
}

void nameNextItems(std::string_view name) {
  if (!roster()) return;
  roster()->label = name;
  roster()->labelledPanel = ImGui::GetWindowDrawList();
}

void enrol(std::string_view kind, std::string_view name, std::string_view value) {
  if (!roster()) return;
  if (name.starts_with("##"))
    name = roster()->labelledPanel == ImGui::GetWindowDrawList() ? roster()->label : name.substr(2);
  const ImVec2 low = ImGui::GetItemRectMin(), high = ImGui::GetItemRectMax();
  const ImVec2 middle{(low.x + high.x) / 2, (low.y + high.y) / 2};
  enrolAt(kind, name.substr(0, name.find("##")), value, middle,
          ImGui::IsRectVisible(middle, {middle.x + 1, middle.y + 1}));
}

void enrolAt(std::string_view kind, std::string_view name, std::string_view value, ImVec2 place,
             bool isInSight) {
  if (roster())
    roster()->lines += fmt::format("{}\t{}\t{}\t{}\t{}\t{:d}\n", kind, onOneLine(name), onOneLine(value),
                                   place.x, place.y, isInSight);
}

}  // namespace balls
