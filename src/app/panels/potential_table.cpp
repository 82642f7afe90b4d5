#include "app/panels/potential_table.hpp"

#include "app/gui/chart.hpp"
#include "editor/presets.hpp"
#include "io/scene_writer.hpp"

namespace balls {
namespace {

constexpr const char* potentialKey = "potential";

void send(FieldEditor& editor, Points points) {
  editor.send(potentialKey, valueText(Field("", &points, "")));
}

void drawPoint(FieldEditor& editor, const Points& points, std::size_t k) {
  const float square = ImGui::GetFrameHeight(), width = (widthLeft() - 2 * square - px(12)) / 2;
  const auto at = static_cast<std::ptrdiff_t>(k);
  for (int axis = 0; axis < 2; ++axis) {
    if (const auto typed =
            numberBox(axis == 0 ? "##r" : "##U", points[k][axis], width, axis == 0 ? "m" : "J")) {
      editor.send(potentialKey, [=, text = *typed](const Session&, const std::string& table) {
        Points next = points;
        next[k][axis] = parseNumber(text, anyNumber.low, anyNumber.high);
        std::ranges::sort(next, {}, [](glm::dvec2 point) { return point.x; });
        return Set(fmt::format("{}.{}", table, potentialKey), valueText(Field("", &next, "")));
      });
    }
    gap(4);
  }
  if (button(icon(0xF067, "+"), false, square)) {
    // Half way to the next, or as far beyond the last as that is from the one before.
    const double r =
        k + 1 < points.size() ? (points[k].x + points[k + 1].x) / 2 : 2 * points[k].x - points[k - 1].x;
    const double energy = (points[k].y + points[std::min(k + 1, points.size() - 1)].y) / 2;
    Points next = points;
    next.insert(next.begin() + at + 1, {rounded(r, 9), rounded(energy, 9)});
    send(editor, next);
  }
  tooltip("Add a point after this one");
  gap(4);
  if (button(icon(0xF00D, "x"), false, square)) {
    Points next = points;
    next.erase(next.begin() + at);
    send(editor, next);
  }
  tooltip("Remove this point");
}

}  // namespace

void drawPotential(FieldEditor& editor, const Points& points) {
  label("Own potential");
  tooltip("potential: a table of r and U, in place of the hard core", "It is shifted to end at 0.");
  if (bool isPresent = !points.empty(); tick("##potential", isPresent)) {
    editor.send(potentialKey, [isPresent](const Session& session, const std::string& table) {
      return isPresent ? presenceFor(session, table, potentialKey)
                       : Set(fmt::format("{}.{}", table, potentialKey), "[]");
    });
  }
  editor.drawRefusal(potentialKey);
  if (points.empty()) return;
  constexpr std::size_t maxDots = 40;
  drawChart(
      {{"r", "m"}, {"U", "J"}, {{"", points}, {"", points.size() <= maxDots ? points : Points(), true}}},
      {widthLeft(), px(130)});
  ImGuiListClipper clipper;
  clipper.Begin(static_cast<int>(points.size()));
  while (clipper.Step()) {
    for (int k = clipper.DisplayStart; k < clipper.DisplayEnd; ++k) {
      ImGui::PushID(k);
      drawPoint(editor, points, static_cast<std::size_t>(k));
      ImGui::PopID();
    }
  }
}

}  // namespace balls
