#include "io/ball_csv.hpp"

#include <algorithm>
#include <array>
#include <cfloat>
#include <cmath>

#include "core/parse.hpp"
#include "io/csv.hpp"
#include "io/files.hpp"

namespace balls {
namespace {

constexpr std::uint32_t opaque = 0xFF000000;

enum Column : std::size_t { id, x, y, vx, vy, radius, mass, spin, colour, columnCount };
constexpr std::array<std::string_view, columnCount> columnNames{"id",     "x",    "y",    "vx",    "vy",
                                                                "radius", "mass", "spin", "colour"};

constexpr std::array<std::string_view, columnCount> columnUnits{"",  "m",  "m",     "m/s", "m/s",
                                                                "m", "kg", "rad/s", ""};

struct Header {
  CsvRows rows;
  std::array<std::optional<std::size_t>, columnCount> cellOf;
  std::size_t width = 0;
  std::vector<std::string> ignored{};
};

std::string columnName(std::string_view cell) {
  std::string name = lowerCase(cell.substr(0, cell.find_first_of("([")));
  std::erase_if(name, [](char letter) { return letter == ' ' || letter == '_' || letter == '#'; });
  if (name == "r") return "radius";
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

std::optional<Header> asHeader(const CsvRows& rows) {
  // NumPy puts "# " before its header, which with spaces as separators is a cell of its own.
  const auto cells =
      std::span(rows.cells()).subspan(rows.cells().front() == "#" && rows.separator() == ' ' ? 1 : 0);
  Header header{rows, {}, cells.size()};
  std::optional<std::string> repeated;
  for (std::size_t cell = 0; cell < header.width; ++cell) {
    const auto* known = std::ranges::find(columnNames, columnName(cells[cell]));
    if (known == columnNames.end() && !cells[cell].empty()) header.ignored.push_back(cells[cell]);
    if (known == columnNames.end()) continue;
    if (std::exchange(header.cellOf.at(static_cast<std::size_t>(known - columnNames.begin())), cell))
      repeated = *known;
  }
  if (!header.cellOf[x] || !header.cellOf[y]) return {};
  if (repeated) throw Error("line {} has two columns named '{}'. Remove one", rows.line(), *repeated);
  for (std::size_t column = x; column < colour; ++column) {
    const auto cell = header.cellOf.at(column);
    if (!cell || unitOf(cells[*cell]).empty() || lowerCase(unitOf(cells[*cell])) == columnUnits.at(column))
      continue;
    throw Error("line {}: the column '{}' must be in {}. Convert it", rows.line(), cells[*cell],
                columnUnits.at(column));
  }
  return header;
}

// The header is the first row that, under some separator, names both x and y. Rows above it are titles.
Header findHeader(std::string_view text) {
  constexpr int mostTitleRows = 100;
  std::vector<CsvRows> candidates;
  for (const char separator : {',', ';', '\t', '|', ' '}) candidates.emplace_back(text, separator);
  std::optional<Header> spaced;  // the last resort, since a title may well say "x and y"
  for (int row = 0; row < mostTitleRows; ++row) {
    for (CsvRows& rows : candidates) {
      const auto header = rows.next() ? asHeader(rows) : std::nullopt;
      if (header && &rows != &candidates.back()) return *header;
      if (header) spaced = header;
    }
  }
  if (spaced) return *spaced;
  throw Error(
      "found no header with the columns x and y. Start the file with a line such as: "
      "id,x,y,vx,vy,radius,mass");
}

// A decimal comma is accepted. Beside decimal points it could as well mark thousands, which is refused.
class NumberReader {
 public:
  double operator()(std::string cell) {
    const bool comma = cell.find(',') != std::string::npos;
    sawComma_ |= comma;
    sawPoint_ |= cell.find('.') != std::string::npos;
    if (sawComma_ && sawPoint_) {
      throw Error(
          "'{}': the file's numbers have both commas and points. Use one decimal mark, and none for "
          "thousands",
          cell);
    }
    std::string plain = cell;
    if (comma) std::ranges::replace(plain, ',', '.');
    if (plain.starts_with("−")) plain.replace(0, std::string_view("−").size(), "-");
    const auto value = toNumber(plain);
    if (!value || !(std::abs(*value) <= FLT_MAX)) throw Error("expected a finite number, got '{}'", cell);
    const std::size_t mark = cell.find(',');
    if (comma && (cell.size() - mark != 4 || std::abs(*value) < 1 || std::abs(*value) >= 1000))
      surelyDecimal_ = true;
    if (comma) example_ = cell;
    return *value;
  }

  void requireUnambiguous(char separator) const {
    if (!sawComma_ || surelyDecimal_ || separator == ';') return;
    throw Error(
        "the comma in '{}' could mark decimals or thousands. Use decimal points, and no mark for thousands",
        example_);
  }

 private:
  std::string example_;
  bool surelyDecimal_ = false;
  bool sawComma_ = false;
  bool sawPoint_ = false;
};

void assign(Ball& ball, Column column, const std::string& cell, NumberReader& number) {
  if (column == colour && !toNumber(cell)) {
    ball.colour = cell.empty() ? 0 : parseColour(cell);
    return;
  }
  const double value = number(cell);
  const auto whole = [&](double least, double most) {
    if (value < least || value > most || value != std::floor(value)) {
      throw Error("expected a whole number from {} to {}, got '{}'", least, most, cell);
    }
    return static_cast<std::uint32_t>(std::max(value, 0.0));
  };
  const auto single = static_cast<float>(value);
  if ((column == radius || column == mass) && single <= 0) throw Error("must be above 0, got '{}'", cell);
  if (column == id) ball.id = whole(0, UINT32_MAX);
  if (column == x || column == y) ball.position[column == x ? 0 : 1] = value;
  if (column == vx || column == vy) ball.velocity[column == vx ? 0 : 1] = single;
  if (column == radius) ball.radius = single;
  if (column == mass) ball.mass = single;
  if (column == spin) ball.spin = single;
  if (column == colour) ball.colour = whole(-1, 0xFFFFFF) | (value < 0 ? 0 : opaque);
}

Ball readBall(const Header& header, std::uint32_t index, NumberReader& number) {
  const std::vector<std::string>& cells = header.rows.cells();
  const auto beyond = cells.begin() + static_cast<std::ptrdiff_t>(std::min(header.width, cells.size()));
  if (!std::all_of(beyond, cells.end(), [](const std::string& cell) { return cell.empty(); })) {
    throw Error(
        "line {} has {} cells, but the header has {}. With decimal commas, separate the cells by semicolons",
        header.rows.line(), cells.size(), header.width);
  }
  Ball ball{.radius = 0, .id = index};
  for (std::size_t column = 0; column < columnCount; ++column) {
    const auto cell = header.cellOf.at(column);
    try {
      if (cell) assign(ball, static_cast<Column>(column), *cell < cells.size() ? cells[*cell] : "", number);
    } catch (const Error& error) {
      throw Error("line {}, column {}: {}", header.rows.line(), columnNames.at(column), error.what());
    }
  }
  return ball;
}

template <typename Sink>
void formatBalls(std::span<const Ball> balls, const Sink& write) {
  const bool coloured = std::ranges::any_of(balls, [](const Ball& ball) { return ball.colour != 0; });
  std::string text =
      fmt::format("{}\n", fmt::join(std::span(columnNames).first(coloured ? columnCount : colour), ","));
  for (const Ball& ball : balls) {
    fmt::format_to(std::back_inserter(text), "{},{},{},{},{},{},{},{}", ball.id, ball.position.x,
                   ball.position.y, ball.velocity.x, ball.velocity.y, ball.radius, ball.mass, ball.spin);
    if (coloured) text += ball.colour == 0 ? ",-1" : fmt::format(",{}", ball.colour & ~opaque);
    text += '\n';
    if (text.size() > 1 << 20) write(std::exchange(text, {}));
  }
  write(text);
}

}  // namespace

std::vector<Ball> parseBallCsv(std::string_view text, std::vector<std::string>* warnings) {
  Header header = findHeader(text);
  if (warnings != nullptr && !header.ignored.empty()) {
    warnings->push_back(fmt::format("Ignoring the column '{}'. The known ones are {}",
                                    fmt::join(header.ignored, "' and '"), fmt::join(columnNames, ", ")));
  }
  NumberReader number;
  std::vector<Ball> balls;
  while (header.rows.next()) {
    const std::string& first = header.rows.cells().front();
    if (first.starts_with('#') && header.cellOf[colour] != 0U) continue;  // a comment
    balls.push_back(readBall(header, static_cast<std::uint32_t>(balls.size()), number));
  }
  number.requireUnambiguous(header.rows.separator());
  std::ranges::sort(balls, {}, &Ball::id);
  if (const auto twin = std::ranges::adjacent_find(balls, {}, &Ball::id); twin != balls.end()) {
    throw Error("two balls have id {}. Make the ids unique, or remove the id column", twin->id);
  }
  return balls;
}

std::vector<Ball> readBallCsv(const std::filesystem::path& path, std::vector<std::string>* warnings) {
  const std::string text = readTextFile(path, mostCsvBytes);
  return inContext(path.string(), [&] { return parseBallCsv(text, warnings); });
}

std::string ballCsvText(std::span<const Ball> balls) {
  std::string whole;
  formatBalls(balls, [&](std::string_view part) { whole += part; });
  return whole;
}

void writeBallCsv(const std::filesystem::path& path, std::span<const Ball> balls) {
  AtomicFile file(path);
  formatBalls(balls, [&](std::string_view part) { file.write(part); });
  file.commit();
}

}  // namespace balls
