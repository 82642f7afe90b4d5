#include "io/tables/ball_header.hpp"

#include <algorithm>
#include <cmath>

#include "core/parse.hpp"

namespace balls {
namespace {

constexpr std::array<std::string_view, BallHeader::columnCount> columnUnits{"",  "m",  "m",     "m/s", "m/s",
                                                                            "m", "kg", "rad/s", "",    "m"};
constexpr std::array separators{',', ';', '\t', '|', ' '};

// Tracker writes v_{x}.
std::string columnName(std::string_view cell) {
  std::string name = lowerCase(cell.substr(0, cell.find_first_of("([")));
  std::erase_if(name,
                [](char letter) { return std::string_view(" _#{}").find(letter) != std::string_view::npos; });
  if (name == "m") return "mass";
  return name == "color" ? "colour" : name;
}

// What stands in brackets after the name.
std::string_view unitOf(std::string_view cell) {
  const std::size_t open = cell.find_first_of("([");
  return open == std::string_view::npos
             ? ""
             : trimmed(cell.substr(open + 1, cell.find_first_of(")]", open) - open - 1));
}

// Where blanks separate, a unit joins the name before it, and the # that NumPy puts first is no cell.
std::vector<std::string> headingsOf(const CsvRows& rows) {
  if (rows.separator() != ' ') return rows.cells();
  std::vector<std::string> headings;
  bool isWithinUnit = false;
  for (const std::string& cell : rows.cells()) {
    if (!headings.empty() && (isWithinUnit || cell.find_first_of("([") == 0)) {
      headings.back() += " " + cell;
      isWithinUnit = cell.find_first_of(")]") == std::string::npos;
    } else if (!cell.empty() && (cell != "#" || !headings.empty())) {
      headings.push_back(cell);
    }
  }
  return headings;
}

std::optional<BallHeader> asHeader(const CsvRows& rows, bool takesR = true) {
  const std::vector<std::string> cells = headingsOf(rows);
  std::vector<std::string> names(cells.size());
  std::ranges::transform(cells, names.begin(), columnName);
  const auto has = [&](std::string_view name) { return std::ranges::count(names, name) > 0; };
  if (!has("x") || !has("y")) return {};
  if (takesR && !has("radius") && !has("diameter"))
    std::ranges::replace(names, std::string("r"), std::string("radius"));

  BallHeader header{rows, {}, cells.size()};
  std::vector<std::string> ignored;
  for (std::size_t cell = 0; cell < cells.size(); ++cell) {
    const auto column = static_cast<std::size_t>(std::ranges::find(BallHeader::names, names[cell]) -
                                                 BallHeader::names.begin());
    if (column == BallHeader::columnCount) {
      if (!cells[cell].empty()) ignored.push_back(cells[cell]);
      continue;
    }
    if (std::exchange(header.cellOf.at(column), cell))
      throw Error("line {} has two columns named '{}'. Remove one", rows.line(), names[cell]);
    const std::string_view unit = columnUnits.at(column);
    if (!unit.empty() && !unitOf(cells[cell]).empty() && lowerCase(unitOf(cells[cell])) != unit)
      throw Error("line {}: the column '{}' must be in {}. Convert it", rows.line(), cells[cell], unit);
  }
  if (header.cellOf[BallHeader::radius]) header.cellOf[BallHeader::diameter].reset();
  if (!ignored.empty())
    header.notes.push_back(fmt::format("Ignoring the column '{}'. The known ones are {}",
                                       fmt::join(ignored, "' and '"), fmt::join(BallHeader::names, ", ")));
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

// Tracker's r is the distance from the origin, which no radius in a box can be.
BallHeader fittedToRows(const BallHeader& found) {
  BallHeader header = withSeparatorOfRows(found);
  const CsvRows first = atFirstBall(header.rows);
  const auto value = [&](BallHeader::Column column) {
    return numberIn(first, header.cellOf.at(column)).value_or(NAN);
  };
  const double distance = std::hypot(value(BallHeader::x), value(BallHeader::y));
  const bool isDistance = std::abs(value(BallHeader::radius) - distance) <= 0.01 * distance;
  return isDistance ? withSeparatorOfRows(*asHeader(found.rows, false)) : header;
}

}  // namespace

bool BallHeader::hasPosition() const {
  return numberIn(rows, cellOf[x]) || numberIn(rows, cellOf[y]);
}

BallHeader findBallHeader(std::string_view text) {
  constexpr int mostTitleRows = 100;
  std::vector<CsvRows> candidates;
  candidates.reserve(separators.size());
  for (const char separator : separators) candidates.emplace_back(text, separator);
  std::optional<BallHeader> spaced;  // the last resort, since a title may well say "x and y"
  for (int row = 0; row < mostTitleRows; ++row) {
    for (CsvRows& rows : candidates) {
      const auto header = rows.next() ? asHeader(rows) : std::nullopt;
      if (header && &rows != &candidates.back()) return fittedToRows(*header);
      if (header) spaced = header;
    }
  }
  if (spaced) return fittedToRows(*spaced);
  throw Error(
      "found no header with the columns x and y. Start the file with a line such as: "
      "id,x,y,vx,vy,radius,mass");
}

}  // namespace balls
