#include "io/tables/csv.hpp"

#include <algorithm>

#include "core/parse.hpp"

namespace balls {

void CsvRows::readRow() {
  constexpr std::size_t maxCells = 100'000;
  cells_.assign(1, "");
  line_ = nextLine_;
  bool quoted = false;
  while (at_ < text_.size()) {
    const char letter = text_[at_++];
    const char following = at_ < text_.size() ? text_[at_] : '\0';
    if (letter == '\r' && following == '\n') continue;
    if (letter == '\n' || letter == '\r') {
      ++nextLine_;
      if (!quoted) break;
    }
    if (letter == '"' && quoted && following == '"') {
      cells_.back() += text_[at_++];
    } else if (letter == '"' && (quoted || trimmed(cells_.back()).empty())) {
      quoted = !quoted;
    } else if (letter != separator_ || quoted) {
      cells_.back() += letter;
    } else if (separator_ != ' ' || !cells_.back().empty()) {
      if (cells_.size() == maxCells)
        throw Error("line {} has more than {} cells. Put one ball on each line", line_, withCommas(maxCells));
      cells_.emplace_back();
    }
  }
  if (quoted) throw Error("line {} opens a quote that is never closed", line_);
  for (std::string& cell : cells_) cell = std::string(trimmed(cell));
}

bool CsvRows::next() {
  while (at_ < text_.size()) {
    readRow();
    if (!std::ranges::all_of(cells_, &std::string::empty)) return true;
  }
  return false;
}

}  // namespace balls
