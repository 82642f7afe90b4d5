#include "io/frames/word_rows.hpp"

#include <cfloat>

namespace balls {

bool WordRows::next() {
  while (!rest_.empty()) {
    const auto end = static_cast<std::size_t>(
        std::ranges::find_if(rest_, [](char letter) { return letter == '\n' || letter == '\r'; }) -
        rest_.begin());
    const std::size_t mark = hasComments_ ? std::min(rest_.substr(0, end).find('#'), end) : end;
    line_ = trimmed(rest_.substr(0, mark));
    comment_ = mark < end ? trimmed(rest_.substr(mark + 1, end - mark - 1)) : "";
    rest_.remove_prefix(std::min(rest_.size(), end + (rest_.substr(end).starts_with("\r\n") ? 2 : 1)));
    number_++;
    if (!line_.empty()) return true;
  }
  return false;
}

Names WordRows::words() const {
  Names found;
  putWordsIn(found);
  return found;
}

void WordRows::putWordsIn(Names& found) const {
  found.clear();
  for (std::size_t start = 0, end = 0; start < line_.size(); start = ++end) {
    while (end < line_.size() && line_[end] != ' ' && line_[end] != '\t') ++end;
    if (end > start) found.push_back(line_.substr(start, end - start));
  }
}

NamedColumns::NamedColumns(std::vector<std::string> names)
    : names_(std::move(names)), isKnown_(names_.size()) {}

NamedColumns::Column NamedColumns::find(const Names& choices) {
  Column first;
  for (const std::string_view choice : choices) {
    for (std::size_t column = 0; column < names_.size(); ++column) {
      if (lowerCase(names_[column]) != choice) continue;
      isKnown_[column] = true;
      if (!first) first = column;
    }
  }
  return first;
}

void NamedColumns::warnOfUnknown(Warnings& warnings) const {
  std::vector<std::string> unknown;
  for (std::size_t column = 0; column < names_.size(); ++column) {
    if (!isKnown_[column]) unknown.push_back(names_[column]);
  }
  noteIgnored("column", unknown, warnings);
}

std::vector<Ball> NamedColumns::readBalls(WordRows& rows, std::uint64_t count,
                                          const std::function<void(Ball&)>& read) {
  std::vector<Ball> balls;
  while (balls.size() < count) {
    if (!rows.next())
      throw Error(
          "it ends after {} of a frame's {} balls. If it was cut short, take the one before: --load-frame -2",
          balls.size(), count);
    rows.putWordsIn(words_);
    if (words_.size() != names_.size())
      throw Error("line {} has {} values, but the columns are {}: {}", rows.line(), words_.size(),
                  names_.size(), fmt::join(names_, " "));
    try {
      const double id = id_ ? whole(id_, 0, FIRST_OBSTACLE_ID - 1) : static_cast<double>(balls.size());
      read(balls.emplace_back(Ball{.id = static_cast<std::uint32_t>(id)}));
    } catch (const Error& error) {
      throw Error("line {}: {}", rows.line(), error.what());
    }
  }
  return balls;
}

double NamedColumns::number(Column column) const {
  if (!column) return 0;
  const std::optional<double> value = toNumber(word(column));
  if (!value || !(std::abs(*value) <= FLT_MAX))
    throw Error("expected a finite number for {}, got '{}'", nameOf(column), word(column));
  return *value;
}

double NamedColumns::positive(Column column, bool mayBeZero) const {
  const double value = number(column);
  if (column && static_cast<float>(value) <= 0 && !(mayBeZero && value == 0))
    throw Error("{} must be above 0, got '{}'", nameOf(column), word(column));
  return value;
}

double NamedColumns::whole(Column column, double minimum, double maximum) const {
  const double value = number(column);
  if (value < minimum || value > maximum || value != std::floor(value))
    throw Error("expected a whole {} from {} to {}, got '{}'", nameOf(column), minimum, maximum,
                word(column));
  return value;
}

}  // namespace balls
