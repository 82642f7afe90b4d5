#include "io/frames/xyz.hpp"

#include <fmt/compile.h>

#include <iomanip>
#include <sstream>

#include "io/frames/ball_rows.hpp"
#include "io/frames/xyz_header.hpp"

namespace balls {
namespace {

std::string xyzText(const std::string& text) {
  std::ostringstream stream;
  stream << std::quoted(onOneLine(text));
  return stream.str();
}

// Whether the row after a frame's count is its comment, or else that was a blank line.
bool isXyzComment(const WordRows& row, std::size_t lineOfCount) {
  return row.line() == lineOfCount + 1 || row.text().find('=') != std::string_view::npos;
}

// Moves on from a frame's count to its comment, and returns that. It may be a blank line.
std::string_view passXyzComment(WordRows& rows) {
  WordRows ahead = rows;
  if (!ahead.next() || !isXyzComment(ahead, rows.line())) return "";
  rows = ahead;
  return rows.text();
}

// Whether `accepts` the comment, and the rows from there, after any of the first lines that could be a count.
template <typename Accepts>
bool hasXyzStart(std::string_view text, const Accepts& accepts) {
  for (WordRows rows(text); rows.next() && rows.line() < 100;) {
    if (!toNumber(rows.text())) continue;
    WordRows ahead = rows;
    if (const std::string_view comment = passXyzComment(ahead); accepts(comment, ahead)) return true;
  }
  return false;
}

// The first line of each, up to the one after the frame that is wanted.
std::vector<LongText::Mark> framesOfXyz(LongText& text, FrameNumber wanted) {
  std::vector<LongText::Mark> frames;
  std::uint64_t left = 0;
  std::optional<std::size_t> lineOfCount;  // if that was the last row
  while (text.next()) {
    const WordRows& row = text.row();
    if (const auto line = std::exchange(lineOfCount, {}); line && isXyzComment(row, *line)) continue;
    if (left > 0) {
      --left;
      continue;
    }
    if (frames.empty() && !toNumber(row.text())) continue;  // a title
    frames.push_back(text.mark());
    left = inContext(row.place() + ", where a frame should start",
                     [&] { return parseCount(row.text(), maxBalls); });
    lineOfCount = row.line();
    if (wanted >= 0 && std::ssize(frames) - 1 > wanted) break;
  }
  return frames;
}

// By custom a name, x, y and z. Codes in two dimensions leave out z, and some others the name.
std::vector<std::string> plainXyzColumns(WordRows rows, std::uint64_t count) {
  WordRows first = rows;
  const std::size_t width = count > 0 && first.next() ? std::max<std::size_t>(first.words().size(), 3) : 4;
  bool isNameless = width == 3;
  for (std::uint64_t left = count; isNameless && left > 0 && rows.next(); --left) {
    const Names words = rows.words();
    isNameless = toNumber(words.front()) && toNumber(words.back()) == 0.0;
  }
  if (isNameless) return {"x", "y", "z"};
  std::vector<std::string> names{"species", "x", "y", "z"};
  while (names.size() < width) names.push_back(std::to_string(names.size() + 1));
  names.resize(width);
  return names;
}

// Species that are numbers go in the order of those, and not of the rows.
void orderNumberedSpecies(BallFrame& frame) {
  std::vector<std::string> names = frame.groups;
  if (!std::ranges::all_of(names, [](const std::string& name) { return toNumber(name) >= 0.0; })) return;
  std::ranges::stable_sort(names, {}, [](const std::string& name) { return *toNumber(name); });
  std::vector<std::uint16_t> places;
  for (const std::string& name : frame.groups) {
    if (*toNumber(name) != std::floor(*toNumber(name)))
      throw Error("expected a name at the start of each row, got '{}'. Name the columns with Properties=",
                  name);
    places.push_back(static_cast<std::uint16_t>(std::ranges::find(names, name) - names.begin()));
  }
  for (Ball& ball : frame.balls) ball.group = places[ball.group];
  frame.groups = names;
}

// To ASE a cell that is not periodic is no container.
void dropUnheededCell(BallFrame& frame, Warnings& warnings) {
  if (!frame.size || frame.boundary != Boundary::walls) return;
  const glm::dvec2 middle = *frame.size / 2.0, reach = middle + 1e-6 * glm::length(*frame.size);
  const auto isOutside = [&](const Ball& ball) {
    return std::abs(ball.position.x - middle.x) > reach.x || std::abs(ball.position.y - middle.y) > reach.y;
  };
  if (std::ranges::none_of(frame.balls, isOutside)) return;
  warnings.emplace_back("Ignoring the Lattice, which is not periodic and does not hold all the balls");
  frame.size.reset();
}

}  // namespace

// ASE takes its velocities from `momenta` and `masses`, and OVITO from `velo` and `mass`. ASE fails on a
// file that has both its own `initial_charges` and OVITO's `charge`.
void writeXyzFrame(GrowingFile& file, const BallFrame& frame, const Provenance& provenance) {
  std::vector<std::string> groups = frame.groups;
  for (std::string& name : groups) std::ranges::replace(name, ',', ' ');
  double spinning = 0;
  for (const Ball& ball : frame.balls)
    spinning += ball.mass * std::pow(double{ball.radius} * ball.spin, 2) / 4;
  const bool charged = hasCharges(frame.balls);
  fmt::memory_buffer text;
  fmt::format_to(
      fmt::appender(text),
      "{}\nLattice=\"{} 0 0 0 {} 0 0 0 {}\" "
      "Properties=species:S:1:pos:R:3:velo:R:3:radius:R:1:mass:R:1:id:I:1:momenta:R:3:masses:R:1:spin:R:1:"
      "group:I:1:image:I:3{} "
      "Time={:#.12g} pbc=\"{} {} F\" rotational_energy={:#.9g} groups={} version={} scene={} seed={} "
      "device={}\n",
      frame.balls.size(), frame.size->x, frame.size->y,
      frame.balls.empty() ? 1 : 2 * frame.balls.front().radius, charged ? ":initial_charges:R:1" : "",
      frame.time, frame.isPeriodic(0) ? 'T' : 'F', frame.isPeriodic(1) ? 'T' : 'F', spinning,
      xyzText(fmt::to_string(fmt::join(groups, ","))), programVersion, xyzText(provenance.scene),
      provenance.seed, xyzText(provenance.device));
  for (auto image = frame.images.begin(); const Ball& ball : frame.balls) {
    const glm::dvec2 momentum = glm::dvec2(ball.velocity) * double{ball.mass};
    fmt::format_to(fmt::appender(text),
                   FMT_COMPILE("X {} {} 0 {} {} 0 {} {} {} {:.9g} {:.9g} 0 {} {} {} {} {} 0"),
                   ball.position.x, ball.position.y, ball.velocity.x, ball.velocity.y, ball.radius, ball.mass,
                   ball.id, momentum.x, momentum.y, ball.mass, ball.spin, ball.group, image->x, image->y);
    if (charged) fmt::format_to(fmt::appender(text), FMT_COMPILE(" {}"), ball.charge);
    text.push_back('\n');
    ++image;
    if (text.size() < 1 << 20) continue;
    file.append({text.data(), text.size()});
    text.clear();
  }
  file.append({text.data(), text.size()});
  file.endRecord();
}

bool isExtendedXyz(std::string_view text) {
  return hasXyzStart(
      text, [](std::string_view comment, const WordRows&) { return XyzHeader(comment).isExtended(); });
}

bool couldBeXyz(std::string_view text) {
  return hasXyzStart(text,
                     [](std::string_view, WordRows rows) { return rows.next() && rows.words().size() >= 3; });
}

BallFrame parseXyz(LongText& text, FrameNumber number, Warnings& warnings) {
  const std::vector<LongText::Mark> frames = framesOfXyz(text, number);
  const std::size_t index = frameIndex(number, frames.size());
  const std::string own =
      text.between(frames[index].offset, index + 1 < frames.size() ? frames[index + 1].offset : text.size());
  WordRows rows(own, false, frames[index].linesBefore);
  rows.next();
  const std::uint64_t count = parseCount(rows.text(), maxBalls);
  const XyzHeader header(passXyzComment(rows));
  BallFrame frame{.groups = header.groups()};
  glm::dvec2 corner(0);
  std::vector<std::string> names = inContext(rows.place(), [&] {
    corner = header.readBox(frame, warnings);
    return header.columns();
  });
  header.warnOfUnknown(warnings);
  if (names.empty()) names = plainXyzColumns(rows, count);
  readBallRows(std::move(names), rows, count, corner, frame, warnings);
  if (frame.groups == std::vector<std::string>{"X"}) frame.groups.clear();  // the species that stands for any
  if (!frame.groups.empty() && header.groups().empty()) orderNumberedSpecies(frame);
  dropUnheededCell(frame, warnings);
  frame.isFree = !frame.size;
  return frame;
}

}  // namespace balls
