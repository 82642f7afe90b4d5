// Finds the header of a table of balls, however it was typed.
#pragma once

#include <array>
#include <optional>

#include "io/tables/csv.hpp"

namespace balls {

struct BallHeader {
  enum Column : std::size_t { id, x, y, vx, vy, radius, mass, spin, colour, diameter, columnCount };
  static constexpr std::array<std::string_view, columnCount> names{
      "id", "x", "y", "vx", "vy", "radius", "mass", "spin", "colour", "diameter"};

  CsvRows rows;  ///< their next() is the first below the header
  std::array<std::optional<std::size_t>, columnCount> cellOf;
  std::size_t width = 0;
  std::vector<std::string> notes{};  ///< for the user

  /// Whether the present row has a number for x or y.
  [[nodiscard]] bool hasPosition() const;
};

/// The first row that, under some separator, names both x and y. Rows above it are titles. Throws Error if
/// there is none, or if a column is named twice or has the wrong unit.
BallHeader findBallHeader(std::string_view text);

}  // namespace balls
