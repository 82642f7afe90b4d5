#pragma once

#include <istream>

#include "io/frames/word_rows.hpp"

namespace balls {

/// A text that may not fit in memory. It is gone through a block at a time, and parts are then read whole.
class LongText {
 public:
  /// Where a line starts.
  struct Mark {
    std::uint64_t offset = 0;
    std::size_t linesBefore = 0;
  };

  /// The text is the rest of the stream, which must be able to seek.
  explicit LongText(std::istream& stream);
  LongText(const LongText&) = delete;
  LongText& operator=(const LongText&) = delete;
  ~LongText() = default;

  /// Until the first next(): enough whole lines to tell the format by.
  [[nodiscard]] std::string_view start() const { return block_; }
  [[nodiscard]] std::uint64_t size() const { return size_; }
  /// Throws Error for more than a table may have.
  [[nodiscard]] std::string between(std::uint64_t from, std::uint64_t to) const;

  /// Moves to the next line that is not blank. False at the end.
  bool next();
  [[nodiscard]] const WordRows& row() const { return rows_; }
  [[nodiscard]] Mark mark() const;

 private:
  void readBlock();

  std::istream* stream_;
  std::streamoff origin_;
  std::uint64_t size_, blockOffset_ = 0;
  std::string block_;
  WordRows rows_{""};
};

}  // namespace balls
