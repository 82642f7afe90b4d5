#include "io/tables/ball_csv.hpp"

#include <algorithm>
#include <array>
#include <cfloat>
#include <cmath>

#include "core/parse.hpp"
#include "io/files.hpp"
#include "io/tables/ball_header.hpp"

namespace balls {
namespace {

constexpr std::uint32_t opaque = 0xFF000000;

using enum BallHeader::Column;
constexpr auto& columnNames = BallHeader::names;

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

void assign(Ball& ball, BallHeader::Column column, const std::string& cell, NumberReader& number) {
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
  if ((column == radius || column == diameter || column == mass) && single <= 0)
    throw Error("must be above 0, got '{}'", cell);
  if (column == id) ball.id = whole(0, UINT32_MAX);
  if (column == x || column == y) ball.position[column == x ? 0 : 1] = value;
  if (column == vx || column == vy) ball.velocity[column == vx ? 0 : 1] = single;
  if (column == radius) ball.radius = single;
  if (column == diameter) ball.radius = single / 2;
  if (column == mass) ball.mass = single;
  if (column == spin) ball.spin = single;
  if (column == colour) ball.colour = whole(-1, 0xFFFFFF) | (value < 0 ? 0 : opaque);
}

Ball readBall(const BallHeader& header, std::uint32_t index, NumberReader& number) {
  const std::vector<std::string>& cells = header.rows.cells();
  const auto beyond = cells.begin() + static_cast<std::ptrdiff_t>(std::min(header.width, cells.size()));
  if (!std::all_of(beyond, cells.end(), [](const std::string& cell) { return cell.empty(); })) {
    throw Error(
        "line {} has {} cells, but the header has {}. With decimal commas, separate the cells by semicolons",
        header.rows.line(), cells.size(), header.width);
  }
  // Where blanks separate, nothing shows which cell is missing.
  if (header.rows.separator() == ' ' && cells.size() < header.width) {
    throw Error(
        "line {} has {} cells, but the header has {}. Use names without spaces, or separate by commas",
        header.rows.line(), cells.size(), header.width);
  }
  Ball ball{.radius = 0, .id = index};
  for (std::size_t column = 0; column < columnNames.size(); ++column) {
    const auto cell = header.cellOf.at(column);
    try {
      if (cell)
        assign(ball, static_cast<BallHeader::Column>(column), *cell < cells.size() ? cells[*cell] : "",
               number);
    } catch (const Error& error) {
      throw Error("line {}, column {}: {}", header.rows.line(), columnNames.at(column), error.what());
    }
  }
  return ball;
}

// A row that starts with # is a comment, unless that begins a label, as in "#1", before a ball's numbers.
bool isComment(const BallHeader& header) {
  const std::string& first = header.rows.cells().front();
  if (!first.starts_with('#') || header.cellOf[colour] == 0U) return false;
  return first.size() == 1 || first[1] == ' ' || std::ranges::count(header.cellOf, 0U) > 0 ||
         !header.hasPosition();
}

// As a spreadsheet has below its table.
bool isSummary(const std::string& label) {
  constexpr std::array<std::string_view, 5> words{"total", "totals", "sum", "mean", "average"};
  return label.size() < 8 && std::ranges::count(words, lowerCase(label)) > 0;
}

template <typename Sink>
void formatBalls(std::span<const Ball> balls, const Sink& write) {
  const bool coloured = std::ranges::any_of(balls, [](const Ball& ball) { return ball.colour != 0; });
  std::string text =
      fmt::format("{}\n", fmt::join(std::span(columnNames).first(coloured ? diameter : colour), ","));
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
  BallHeader header = findBallHeader(text);
  std::vector<std::string> notes = header.notes;
  NumberReader number;
  std::vector<Ball> balls;
  std::optional<std::size_t> labelled, leftOut;
  while (header.rows.next()) {
    const std::vector<std::string>& cells = header.rows.cells();
    if (isComment(header)) {
      if (!leftOut && cells.size() >= header.width && toNumber(cells.back())) leftOut = header.rows.line();
      continue;
    }
    if (isSummary(cells.front())) {
      notes.push_back(
          fmt::format("Leaving out line {}, whose label is '{}'", header.rows.line(), cells.front()));
      continue;
    }
    if (!labelled && cells.front().starts_with('#') && header.cellOf[colour] != 0U)
      labelled = header.rows.line();
    balls.push_back(readBall(header, static_cast<std::uint32_t>(balls.size()), number));
  }
  if (labelled)
    notes.push_back(fmt::format(
        "Line {} is a ball whose label starts with #. A comment has a space after its #", *labelled));
  if (leftOut)
    notes.push_back(fmt::format("Leaving out line {}, and any other that # makes a comment", *leftOut));
  number.requireUnambiguous(header.rows.separator());
  sortByUniqueId(balls);
  if (warnings != nullptr) warnings->insert(warnings->end(), notes.begin(), notes.end());
  return balls;
}

void sortByUniqueId(std::vector<Ball>& balls) {
  std::ranges::sort(balls, {}, &Ball::id);
  if (const auto twin = std::ranges::adjacent_find(balls, {}, &Ball::id); twin != balls.end()) {
    throw Error("two balls have id {}. Make the ids unique, or remove the id column", twin->id);
  }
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
