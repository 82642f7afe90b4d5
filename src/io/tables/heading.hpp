// What one cell of a table's header says.
#pragma once

#include <array>
#include <optional>
#include <string>

#include "io/tables/csv.hpp"

namespace balls {

struct Heading {
  enum Column : std::size_t {
    id,
    x,
    y,
    vx,
    vy,
    radius,
    mass,
    spin,
    charge,
    colour,
    diameter,
    frame,
    columnCount
  };
  static constexpr std::array<std::string_view, columnCount> names{
      "id", "x", "y", "vx", "vy", "radius", "mass", "spin", "charge", "colour", "diameter", "frame"};
  static constexpr std::array<std::string_view, columnCount> units{"",   "m",     "m", "m/s", "m/s", "m",
                                                                   "kg", "rad/s", "C", "",    "m",   ""};

  /// Case, blanks and marks between words do not count. A unit stands in brackets, or last as in x_mm.
  explicit Heading(std::string_view cell);

  std::optional<Column> column;
  /// Not by the column's own name, but as in `position_x` or `r`. It then gives way to one that is.
  bool isAlias = false;
  std::string unit;
};

/// The cells of a header. Where blanks separate, a unit joins the name before it, and the # that NumPy puts
/// first is no cell.
std::vector<std::string> headingsOf(const CsvRows& rows);

/// What stands in brackets, if anything.
std::string_view bracketed(std::string_view cell);

}  // namespace balls
