#pragma once

#include "app/gui/widgets.hpp"
#include "engine/measure/distributions.hpp"

namespace balls {

struct Curve {
  std::string label{};
  std::vector<glm::dvec2> points{};  ///< one that is not finite leaves a gap
  bool areDots = false;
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
  bool isAgainstTime = false;        ///< else x starts from 0, as y always does
};

/// By default in all the room that is left. Hovering shows the values.
void drawChart(const Chart& chart, ImVec2 size = ImGui::GetContentRegionAvail());

}  // namespace balls
