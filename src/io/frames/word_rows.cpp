#include "io/frames/word_rows.hpp"

#include <cfloat>

#include "io/tables/ball_csv.hpp"

namespace balls {

bool WordRows::next() {
  while (!rest_.empty()) {
    const auto end = static_cast<std::size_t>(
        std::ranges::find_if(rest_, [](char letter) { return letter == '\n' || letter == '\r'; }) -
        rest_.begin());
    line_ = trimmed(rest_.substr(0, end));
    rest_.remove_prefix(std::min(rest_.size(), end + (rest_.substr(end).starts_with("\r\n") ? 2 : 1)));
    number_++;
    if (!line_.empty()) return true;
  }
  return false;
}

std::vector<std::string_view> WordRows::words() const {
  std::vector<std::string_view> found;
  for (std::size_t start = 0, end = 0; start < line_.size(); start = line_.find_first_not_of(" \t", end)) {
    end = line_.find_first_of(" \t", start);
    found.push_back(line_.substr(start, end - start));
  }
  return found;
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
  Names unknown;
  for (std::size_t column = 0; column < names_.size(); ++column) {
    if (!isKnown_[column]) unknown.emplace_back(names_[column]);
  }
  if (!unknown.empty())
    warnings.push_back(fmt::format("Ignoring the column '{}'", fmt::join(unknown, "' and '")));
}

std::vector<Ball> NamedColumns::readBalls(WordRows rows, std::uint64_t count,
                                          const std::function<void(Ball&)>& read) {
  std::vector<Ball> balls;
  while (balls.size() < count) {
    if (!rows.next())
      throw Error(
          "it ends after {} of a frame's {} balls. If it was cut short, take the one before: --load-frame -2",
          balls.size(), count);
    words_ = rows.words();
    if (words_.size() != names_.size())
      throw Error("line {} has {} values, but the columns are {}: {}", rows.line(), words_.size(),
                  names_.size(), fmt::join(names_, " "));
    try {
      const double id = number(id_, static_cast<double>(balls.size()));
      if (id < 0 || id >= FIRST_OBSTACLE_ID || id != std::floor(id))
        throw Error("expected a whole id from 0 to {}, got '{}'", FIRST_OBSTACLE_ID - 1, word(id_));
      read(balls.emplace_back(Ball{.id = static_cast<std::uint32_t>(id)}));
    } catch (const Error& error) {
      throw Error("line {}: {}", rows.line(), error.what());
    }
  }
  sortByUniqueId(balls);
  return balls;
}

double NamedColumns::number(Column column, double ifAbsent) const {
  if (!column) return ifAbsent;
  const std::optional<double> value = toNumber(word(column));
  if (!value || !(std::abs(*value) <= FLT_MAX))
    throw Error("expected a finite number for {}, got '{}'", nameOf(column), word(column));
  return *value;
}

float NamedColumns::positive(Column column, float ifAbsent) const {
  if (column && single(column) <= 0)
    throw Error("{} must be above 0, got '{}'", nameOf(column), word(column));
  return column ? single(column) : ifAbsent;
}

std::uint16_t groupNamed(std::string_view name, std::vector<std::string>& names) {
  const std::uint16_t index =
      checkedGroup(static_cast<double>(std::ranges::find(names, name) - names.begin()));
  if (index == names.size()) names.emplace_back(name);
  return index;
}

}  // namespace balls
