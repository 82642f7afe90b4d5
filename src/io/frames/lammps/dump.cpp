#include "io/frames/lammps/dump.hpp"

#include "io/frames/ball_rows.hpp"

namespace balls {
namespace {

// The ITEM lines of one frame.
struct DumpItems {
  std::optional<WordRows> count, box, atoms;
};

// A frame runs from its first item to the end of the next frame's first.
struct DumpPlace {
  LongText::Mark start;
  std::uint64_t end = 0;
};

struct DumpIndex {
  std::vector<DumpPlace> frames;
  std::string units;  // which only the first frame gives
};

bool isItem(const WordRows& rows, std::string_view name) {
  const std::string_view text = rows.text();
  return text.size() > 5 && text[4] == ':' && lowerCase(text.substr(0, 5)) == "item:" &&
         lowerCase(trimmed(text.substr(5))).starts_with(name);
}

// It goes no further than the frame that is wanted.
DumpIndex indexOfDump(LongText& text, FrameNumber wanted) {
  DumpIndex index;
  std::vector<DumpPlace>& frames = index.frames;
  std::optional<LongText::Mark> start;  // of a frame whose atoms are still to come
  for (bool followsUnits = false; text.next();) {
    const WordRows& row = text.row();
    if (std::exchange(followsUnits, frames.empty() && isItem(row, "units"))) index.units = row.text();
    if (!isItem(row, "")) continue;
    if (!start) {
      start = text.mark();
      if (!frames.empty()) frames.back().end = start->offset + row.text().size();
      if (wanted >= 0 && std::ssize(frames) > wanted) break;
    }
    if (isItem(row, "atoms")) frames.push_back({*std::exchange(start, {}), text.size()});
  }
  return index;
}

DumpItems itemsOfFrame(WordRows rows) {
  DumpItems items;
  while (!items.atoms && rows.next()) {
    if (isItem(rows, "number of atoms")) items.count = rows;
    if (isItem(rows, "box bounds")) items.box = rows;
    if (isItem(rows, "atoms")) items.atoms = rows;
  }
  if (!items.atoms) throw Error("it has changed while it was being read");
  return items;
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

BallFrame parseLammpsDump(LongText& text, FrameNumber number, Warnings& warnings) {
  const auto [frames, units] = indexOfDump(text, number);
  if (frames.empty()) throw Error("this LAMMPS dump has no ITEM: ATOMS. Use `dump custom` or `dump atom`");
  const auto [start, end] = frames[frameIndex(number, frames.size())];
  const std::string own = text.between(start.offset, end);
  DumpItems items = itemsOfFrame(WordRows(own, false, start.linesBefore));
  if (!items.count || !items.box)
    throw Error("line {} has no ITEM: {} before it", items.atoms->line(),
                items.box ? "NUMBER OF ATOMS" : "BOX BOUNDS");
  items.count->next();
  const std::uint64_t count =
      inContext("the number of atoms", [&] { return parseCount(items.count->text(), maxBalls); });
  BallFrame frame;
  const glm::dvec2 low = readDumpBox(*items.box, frame);
  if (!units.empty()) noteUnits(units, warnings);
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
