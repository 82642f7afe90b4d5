// Text whose rows are words between blanks, as in LAMMPS dumps and XYZ files.
#pragma once

#include "io/frames/frame.hpp"

namespace balls {

/// A place in a text. Copies are cheap, and go on by themselves.
class WordRows {
 public:
  explicit WordRows(std::string_view text) : rest_(text) {}

  /// Moves to the next line that is not blank. False at the end.
  bool next();
  [[nodiscard]] std::string_view text() const { return line_; }
  [[nodiscard]] std::vector<std::string_view> words() const;
  /// From 1.
  [[nodiscard]] std::size_t line() const { return number_; }

 private:
  std::string_view rest_, line_;
  std::size_t number_ = 0;
};

/// Rows of balls under columns that have names, which the reader of a format asks for.
class NamedColumns {
 public:
  using Column = std::optional<std::size_t>;

  /// Letter case does not count.
  explicit NamedColumns(std::vector<std::string> names);

  /// The first of these that there is. All of them count as known.
  Column find(const Names& choices);
  [[nodiscard]] const std::string& nameOf(Column column) const { return names_[*column]; }
  void warnOfUnknown(Warnings& warnings) const;

  /// Calls `read` for each of the next `count` rows, and sorts the balls by id. Errors get their line.
  std::vector<Ball> readBalls(WordRows rows, std::uint64_t count, const std::function<void(Ball&)>& read);
  /// These are of the row that is being read.
  [[nodiscard]] std::string_view word(Column column) const { return words_[*column]; }
  [[nodiscard]] double number(Column column, double ifAbsent = 0) const;
  [[nodiscard]] float single(Column column) const { return static_cast<float>(number(column)); }
  [[nodiscard]] float positive(Column column, float ifAbsent) const;

 private:
  std::vector<std::string> names_;
  std::vector<bool> isKnown_;
  std::vector<std::string_view> words_;
  Column id_ = find({"id"});
};

/// Its place among the names, which it joins if it is new.
std::uint16_t groupNamed(std::string_view name, std::vector<std::string>& names);

}  // namespace balls
