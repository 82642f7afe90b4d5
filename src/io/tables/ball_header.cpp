#include "io/tables/ball_header.hpp"

#include <algorithm>
#include <cmath>

#include "core/parse.hpp"
#include "io/tables/units.hpp"

namespace balls {
namespace {

constexpr std::array separators{',', ';', '\t', '|', ' '};

std::optional<BallHeader> asHeader(const CsvRows& rows, bool takesR = true) {
  const std::vector<std::string> cells = headingsOf(rows);
  std::vector<Heading> headings(cells.begin(), cells.end());
  std::array<bool, Heading::columnCount> isMeant{}, isNamed{};
  for (const Heading& heading : headings) {
    if (heading.column) isMeant.at(*heading.column) = true;
    if (heading.column && !heading.isAlias) isNamed.at(*heading.column) = true;
  }
  if (!isMeant[Heading::x] || !isMeant[Heading::y]) return {};
  isNamed[Heading::radius] |= !takesR || isMeant[Heading::diameter];

  BallHeader header{rows, {}, cells.size()};
  std::vector<std::string> ignored;
  for (std::size_t cell = 0; cell < cells.size(); ++cell) {
    const Heading& heading = headings[cell];
    if (!heading.column || (heading.isAlias && isNamed.at(*heading.column))) {
      if (!cells[cell].empty()) ignored.push_back(cells[cell]);
      continue;
    }
    if (const auto other = std::exchange(header.cellOf.at(*heading.column), cell))
      throw Error("line {} has two columns named '{}': '{}' and '{}'. Remove one", rows.line(),
                  Heading::names.at(*heading.column), cells[*other], cells[cell]);
    header.units.at(*heading.column) = heading.unit;
  }
  if (header.cellOf[Heading::radius]) header.cellOf[Heading::diameter].reset();
  if (!ignored.empty())
    header.notes.push_back(fmt::format("Ignoring the column '{}'. The known ones are {}",
                                       fmt::join(ignored, "' and '"), fmt::join(Heading::names, ", ")));
  return header;
}

CsvRows atFirstBall(CsvRows rows) {
  while (rows.next() && rows.cells().front().starts_with('#')) {
  }
  return rows;
}

std::optional<double> numberIn(const CsvRows& rows, std::optional<std::size_t> index) {
  std::string cell = index && *index < rows.cells().size() ? rows.cells()[*index] : "";
  std::ranges::replace(cell, ',', '.');
  return toNumber(cell);
}

// numpy.savetxt puts blanks between numbers, whatever it is given for a header, and a header may be typed
// with blanks above rows with commas.
BallHeader withSeparatorOfRows(BallHeader header) {
  const CsvRows first = atFirstBall(header.rows);
  if (first.cells().size() > 1) return header;
  for (const char separator : separators) {
    CsvRows rows = header.rows.withSeparator(separator);
    while (rows.next() && rows.line() < first.line()) {
    }
    if (rows.cells().size() != header.width) continue;
    header.rows = header.rows.withSeparator(separator);
    break;
  }
  return header;
}

// Whether a row could be that of a ball, even a faulty one. A unit such as 1/s has a digit, but no length
// has.
bool hasValues(const BallHeader& header, const std::vector<std::string>& cells) {
  for (std::size_t column = 0; column < Heading::columnCount; ++column) {
    if (!header.cellOf.at(column)) continue;
    const std::string& cell = cells[*header.cellOf.at(column)];
    const std::string_view unit = Heading::units.at(column);
    const bool isLength = unit == "m", isPureUnit = cell == "1" && unit.empty();
    if ((isLength && cell.find_first_of("0123456789") != std::string::npos) ||
        (toNumber(cell) && !isPureUnit))
      return true;
  }
  return false;
}

// Rows of words between the header and the first ball are labels or units. Labels differ for x and y, and
// units do not.
BallHeader belowLabels(BallHeader header) {
  BallHeader plain = header;
  std::vector<std::size_t> lines;
  for (CsvRows rows = header.rows; rows.next();) {
    std::vector<std::string> cells = headingsOf(rows);
    cells.resize(std::max(cells.size(), header.width));
    const bool isComment = rows.cells().front().starts_with('#');
    if (cells.front().starts_with('#')) cells.front() = trimmed(cells.front().substr(1));
    const std::string &x = cells[*header.cellOf[Heading::x]], &y = cells[*header.cellOf[Heading::y]];
    if (hasValues(header, cells)) {
      if (isComment) continue;
      if (!lines.empty())
        header.notes.push_back(fmt::format("Taking line{} {} for labels or units",
                                           lines.size() > 1 ? "s" : "", fmt::join(lines, ", ")));
      return header;
    }
    if (isComment && (x != y || x.empty())) continue;
    for (std::size_t column = 0; column < Heading::columnCount; ++column) {
      const std::string cell = header.cellOf.at(column) ? cells[*header.cellOf.at(column)] : "";
      const bool isBare = bracketed(cell).empty(), areUnits = x == y || (isKnownUnit(x) && isKnownUnit(y));
      const std::string_view unit = isBare ? (areUnits ? std::string_view(cell) : "") : bracketed(cell);
      if (!unit.empty() && unit != "-") header.units.at(column) = unit;
    }
    if (isComment) continue;
    lines.push_back(rows.line());
    header.rows = rows;
  }
  return plain;  // with no ball below them, they are faulty balls
}

// A known unit is converted. Any other, such as the pixel, is kept, so every length must be in that one.
void settleUnits(BallHeader& header) {
  std::vector<std::string> converted, kept;
  const auto& names = Heading::names;
  const auto& units = header.units;
  const auto lengthIn = [&](std::size_t column) {
    return lowerCase(trimmed(units.at(column).substr(0, units.at(column).find('/'))));
  };
  std::optional<std::size_t> firstLength;
  for (std::size_t column = 0; column < Heading::columnCount; ++column) {
    const std::string_view unit = units.at(column), own = Heading::units.at(column);
    header.factors.at(column) = 1;
    if (!header.cellOf.at(column) || unit.empty() || own.empty()) continue;
    const std::optional<double> factor = unitFactor(unit, own);
    if (!factor && isKnownUnit(unit))
      throw Error("the column {} is in '{}', but must be in {} or a multiple of it. Convert it",
                  names.at(column), unit, own);
    if (own.starts_with('m')) {
      firstLength = firstLength.value_or(column);
      if ((!factor || !isKnownUnit(lengthIn(*firstLength))) && lengthIn(column) != lengthIn(*firstLength))
        throw Error("the column {} is in '{}', but {} is in '{}'. Convert them to metres", names.at(column),
                    unit, names.at(*firstLength), units.at(*firstLength));
    }
    header.factors.at(column) = factor.value_or(1);
    if (factor != 1.0) (factor ? converted : kept).push_back(fmt::format("{} in {}", names.at(column), unit));
  }
  // In a table of centimetres, a bare length is hardly in metres.
  for (const std::size_t column :
       {Heading::x, Heading::y, Heading::vx, Heading::vy, Heading::radius, Heading::diameter}) {
    if (firstLength && header.factors.at(*firstLength) != 1 && header.cellOf.at(column) &&
        units.at(column).empty())
      throw Error(
          "the column {} is in '{}', but {} has no unit, and so must be in m. Give both their units, in "
          "brackets",
          names.at(*firstLength), units.at(*firstLength), names.at(column));
  }
  if (!converted.empty())
    header.notes.push_back(fmt::format("Converting to SI units: {}", fmt::join(converted, ", ")));
  if (!kept.empty())
    header.notes.push_back(
        fmt::format("The table has {}. Its numbers are kept, as m, kg and s", fmt::join(kept, ", ")));
}

// Tracker's r is the distance from the origin, which no radius in a box can be.
BallHeader fittedToRows(const BallHeader& found) {
  BallHeader header = belowLabels(withSeparatorOfRows(found));
  const CsvRows first = atFirstBall(header.rows);
  const auto value = [&](Heading::Column column) {
    return numberIn(first, header.cellOf.at(column)).value_or(NAN);
  };
  const double distance = std::hypot(value(Heading::x), value(Heading::y));
  if (std::abs(value(Heading::radius) - distance) <= 0.01 * distance)
    header = belowLabels(withSeparatorOfRows(*asHeader(found.rows, false)));
  settleUnits(header);
  return header;
}

}  // namespace

bool BallHeader::hasPosition() const {
  return numberIn(rows, cellOf[Heading::x]) || numberIn(rows, cellOf[Heading::y]);
}

double BallHeader::frameOfRow() const {
  const double number = numberIn(rows, cellOf[Heading::frame]).value_or(0);
  return std::isfinite(number) ? number : 0;
}

std::optional<BallHeader> findBallHeader(std::string_view text) {
  constexpr int maxTitleRows = 100;
  std::vector<CsvRows> candidates;
  candidates.reserve(separators.size());
  for (const char separator : separators) candidates.emplace_back(text, separator);
  std::optional<BallHeader> spaced;  // the last resort, since a title may well say "x and y"
  for (int row = 0; row < maxTitleRows; ++row) {
    for (CsvRows& rows : candidates) {
      const auto header = rows.next() ? asHeader(rows) : std::nullopt;
      if (header && &rows != &candidates.back()) return fittedToRows(*header);
      if (header) spaced = header;
    }
  }
  return spaced ? std::optional(fittedToRows(*spaced)) : std::nullopt;
}

}  // namespace balls
