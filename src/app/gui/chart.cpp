#include "app/gui/chart.hpp"

#include "core/quantity_text.hpp"
#include "layouts/view.h"

namespace balls {
namespace {

constexpr std::array<std::uint32_t, GROUP_COLOUR_COUNT> curveColours{GROUP_COLOURS};

bool isFinite(glm::dvec2 point) {
  return std::isfinite(point.x + point.y);
}

Region boundsOf(const Chart& chart) {
  Region bounds = Region::none();
  for (const Curve& curve : chart.curves) {
    for (const glm::dvec2 point : curve.points) bounds = isFinite(point) ? bounds.with(point) : bounds;
  }
  for (std::size_t bin = 0; chart.bars != nullptr && bin < chart.bars->values.size(); ++bin) {
    const double top = chart.bars->values[bin] + (chart.errors.empty() ? 0 : chart.errors[bin]);
    bounds =
        bounds.with({chart.bars->range.low, 0}).with({chart.bars->range.high, std::isfinite(top) ? top : 0});
  }
  if (bounds.low.x == never) return {{0, 0}, {1, 1}};
  for (int axis = 0; axis < 2; ++axis) {
    const bool isTight = axis == 0 && (chart.isAgainstTime || chart.bars != nullptr);
    const double size = bounds.size()[axis], middle = std::abs(bounds.centre()[axis]);
    // A quantity that is conserved must look flat, and not as its last digits magnified.
    const double least = (size == 0 ? 0.2 : 0.02) * middle;
    const double room = size + middle == 0 ? 1 : isTight ? 0 : std::max(0.07 * size, (least - size) / 2);
    if (!isTight && (chart.bars == nullptr || bounds.low[axis] < 0)) bounds.low[axis] -= room;
    bounds.high[axis] += isTight && size == 0 ? 1 : room;
  }
  return bounds;
}

// Labels are a size smaller than the text around them, unless that is large.
ImFont* labelFont() {
  return fontOf(ImGui::GetFontSize() > px(17) ? Font::heading : Font::caption);
}

// The rectangle of a chart, in ImGui's coordinates.
class Axes {
 public:
  Axes(const Chart& chart, ImVec2 size)
      : chart_(&chart), bounds_(boundsOf(chart)), font_(ImGui::GetFontSize()) {
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    ImGui::Dummy(size);
    low_ = {corner.x + 3.4 * font_, corner.y + size.y -
                                        (chart.x.label.empty() ? 1
                                         : font_ > px(17)      ? 2.4
                                                               : 2.15) *
                                            font_};
    high_ = {corner.x + size.x - 0.9 * font_, drawHeading(corner, corner.x + size.x) + 0.4 * font_};
  }

  [[nodiscard]] ImVec2 at(glm::dvec2 point) const {
    const glm::vec2 place = low_ + (point - bounds_.low) / bounds_.size() * (high_ - low_);
    return {place.x, place.y};
  }
  [[nodiscard]] glm::dvec2 underCursor() const {
    return bounds_.low + (glm::dvec2(ImGui::GetMousePos().x, ImGui::GetMousePos().y) - low_) /
                             (high_ - low_) * bounds_.size();
  }
  [[nodiscard]] glm::dvec2 span() const { return bounds_.size(); }

  void draw() const {
    for (int axis = 0; axis < 2; ++axis) {
      const double ticks =
          std::max(2.5, std::abs(high_[axis] - low_[axis]) / ((axis == 0 ? 4.5 : 1.7) * font_));
      double tick = roundStep(bounds_.size()[axis] / std::min(ticks, 11.0));
      // One number alone would give no scale.
      if (std::floor(bounds_.high[axis] / tick) <= std::ceil(bounds_.low[axis] / tick))
        tick = roundStep(0.4 * tick);
      const int power = powerOf(axis);
      const double first = std::ceil(bounds_.low[axis] / tick);
      for (int k = 0; k < 14 && (first + k) * tick <= bounds_.high[axis]; ++k) {
        glm::dvec2 from = bounds_.low, to = bounds_.high;
        from[axis] = to[axis] = (first + k) * tick + 0.0;
        ImGui::GetWindowDrawList()->AddLine(
            at(from), at(to),
            ImGui::GetColorU32(from[axis] == 0 ? ImGuiCol_TextDisabled : ImGuiCol_Separator,
                               from[axis] == 0 ? 0.6F : 1));
        write(quantityText(from[axis] / std::pow(10.0, power), "", 7) + (axis == 0 ? "" : " "), at(from),
              axis == 0 ? ImVec2{0.5F, -0.1F} : ImVec2{1, 0.5F});
      }
    }
    if (!chart_->x.label.empty()) write(titleOf(0), at({bounds_.centre().x, bounds_.low.y}), {0.5F, -1.15F});
    enrolAt("axis", titleOf(1), fmt::format("{} {}", bounds_.low.y, bounds_.high.y), at(bounds_.low));
  }

  [[nodiscard]] ImU32 colourOf(std::size_t curve) const {
    const Curve& own = chart_->curves[curve];
    return curveColour(own.colour.value_or(curve + (chart_->bars != nullptr ? 1 : 0)),
                       own.isFaint ? 0.35F : 1);
  }

 private:
  // Large and small numbers go in thousands, which the title then names.
  [[nodiscard]] int powerOf(int axis) const {
    const double top = std::max(std::abs(bounds_.low[axis]), std::abs(bounds_.high[axis]));
    return top >= 1e5 || top < 1e-2 ? 3 * static_cast<int>(std::floor(std::log10(top) / 3)) : 0;
  }

  [[nodiscard]] std::string titleOf(int axis) const {
    const Axis& own = axis == 0 ? chart_->x : chart_->y;
    const int power = powerOf(axis);
    const std::string unit = power == 0 ? std::string(own.unit) : fmt::format("× 1e{} {}", power, own.unit);
    return unit.empty() ? own.label : fmt::format("{} ({})", own.label, trimmed(unit));
  }

  // Returns the middle of its right end.
  static ImVec2 write(const std::string& text, ImVec2 anchor, ImVec2 pivot,
                      ImGuiCol colour = ImGuiCol_TextDisabled) {
    ImGui::PushFont(labelFont());
    const ImVec2 size = ImGui::CalcTextSize(text.c_str());
    const ImVec2 corner{std::round(anchor.x - pivot.x * size.x), std::round(anchor.y - pivot.y * size.y)};
    writeAt(corner, text, colour);
    ImGui::PopFont();
    return {corner.x + size.x, corner.y + size.y / 2};
  }

  // The title of y, and then the legend, on up to three lines. Returns where they end below.
  [[nodiscard]] float drawHeading(ImVec2 corner, float right) const {
    ImGui::PushFont(labelFont());
    const float line = ImGui::GetFontSize(), lastLine = corner.y + 2.4F * line;
    ImVec2 place = write(titleOf(1), corner + ImVec2{0.2F * font_, 0.5F * line}, {0, 0.5F});
    for (std::size_t k = 0; k < chart_->curves.size(); ++k) {
      const std::string& name = chart_->curves[k].label;
      if (name.empty()) continue;
      if (place.x + 1.5F * font_ + textWidth(name) > right && place.y < lastLine)
        place = {corner.x + 2.6F * font_, place.y + line};
      ImGui::GetWindowDrawList()->AddCircleFilled({place.x + font_, place.y}, 0.24F * font_, colourOf(k));
      place = write(name, {place.x + 1.5F * font_, place.y}, {0, 0.5F}, ImGuiCol_Text);
      enrolAt("legend", name, "", place);
    }
    ImGui::PopFont();
    return place.y + 0.6F * line;
  }

  const Chart* chart_;
  Region bounds_;
  float font_;
  glm::dvec2 low_{0}, high_{0};
};

void drawBars(const Axes& axes, const Histogram& bars, std::span<const double> errors) {
  ImDrawList& canvas = *ImGui::GetWindowDrawList();
  for (std::size_t bin = 0; bin < bars.values.size(); ++bin) {
    const double x = bars.centre(bin), y = bars.values[bin], half = 0.42 * bars.binWidth();
    canvas.AddRectFilled(axes.at({x - half, y}), axes.at({x + half, 0}), curveColour(0));
    if (!errors.empty() && y > 0)
      canvas.AddLine(axes.at({x, y - errors[bin]}), axes.at({x, y + errors[bin]}),
                     ImGui::GetColorU32(ImGuiCol_Text));
  }
}

// Points that would fall on the last one's pixel are left out.
void drawCurve(const Axes& axes, const Curve& curve, ImU32 colour, bool marksEnd) {
  ImDrawList& canvas = *ImGui::GetWindowDrawList();
  const float width = ImGui::GetFontSize() / 9;
  std::optional<ImVec2> last;
  for (const glm::dvec2& point : curve.points) {
    if (!isFinite(point)) {
      last.reset();
      continue;
    }
    const ImVec2 at = axes.at(point);
    if (curve.areDots) {
      canvas.AddCircleFilled(at, 2.8F * width, colour);
      continue;
    }
    if (last && std::abs(at.x - last->x) + std::abs(at.y - last->y) < 2.5F && &point != &curve.points.back())
      continue;
    if (last) canvas.AddLine(*last, at, colour, width);
    last = at;
  }
  if (last && marksEnd) canvas.AddCircleFilled(*last, 2.2F * width, colour);
}

void showValuesAt(const Chart& chart, const Axes& axes) {
  const glm::dvec2 cursor = axes.underCursor();
  const glm::dvec2 weights = glm::dvec2(1, chart.isAgainstTime ? 0 : 1) / axes.span();
  std::vector<std::string> lines;
  const auto add = [&](const std::string& name, glm::dvec2 point) {
    lines.push_back(fmt::format("{}{}{} at {}", name, name.empty() ? "" : ": ",
                                quantityText(point.y, chart.y.unit, 5),
                                quantityText(point.x, chart.x.unit, 4)));
  };
  for (const Curve& curve : chart.curves) {
    if (curve.points.empty() || curve.isFaint) continue;
    add(curve.label, std::ranges::min(curve.points, {}, [&](glm::dvec2 own) {
          return isFinite(own) ? glm::length((own - cursor) * weights) : never;
        }));
  }
  if (const Histogram* bars = chart.bars;
      bars != nullptr && cursor.x >= bars->range.low && cursor.x < bars->range.high) {
    const auto bin = std::min(static_cast<std::size_t>((cursor.x - bars->range.low) / bars->binWidth()),
                              bars->values.size() - 1);
    add("", {bars->centre(bin), bars->values[bin]});
  }
  if (!lines.empty()) tooltip(fmt::format("{}", fmt::join(lines, "\n")));
}

}  // namespace

ImU32 curveColour(std::size_t index, float opacity) {
  ImColor colour(opaque(curveColours.at(index % curveColours.size())));
  colour.Value.w = opacity;
  return colour;
}

void drawChart(const Chart& chart, ImVec2 size) {
  const Axes axes(chart, size);
  if (ImGui::IsItemHovered()) showValuesAt(chart, axes);
  axes.draw();
  if (chart.bars != nullptr) drawBars(axes, *chart.bars, chart.errors);
  for (std::size_t k = 0; k < chart.curves.size(); ++k)
    drawCurve(axes, chart.curves[k], axes.colourOf(k),
              chart.bars == nullptr && chart.curves[k].points.size() != 2 && !chart.curves[k].isFaint);
}

void drawBarRows(std::span<const NamedValue> values, Range range, std::string_view unit) {
  const ImVec2 corner = ImGui::GetCursorScreenPos(), room = ImGui::GetContentRegionAvail();
  ImGui::Dummy(room);
  const auto rows =
      std::ranges::count_if(values, [](const NamedValue& own) { return !std::isnan(own.value); });
  const float pitch = std::min(room.y / (static_cast<float>(rows) + 0.3F), 4 * ImGui::GetFontSize());
  ImGui::PushFont(pitch < 1.1F * ImGui::GetFontSize() ? fontOf(Font::caption) : ImGui::GetFont());
  const float font = ImGui::GetFontSize();
  float names = 0;
  for (const NamedValue& own : values) names = std::max(names, textWidth(std::string(own.name)));
  const float left = corner.x + names + 0.8F * font, right = std::max(left, corner.x + room.x - 4.6F * font);
  const auto across = [&](double value) {
    const double share = range.high > range.low ? (value - range.low) / (range.high - range.low) : 0;
    return std::lerp(left, right, static_cast<float>(std::clamp(share, 0.0, 1.0)));
  };
  ImDrawList& canvas = *ImGui::GetWindowDrawList();
  float middle = corner.y - pitch / 2;
  for (std::size_t k = 0; k < values.size(); ++k) {
    const auto& [name, value] = values[k];
    if (std::isnan(value)) continue;
    const bool isTotal = k + 1 == values.size();
    middle += isTotal ? 1.25F * pitch : pitch;
    const auto fill = [&](float from, float to, ImU32 colour) {
      canvas.AddRectFilled({from, middle - 0.36F * pitch}, {to, middle + 0.36F * pitch}, colour, px(3));
    };
    fill(left, right, ImGui::GetColorU32(ImGuiCol_FrameBg, 0.6F));
    if (value != 0)
      fill(across(std::min(value, 0.0)), across(std::max(value, 0.0)),
           isTotal ? ImGui::GetColorU32(ImGuiCol_TextDisabled) : curveColour(k));
    const std::string figure = quantityText(value, unit);
    const float top = std::round(middle - font / 2);
    writeAt({corner.x, top}, std::string(name), ImGuiCol_TextDisabled);
    writeAt({std::round(right + 0.5F * font), top}, figure);
    enrolAt("text", name, figure, {right, middle});
  }
  ImGui::PopFont();
}

}  // namespace balls
