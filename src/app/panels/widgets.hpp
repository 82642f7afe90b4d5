// Small pieces of interface that Dear ImGui lacks.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "engine/measure/distributions.hpp"

namespace balls {

void heading(const std::string& text);
/// A dim label, and its value `indent` from the left.
void row(std::string_view label, std::string_view value, float indent);
/// Dim, and wrapped.
void remark(std::string_view text);

/// Colours are 0xRRGGBB.
void colourBar(std::span<const std::uint32_t> stops, Range range, std::string_view unit);
void swatch(std::uint32_t colour, const std::string& label);

struct Curve {
  std::string label;
  std::vector<glm::dvec2> points;
};

struct Plot {
  std::string title;  ///< with the unit of y
  std::string xLabel;
  std::vector<Curve> curves{};
  const Histogram* bars = nullptr;
  std::span<const double> errors{};  ///< of the bars, if they have any
};

/// With axes that always include y = 0. Hovering shows the values.
void drawPlot(const Plot& plot);

}  // namespace balls
