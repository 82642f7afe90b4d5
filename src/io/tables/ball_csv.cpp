#include "io/tables/ball_csv.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <set>

#include "core/parse.hpp"
#include "io/files.hpp"
#include "io/tables/ball_header.hpp"
#include "io/tables/number_reader.hpp"

namespace balls {
namespace {

constexpr std::uint32_t opaque = 0xFF000000;

using enum Heading::Column;

void assign(Ball& ball, Heading::Column column, const std::string& cell, double factor,
            NumberReader& number) {
  if (column == colour && !toNumber(cell)) {
    ball.colour = cell.empty() ? 0 : parseColour(cell);
    return;
  }
  const double value = number(cell) * factor;
  const auto whole = [&](double minimum, double maximum) {
    if (value < minimum || value > maximum || value != std::floor(value)) {
      throw Error("expected a whole number from {} to {}, got '{}'", minimum, maximum, cell);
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
  if (column == charge) ball.charge = single;
  if (column == colour) ball.colour = whole(-1, 0xFFFFFF) | (value < 0 ? 0 : opaque);
}

Ball readBall(const BallHeader& header, std::uint32_t index, NumberReader& number) {
  const std::vector<std::string>& cells = header.rows.cells();
  const auto beyond = cells.begin() + static_cast<std::ptrdiff_t>(std::min(header.width, cells.size()));
  if (!std::ranges::all_of(beyond, cells.end(), &std::string::empty)) {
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
  Ball ball{.radius = 0, .mass = 0, .id = index};
  for (std::size_t column = 0; column < Heading::frame; ++column) {
    const auto cell = header.cellOf.at(column);
    try {
      if (cell)
        assign(ball, static_cast<Heading::Column>(column), *cell < cells.size() ? cells[*cell] : "",
               header.factors.at(column), number);
    } catch (const Error& error) {
      throw Error("line {}, column {}: {}", header.rows.line(), Heading::names.at(column), error.what());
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

// Rows that share their frame are the balls of one instant. If none do, as in the track of one body, each row
// is a ball.
void keepFrame(std::vector<Ball>& balls, const std::vector<double>& frames, FrameNumber number, bool hasIds,
               Warnings& notes) {
  const std::set<double> distinct(frames.begin(), frames.end());
  const bool isSeries = distinct.size() > 1 && distinct.size() < balls.size();
  const auto index = static_cast<std::ptrdiff_t>(frameIndex(number, isSeries ? distinct.size() : 1));
  if (!isSeries) {
    if (distinct.size() > 1) notes.emplace_back("Ignoring the column 'frame', as each row has its own");
    return;
  }
  const double wanted = *std::next(distinct.begin(), index);
  std::vector<Ball> kept;
  for (std::size_t row = 0; row < balls.size(); ++row) {
    if (frames[row] != wanted) continue;
    if (!hasIds) balls[row].id = static_cast<std::uint32_t>(kept.size());
    kept.push_back(balls[row]);
  }
  balls = std::move(kept);
  notes.push_back(
      fmt::format("The table has {} frames. Taking the rows of frame {}, and leaving out the others",
                  distinct.size(), wanted));
}

template <typename Sink>
void formatBalls(std::span<const Ball> balls, const Sink& write) {
  const bool coloured = std::ranges::any_of(balls, [](const Ball& ball) { return ball.colour != 0; });
  const bool charged = hasCharges(balls);
  const bool sized = balls.empty() || balls.front().radius > 0;
  std::string text = fmt::format("id,x,y,vx,vy,{}mass,spin{}{}\n", sized ? "radius," : "",
                                 charged ? ",charge" : "", coloured ? ",colour" : "");
  for (const Ball& ball : balls) {
    const auto end = std::back_inserter(text);
    fmt::format_to(end, "{},{},{},{},{},", ball.id, ball.position.x, ball.position.y, ball.velocity.x,
                   ball.velocity.y);
    if (sized) fmt::format_to(end, "{},", ball.radius);
    fmt::format_to(end, "{},{}", ball.mass, ball.spin);
    if (charged) fmt::format_to(end, ",{}", ball.charge);
    if (coloured) text += ball.colour == 0 ? ",-1" : fmt::format(",{}", ball.colour & ~opaque);
    text += '\n';
    if (text.size() > 1 << 20) write(std::exchange(text, {}));
  }
  write(text);
}

}  // namespace

BallFrame parseBallTable(std::string_view text, FrameNumber wanted, Warnings& notes) {
  std::optional<BallHeader> found = findBallHeader(text);
  if (!found)
    throw Error(
        "found no header with the columns x and y, and it is neither XYZ nor a dump or data file of LAMMPS. "
        "Start "
        "a table with a line such as: id,x,y,vx,vy,radius,mass");
  BallHeader& header = *found;
  notes.insert(notes.end(), header.notes.begin(), header.notes.end());
  NumberReader number;
  BallFrame table{.hasVelocities = header.cellOf[vx] || header.cellOf[vy], .unit = header.factors[x]};
  std::vector<Ball>& balls = table.balls;
  std::vector<double> frames;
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
    if (header.cellOf[Heading::frame]) frames.push_back(header.frameOfRow());
  }
  if (labelled)
    notes.push_back(fmt::format(
        "Line {} is a ball whose label starts with #. A comment has a space after its #", *labelled));
  if (leftOut)
    notes.push_back(fmt::format("Leaving out line {}, and any other that # makes a comment", *leftOut));
  number.requireUnambiguous(header.rows.separator());
  keepFrame(balls, frames, wanted, header.cellOf[id].has_value(), notes);
  sortByUniqueId(table);
  return table;
}

std::vector<Ball> parseBallCsv(std::string_view text) {
  Warnings ignored;
  std::vector<Ball> balls = parseBallTable(text, -1, ignored).balls;
  for (Ball& ball : balls) ball.mass = ball.mass > 0 ? ball.mass : Ball{}.mass;
  return balls;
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
