#include "io/frames/long_text.hpp"

#include "io/tables/ball_csv.hpp"

namespace balls {

LongText::LongText(std::istream& stream)
    : stream_(&stream),
      origin_(stream.tellg()),
      size_(static_cast<std::uint64_t>(std::streamoff(stream.seekg(0, std::ios::end).tellg()) - origin_)) {
  readBlock();
}

std::string LongText::between(std::uint64_t from, std::uint64_t to) const {
  if (to - from > maxCsvBytes)
    throw Error("it is longer than the limit of {} bytes for a table or a frame", withCommas(maxCsvBytes));
  std::string text(to - from, '\0');
  if (!stream_->seekg(origin_ + static_cast<std::streamoff>(from)).read(text.data(), std::ssize(text)))
    throw Error("it cannot be read");
  return text;
}

bool LongText::next() {
  while (!rows_.next()) {
    if (blockOffset_ + block_.size() == size_) return false;
    readBlock();
  }
  return true;
}

LongText::Mark LongText::mark() const {
  return {blockOffset_ + static_cast<std::uint64_t>(rows_.text().data() - block_.data()), rows_.line() - 1};
}

// A block ends with a line, and never between a CR and its LF.
void LongText::readBlock() {
  constexpr std::uint64_t usualSize = 1 << 20, longestLine = 1 << 26;
  blockOffset_ += block_.size();
  for (std::uint64_t size = usualSize;; size *= 2) {
    if (size > longestLine)
      throw Error("line {} is longer than the limit of {} bytes", rows_.line() + 1, withCommas(longestLine));
    block_ = between(blockOffset_, std::min(blockOffset_ + size, size_));
    if (blockOffset_ + block_.size() == size_) break;
    if (block_.ends_with('\r')) block_.pop_back();
    block_.resize(block_.find_last_of("\r\n") + 1);
    if (!block_.empty()) break;
  }
  rows_ = WordRows(block_, false, rows_.line());
}

}  // namespace balls
