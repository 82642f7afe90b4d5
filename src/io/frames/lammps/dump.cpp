#include "io/frames/lammps/dump.hpp"

#include "io/frames/ball_rows.hpp"

namespace balls {
namespace {

// The ITEM lines of one frame.
struct DumpItems {
  std::optional<WordRows> count, box, atoms, units;
};

bool isItem(const WordRows& rows, std::string_view name) {
  const std::string_view text = rows.text();
  return text.size() > 5 && text[4] == ':' && lowerCase(text.substr(0, 5)) == "item:" &&
         lowerCase(trimmed(text.substr(5))).starts_with(name);
}

std::vector<DumpItems> framesOfDump(std::string_view text) {
  std::vector<DumpItems> frames;
  DumpItems items;
  for (WordRows rows(text); rows.next();) {
    if (!isItem(rows, "")) continue;
    if (isItem(rows, "number of atoms")) items.count = rows;
    if (isItem(rows, "box bounds")) items.box = rows;
    if (isItem(rows, "units")) items.units = rows;
    if (!isItem(rows, "atoms")) continue;
    items.atoms = rows;
    frames.push_back(std::exchange(items, {}));
  }
  return frames;
}

// Returns its lower left corner.
glm::dvec2 readDumpBox(WordRows rows, BallFrame& frame) {
  const Names heading = rows.words();
  const auto isPeriodic = [&](std::size_t fromEnd) {
    return lowerCase(heading[heading.size() - fromEnd]) == "pp";
  };
  if (heading.size() >= 6) frame.boundary = boundaryOf(isPeriodic(3), isPeriodic(2));
  glm::dvec2 low(0), size(0);
  for (int axis = 0; axis < 2; ++axis) {
    const Names words = rows.next() ? rows.words() : Names();
    inContext(rows.place(), [&] {
      if (words.size() < 2 || words.size() > 3) throw Error("expected the box's two bounds");
      low[axis] = parseNumber(words[0], -1e9, 1e9);
      size[axis] = parseNumber(words[1], low[axis] + 1e-9, low[axis] + 1e9) - low[axis];
      if (axis == 0 && words.size() == 3) requireUpright(parseNumber(words[2], -1e9, 1e9), size.x);
    });
  }
  frame.size = size;
  return low;
}

}  // namespace

bool isLammpsDump(std::string_view text) {
  for (WordRows rows(text); rows.next() && rows.line() < 100;) {
    if (isItem(rows, "")) return true;
  }
  return false;
}

BallFrame parseLammpsDump(std::string_view text, FrameNumber number, Warnings& warnings) {
  const std::vector<DumpItems> frames = framesOfDump(text);
  if (frames.empty()) throw Error("this LAMMPS dump has no ITEM: ATOMS. Use `dump custom` or `dump atom`");
  DumpItems items = frames[frameIndex(number, frames.size())];
  if (!items.count || !items.box)
    throw Error("line {} has no ITEM: {} before it", items.atoms->line(),
                items.box ? "NUMBER OF ATOMS" : "BOX BOUNDS");
  items.count->next();
  const std::uint64_t count =
      inContext("the number of atoms", [&] { return parseCount(items.count->text(), maxBalls); });
  BallFrame frame;
  const glm::dvec2 low = readDumpBox(*items.box, frame);
  if (std::optional<WordRows> units = frames.front().units; units && units->next())
    noteUnits(units->text(), warnings);
  WordRows& rows = *items.atoms;
  const Names heading = rows.words();
  readBallRows({heading.begin() + (heading.front().ends_with(':') ? 2 : 1), heading.end()}, rows, count, low,
               frame, warnings);
  if (rows.next() && !isItem(rows, ""))
    warnings.push_back(fmt::format("Leaving out the frame's rows from line {} on, since it has {} atoms",
                                   rows.line(), count));
  return frame;
}

}  // namespace balls
