#include "io/tables/potential_csv.hpp"

#include "io/tables/csv.hpp"
#include "io/tables/heading.hpp"
#include "io/tables/number_reader.hpp"
#include "io/tables/units.hpp"
#include "model/shapes.hpp"

namespace balls {
namespace {

using Cells = std::vector<std::string>;

struct PotentialColumns {
  std::size_t distance = 0, energy = 1;
  std::string unit{};     // of the distance
  std::size_t width = 0;  // of a row, or 0 to go by the first
};

Cells cellsOf(const CsvRows& rows) {
  Cells cells = rows.cells();
  while (cells.back().empty()) cells.pop_back();
  return cells;
}

std::size_t numbersAmong(const Cells& cells) {
  return std::ranges::count_if(cells,
                               [](const std::string& cell) { return NumberReader::guess(cell).has_value(); });
}

// The one that gives most rows of numbers. A comma comes last, since it may be a decimal mark.
char separatorOf(std::string_view text) {
  constexpr int sampledRows = 300;
  char best = ',';
  int most = 0;
  for (const char separator : {';', '\t', '|', ' ', ','}) {
    int found = 0;
    CsvRows rows(text, separator);
    for (int row = 0; row < sampledRows && rows.next(); ++row) {
      const auto endsInComma = [](const std::string& cell) {
        return cell.ends_with(',') || cell.starts_with(',');
      };
      found += numbersAmong(rows.cells()) >= 2 && std::ranges::none_of(rows.cells(), endsInComma) ? 1 : 0;
    }
    if (found > most) std::tie(best, most) = std::tie(separator, found);
  }
  return best;
}

// None unless the row names both.
std::optional<PotentialColumns> columnsNamedBy(const CsvRows& rows) {
  const Cells cells = headingsOf(rows);
  const auto find = [&](const Names& names) -> std::optional<std::size_t> {
    for (const std::string_view name : names) {
      for (std::size_t k = 0; k < cells.size(); ++k) {
        const std::string_view cell = std::string_view(cells[k]).substr(cells[k].starts_with('#') ? 1 : 0);
        if (lowerCase(trimmed(cell.substr(0, cell.find_first_of("([")))) == name) return k;
      }
    }
    return {};
  };
  const auto distance = find({"r", "distance", "separation"}),
             energy = find({"u", "potential", "energy", "v", "e"});
  if (!distance || !energy) return {};
  return PotentialColumns{*distance, *energy, std::string(bracketed(cells[*distance])), cells.size()};
}

// A table of LAMMPS has the row's number, r, U and the force.
PotentialColumns columnsOfBare(const CsvRows& rows) {
  const Cells cells = cellsOf(rows);
  if (cells.size() == 4 && cells.front() == "1") return {1, 2};
  if (cells.size() != 2)
    throw Error("line {} has {} cells, and no header says which are r and U. Start with a line such as: r,U",
                rows.line(), cells.size());
  return {};
}

double metresIn(const std::string& unit, std::vector<std::string>& warnings) {
  const double factor = unitFactor(unit, "m").value_or(1);
  if (factor != 1) warnings.push_back(fmt::format("Converting to SI units: r in {}", unit));
  if (!unit.empty() && !unitFactor(unit, "m"))
    warnings.push_back(
        onOneLine(fmt::format("The potential has r in {}. Its numbers are kept, as m and J", unit)));
  return factor;
}

// A spreadsheet's errors, such as #DIV/0! and #N/A, are faulty numbers.
bool isRemark(const Cells& cells) {
  const std::string& first = cells.front();
  const bool isError = first.find(' ') == std::string::npos &&
                       (first.ends_with('!') || first.ends_with('?') || first == "#N/A");
  return first.starts_with('#') && !isError;
}

// Titles, the header and labels come before the points. A row that has a number for r is a point, even a
// faulty one.
bool startsPoints(const Cells& cells, const std::optional<PotentialColumns>& named) {
  const std::size_t distance = named ? named->distance : 0;
  if (isRemark(cells)) return false;
  if (cells.front().starts_with('#')) return true;
  if (distance < cells.size() && NumberReader::guess(cells[distance]))
    return named || (cells.size() > 1 && numbersAmong(cells) + 1 >= cells.size());
  return named && named->energy < cells.size() && NumberReader::guess(cells[named->energy]) &&
         lowerCase(cells.front()) != "n";  // LAMMPS counts its rows so
}

}  // namespace

Points parsePotentialCsv(std::string_view text, std::vector<std::string>& warnings) {
  CsvRows rows(text, separatorOf(text));
  std::optional<PotentialColumns> named;
  while (true) {
    if (!rows.next()) throw Error("it has no rows of r and U. Write one on each line, such as: 1.5,-0.32");
    if (startsPoints(cellsOf(rows), named)) break;
    if (const auto found = columnsNamedBy(rows)) named = found;
  }
  const PotentialColumns columns = named ? *named : columnsOfBare(rows);
  const std::size_t width = columns.width > 0 ? columns.width : cellsOf(rows).size();
  const double factor = metresIn(columns.unit, warnings);
  NumberReader number;
  Points points;
  for (bool hasRow = true; hasRow; hasRow = rows.next()) {
    Cells cells = cellsOf(rows);
    if (isRemark(cells)) continue;
    if (cells.size() > width || (rows.separator() == ' ' && cells.size() < width))
      throw Error("line {} has {} cells, but the table has {} columns", rows.line(), cells.size(), width);
    cells.resize(width);
    const glm::dvec2 point = inContext(fmt::format("line {}", rows.line()), [&] {
      return glm::dvec2{factor * number(cells[columns.distance]), number(cells[columns.energy])};
    });
    if (std::abs(point.y) > anyNumber.high)
      throw Error("line {}: U is beyond ±{:g} J. Start the table at a greater r", rows.line(),
                  anyNumber.high);
    points.push_back(point);
  }
  number.requireUnambiguous(rows.separator());
  return points;
}

}  // namespace balls
