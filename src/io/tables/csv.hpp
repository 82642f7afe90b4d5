#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace balls {

/// Splits text into rows of cells, with quotes as spreadsheets write them and any kind of line ending.
class CsvRows {
 public:
  /// With a space as the separator, any run of blanks separates.
  CsvRows(std::string_view text, char separator) : text_(text), separator_(separator) {}

  /// From the same place on.
  [[nodiscard]] CsvRows withSeparator(char separator) const {
    CsvRows other = *this;
    other.separator_ = separator;
    return other;
  }

  /// Moves to the next row that is not empty. False at the end.
  bool next();
  /// Without their quotes and outer blanks.
  [[nodiscard]] const std::vector<std::string>& cells() const { return cells_; }
  [[nodiscard]] char separator() const { return separator_; }
  /// Where the row starts, from 1.
  [[nodiscard]] std::size_t line() const { return line_; }

 private:
  void readRow();

  std::string_view text_;
  char separator_;
  std::size_t at_ = 0;
  std::size_t line_ = 0;
  std::size_t nextLine_ = 1;
  std::vector<std::string> cells_;
};

}  // namespace balls
