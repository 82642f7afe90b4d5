#include "app/panels/widgets.hpp"

#include <imgui.h>

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>

namespace balls {
namespace {

constexpr std::array<std::uint32_t, GROUP_COLOUR_COUNT> curveColours{GROUP_COLOURS};

ImU32 opaque(std::uint32_t hex) {
  return IM_COL32(hex >> 16 & 255, hex >> 8 & 255, hex & 255, 255);
}

// 1, 2 or 5 times a power of ten, giving three ticks or so.
double tickFor(double span) {
  const double power = std::pow(10.0, std::floor(std::log10(span / 2)));
  const double ratio = span / 2 / power;
  return power * (ratio >= 5 ? 5 : ratio >= 2 ? 2 : 1);
}

Region boundsOf(const Plot& plot) {
  Region bounds{{never, 0}, {-never, 0}};
  const auto include = [&](glm::dvec2 point) {
    if (std::isfinite(point.x + point.y))
      bounds = {glm::min(bounds.low, point), glm::max(bounds.high, point)};
  };
  for (const Curve& curve : plot.curves) std::ranges::for_each(curve.points, include);
  if (plot.bars != nullptr) {
    include({plot.bars->range.low, 0});
    for (std::size_t bin = 0; bin < plot.bars->values.size(); ++bin)
      include({plot.bars->range.high, plot.bars->values[bin] + (plot.errors.empty() ? 0 : plot.errors[bin])});
  }
  if (bounds.low.x == never) bounds.low.x = 0;
  if (bounds.high.x <= bounds.low.x) bounds.high.x = bounds.low.x + 1;
  bounds.high.y += bounds.size().y > 1e-30 ? 0.08 * bounds.size().y : 1;
  return bounds;
}

// The rectangle of a plot, in ImGui's coordinates.
class Axes {
 public:
  explicit Axes(const Region& bounds) : bounds_(bounds), font_(ImGui::GetFontSize()) {
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const float width = ImGui::GetContentRegionAvail().x;
    ImGui::Dummy({width, 6.6F * font_});
    low_ = {corner.x + 2.8 * font_, corner.y + 4.8 * font_};
    high_ = {corner.x + width - 0.5 * font_, corner.y + 0.2 * font_};
  }

  [[nodiscard]] ImVec2 at(double x, double y) const {
    const glm::vec2 point = low_ + (glm::dvec2(x, y) - bounds_.low) / bounds_.size() * (high_ - low_);
    return {point.x, point.y};
  }
  [[nodiscard]] double xUnderCursor() const {
    return bounds_.low.x + (ImGui::GetMousePos().x - low_.x) / (high_.x - low_.x) * bounds_.size().x;
  }

  void draw(const std::string& xLabel) const {
    for (int axis = 0; axis < 2; ++axis) {
      const double tick = tickFor(bounds_.size()[axis]);
      const double first = std::ceil(bounds_.low[axis] / tick);
      for (int k = 0; k < 8 && (first + k) * tick <= bounds_.high[axis]; ++k) {
        const double value = (first + k) * tick + 0.0;
        const ImVec2 from = axis == 0 ? at(value, bounds_.low.y) : at(bounds_.low.x, value);
        const ImVec2 to = axis == 0 ? at(value, bounds_.high.y) : at(bounds_.high.x, value);
        ImGui::GetWindowDrawList()->AddLine(from, to, ImGui::GetColorU32(ImGuiCol_FrameBgHovered));
        label(axis == 0 ? fmt::format("{:.6g}", value) : fmt::format("{:.4g} ", value), from,
              axis == 0 ? ImVec2{0.5F, -0.1F} : ImVec2{1, 0.5F});
      }
    }
    const ImVec2 middle = at(bounds_.centre().x, bounds_.low.y);
    label(xLabel, middle, {0.5F, -1.1F});
  }

 private:
  void label(const std::string& text, ImVec2 anchor, ImVec2 pivot) const {
    constexpr float small = 0.82F;
    const ImVec2 size = ImGui::CalcTextSize(text.c_str());
    ImGui::GetWindowDrawList()->AddText(
        nullptr, small * font_, {anchor.x - pivot.x * small * size.x, anchor.y - pivot.y * small * size.y},
        ImGui::GetColorU32(ImGuiCol_TextDisabled), text.c_str());
  }

  Region bounds_;
  float font_;
  glm::dvec2 low_{0};
  glm::dvec2 high_{0};
};

void drawBars(const Axes& axes, const Histogram& bars, std::span<const double> errors) {
  ImDrawList& canvas = *ImGui::GetWindowDrawList();
  for (std::size_t bin = 0; bin < bars.values.size(); ++bin) {
    const double x = bars.centre(bin);
    const double y = bars.values[bin];
    canvas.AddRectFilled(axes.at(x - 0.42 * bars.binWidth(), y), axes.at(x + 0.42 * bars.binWidth(), 0),
                         opaque(curveColours[0]));
    if (!errors.empty() && y > 0)
      canvas.AddLine(axes.at(x, y - errors[bin]), axes.at(x, y + errors[bin]),
                     ImGui::GetColorU32(ImGuiCol_Text));
  }
}

void showValuesAt(const Plot& plot, double x) {
  std::string text;
  for (const Curve& curve : plot.curves) {
    if (curve.points.empty()) continue;
    const glm::dvec2 point =
        std::ranges::min(curve.points, {}, [&](glm::dvec2 p) { return std::abs(p.x - x); });
    text +=
        fmt::format("{}{}{:.5g} at {:.4g}\n", curve.label, curve.label.empty() ? "" : ": ", point.y, point.x);
  }
  if (const Histogram* bars = plot.bars; bars != nullptr && x >= bars->range.low && x < bars->range.high) {
    const auto bin =
        std::min(static_cast<std::size_t>((x - bars->range.low) / bars->binWidth()), bars->values.size() - 1);
    text += fmt::format("{:.5g} at {:.4g}", bars->values[bin], bars->centre(bin));
  }
  if (!text.empty()) ImGui::SetTooltip("%s", text.c_str());
}

}  // namespace

void heading(const std::string& text) {
  ImGui::PushFont(ImGui::GetIO().Fonts->Fonts[1]);  // the larger of Gui's two
  ImGui::TextUnformatted(text.c_str());
  ImGui::PopFont();
}

void row(std::string_view label, std::string_view value, float indent) {
  ImGui::TextDisabled("%.*s", static_cast<int>(label.size()), label.data());
  ImGui::SameLine(indent);
  ImGui::TextUnformatted(value.data(), value.data() + value.size());
}

void remark(std::string_view text) {
  ImGui::PushTextWrapPos(0);
  ImGui::TextDisabled("%.*s", static_cast<int>(text.size()), text.data());
  ImGui::PopTextWrapPos();
}

void colourBar(std::span<const std::uint32_t> stops, Range range, std::string_view unit) {
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  const ImVec2 size{ImGui::GetContentRegionAvail().x, 0.5F * ImGui::GetFontSize()};
  const float part = size.x / static_cast<float>(stops.size() - 1);
  for (std::size_t k = 0; k + 1 < stops.size(); ++k) {
    const float x = corner.x + part * static_cast<float>(k);
    ImGui::GetWindowDrawList()->AddRectFilledMultiColor({x, corner.y}, {x + part, corner.y + size.y},
                                                        opaque(stops[k]), opaque(stops[k + 1]),
                                                        opaque(stops[k + 1]), opaque(stops[k]));
  }
  ImGui::Dummy(size);
  const std::string high = fmt::format("{:.3g} {}", range.high, unit);
  const float right = ImGui::GetCursorPosX() + size.x - ImGui::CalcTextSize(high.c_str()).x;
  ImGui::TextDisabled("%.3g", range.low);
  ImGui::SameLine(right);
  ImGui::TextDisabled("%s", high.c_str());
}

void swatch(std::uint32_t colour, const std::string& label) {
  const float size = ImGui::GetFontSize();
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  ImGui::GetWindowDrawList()->AddCircleFilled({corner.x + 0.3F * size, corner.y + 0.55F * size}, 0.28F * size,
                                              opaque(colour));
  ImGui::Dummy({0.45F * size, size});
  ImGui::SameLine();
  ImGui::TextDisabled("%s", label.c_str());
}

void drawPlot(const Plot& plot) {
  ImGui::TextUnformatted(plot.title.c_str());
  const std::size_t firstColour = plot.bars != nullptr ? 1 : 0;
  for (std::size_t k = 0; k < plot.curves.size(); ++k) {
    if (k > 0) ImGui::SameLine();
    if (!plot.curves[k].label.empty()) swatch(curveColours.at(firstColour + k), plot.curves[k].label);
  }
  const Axes axes(boundsOf(plot));
  if (!ImGui::IsItemVisible()) return;
  if (ImGui::IsItemHovered()) showValuesAt(plot, axes.xUnderCursor());
  axes.draw(plot.xLabel);
  if (plot.bars != nullptr) drawBars(axes, *plot.bars, plot.errors);
  for (std::size_t k = 0; k < plot.curves.size(); ++k) {
    std::vector<ImVec2> points;
    for (const glm::dvec2 point : plot.curves[k].points) {
      if (std::isfinite(point.y)) points.push_back(axes.at(point.x, point.y));
    }
    ImGui::GetWindowDrawList()->AddPolyline(points.data(), static_cast<int>(points.size()),
                                            opaque(curveColours.at(firstColour + k)), 0,
                                            ImGui::GetFontSize() / 10);
  }
}

}  // namespace balls
