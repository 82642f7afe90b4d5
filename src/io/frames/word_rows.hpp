// Text whose rows are words between blanks, as in XYZ and the files of LAMMPS.
#pragma once

#include "io/frames/frame.hpp"

namespace balls {

/// A place in a text. Copies are cheap, and go on by themselves.
class WordRows {
 public:
  /// If it `hasComments`, each runs from a # to the end of its line.
  explicit WordRows(std::string_view text, bool hasComments = false, std::size_t linesBefore = 0)
      : rest_(text), hasComments_(hasComments), number_(linesBefore) {}

  /// Moves to the next line that is not blank. False at the end.
  bool next();
  [[nodiscard]] std::string_view text() const { return line_; }
  [[nodiscard]] std::string_view comment() const { return comment_; }
  [[nodiscard]] Names words() const;
  /// The same, in memory that is used again.
  void putWordsIn(Names& found) const;
  /// From 1.
  [[nodiscard]] std::size_t line() const { return number_; }
  /// As an error names it.
  [[nodiscard]] std::string place() const { return fmt::format("line {}", number_); }

 private:
  std::string_view rest_, line_, comment_;
  bool hasComments_;
  std::size_t number_;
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

  /// Calls `read` for each of the next `count` rows, with a ball that has its id. Errors get their line.
  std::vector<Ball> readBalls(WordRows& rows, std::uint64_t count, const std::function<void(Ball&)>& read);
  /// These are of the row that is being read.
  [[nodiscard]] std::string_view word(Column column) const { return words_[*column]; }
  [[nodiscard]] double number(Column column) const;
  [[nodiscard]] float single(Column column) const { return static_cast<float>(number(column)); }
  /// 0 if it is absent.
  [[nodiscard]] double positive(Column column, bool mayBeZero = false) const;
  [[nodiscard]] double whole(Column column, double minimum, double maximum) const;

 private:
  std::vector<std::string> names_;
  std::vector<bool> isKnown_;
  Names words_;
  Column id_ = find({"id"});
};

}  // namespace balls
