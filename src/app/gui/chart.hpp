#pragma once

#include "app/gui/widgets.hpp"
#include "engine/measure/distributions.hpp"

namespace balls {

struct Curve {
  std::string label{};
  std::vector<glm::dvec2> points{};  ///< one that is not finite leaves a gap
  bool areDots = false;
  std::optional<std::size_t> colour{};  ///< among those of curveColour(), if not by its place in the chart
  bool isFaint = false;                 ///< it is there for comparison, and hovering passes over it
};

struct Axis {
  std::string label;
  std::string_view unit{};
};

struct Chart {
  Axis x, y;
  std::vector<Curve> curves{};
  const Histogram* bars = nullptr;
  std::span<const double> errors{};  ///< of the bars, if they have any
  bool isAgainstTime = false;        ///< x then has no margin
};

ImU32 curveColour(std::size_t index, float opacity = 1);

/// The axes fit the data, and include 0 only under bars. By default in all the room that is left. Hovering
/// shows the values.
void drawChart(const Chart& chart, ImVec2 size = ImGui::GetContentRegionAvail());

struct NamedValue {
  std::string_view name;
  double value = 0;  ///< NaN leaves it out
};

/// A row for each, in all the room that is left. The last is set apart, as their total.
void drawBarRows(std::span<const NamedValue> values, Range range, std::string_view unit);

}  // namespace balls
