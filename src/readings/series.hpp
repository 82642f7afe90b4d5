#pragma once

#include <deque>
#include <memory>

#include "model/sample.hpp"

namespace balls {

/// A quantity that can be plotted.
struct Column {
  std::string key;
  std::string label;
  std::string_view unit;
};

/// The readings of a run so far. Copies share their rows.
class Series {
 public:
  struct Row {
    Sample sample;
    std::vector<double> values{};  ///< by column; NaN, or too short, for one that was not being read
    std::vector<double> unsmoothed{};
  };

  /// Adds it if it is new.
  std::size_t indexOf(Column column) {
    const std::size_t index = find(column.key);
    if (index == columns.size()) columns.push_back(std::move(column));
    return index;
  }
  /// The number of columns if there is none.
  [[nodiscard]] std::size_t find(std::string_view key) const {
    return static_cast<std::size_t>(std::ranges::find(columns, key, &Column::key) - columns.begin());
  }
  /// The number of rows up to this time.
  [[nodiscard]] std::size_t upTo(double time) const {
    const auto later =
        std::ranges::upper_bound(rows, time, {}, [](const auto& row) { return row->sample.time; });
    return static_cast<std::size_t>(later - rows.begin());
  }
  void dropAfter(double time) { rows.resize(upTo(time)); }

  std::vector<Column> columns;
  std::deque<std::shared_ptr<const Row>> rows;  ///< oldest first
};

inline double valueIn(const std::vector<double>& values, std::size_t column) {
  return column < values.size() ? values[column] : NAN;
}

}  // namespace balls
