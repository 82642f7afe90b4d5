// Finds the header of a table of balls, however it was typed.
#pragma once

#include "io/tables/csv.hpp"
#include "io/tables/heading.hpp"

namespace balls {

struct BallHeader {
  CsvRows rows;  ///< their next() is the first below the header, and below any rows of labels or units
  std::array<std::optional<std::size_t>, Heading::columnCount> cellOf;
  std::size_t width = 0;
  std::array<std::string, Heading::columnCount> units{};
  std::array<double, Heading::columnCount> factors{};  ///< from those to SI
  std::vector<std::string> notes{};                    ///< for the user

  /// Whether the present row has a number for x or y.
  [[nodiscard]] bool hasPosition() const;
  /// The number in the present row's `frame`, or 0.
  [[nodiscard]] double frameOfRow() const;
};

/// The first row that, under some separator, names both x and y. Rows above it are titles. Throws Error if a
/// column is named twice, or if the units do not go together.
std::optional<BallHeader> findBallHeader(std::string_view text);

}  // namespace balls
