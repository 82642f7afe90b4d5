// The layout of a data file of LAMMPS: a title, a header whose lines end in keywords, and sections.
#pragma once

#include <map>

#include "io/frames/word_rows.hpp"

namespace balls {

struct DataSection {
  WordRows title;  ///< its next() is the first row
  std::uint64_t rows = 0;

  /// The words of the first row.
  [[nodiscard]] Names firstRow() const;
};

class DataSections {
 public:
  explicit DataSections(std::string_view text);

  /// Those before a keyword of the header, such as "xlo xhi". None if it has no such line.
  [[nodiscard]] std::vector<double> numbers(const std::string& keyword) const;
  /// The same for one whole number, which is 0 if absent.
  [[nodiscard]] std::uint64_t count(const std::string& keyword, std::uint64_t maximum = UINT64_MAX) const;
  /// Null if there is no such section. It then counts as known.
  const DataSection* find(std::string_view title);
  /// The same, but throws Error unless it has so many rows.
  const DataSection* find(std::string_view title, std::uint64_t rows);
  void warnOfUnknown(Warnings& warnings) const;

  /// In lower case.
  [[nodiscard]] const std::string& title() const { return title_; }
  /// The words after "KEY =" in the title, up to a comma.
  [[nodiscard]] std::string titleValue(std::string_view key) const;
  /// The header's lines that are all comment, without their #.
  [[nodiscard]] const Names& comments() const { return comments_; }

 private:
  std::string title_;
  Names comments_;
  std::map<std::string, WordRows> header_;  // by keyword
  std::vector<DataSection> sections_;
  std::vector<std::string> known_;
};

/// What follows the numbers at the start of a line, in lower case. Empty unless there are both.
std::string dataKeyword(const WordRows& rows);

}  // namespace balls
