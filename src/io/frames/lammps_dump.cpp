#include "io/frames/lammps_dump.hpp"

#include "io/frames/word_rows.hpp"

namespace balls {
namespace {

// The ITEM lines of one frame.
struct DumpItems {
  std::optional<WordRows> count, box, atoms;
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
    if (!isItem(rows, "atoms")) continue;
    items.atoms = rows;
    frames.push_back(std::exchange(items, {}));
  }
  return frames;
}

// Returns its lower left corner.
glm::dvec2 readDumpBox(WordRows rows, BallFrame& frame) {
  const std::vector<std::string_view> heading = rows.words();
  const auto isPeriodic = [&](std::size_t fromEnd) {
    return lowerCase(heading[heading.size() - fromEnd]) == "pp";
  };
  if (heading.size() >= 6) frame.boundary = boundaryOf(isPeriodic(3), isPeriodic(2));
  glm::dvec2 low(0), size(0);
  for (int axis = 0; axis < 2; ++axis) {
    const std::vector<std::string_view> words = rows.next() ? rows.words() : Names();
    inContext(fmt::format("line {}", rows.line()), [&] {
      if (words.size() < 2 || words.size() > 3) throw Error("expected the box's two bounds");
      if (axis == 0 && words.size() == 3 && toNumber(words[2]) != 0.0)
        throw Error("the box is tilted, but a world is a rectangle");
      low[axis] = parseNumber(words[0], -1e9, 1e9);
      size[axis] = parseNumber(words[1], low[axis] + 1e-9, low[axis] + 1e9) - low[axis];
    });
  }
  frame.size = size;
  return low;
}

std::uint16_t groupOfType(std::string_view type, std::vector<std::string>& names) {
  const std::optional<double> number = toNumber(type);
  if (!number) return groupNamed(type, names);
  const std::uint16_t index = checkedGroup(*number - 1);
  while (names.size() <= index) names.push_back(fmt::format("type {}", names.size() + 1));
  return index;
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
  if (low != glm::dvec2(0))
    warnings.push_back(fmt::format("The box's corner ({:g}, {:g}) becomes the origin", low.x, low.y));

  const Names heading = items.atoms->words();
  NamedColumns columns({heading.begin() + (heading.front().ends_with(':') ? 2 : 1), heading.end()});
  const std::array place{columns.find({"x", "xu", "xs", "xsu"}), columns.find({"y", "yu", "ys", "ysu"})};
  if (!place[0] || !place[1])
    throw Error("line {} names no x and y. Add them to the dump", items.atoms->line());
  const std::array isScaled{lowerCase(columns.nameOf(place[0])).starts_with("xs"),
                            lowerCase(columns.nameOf(place[1])).starts_with("ys")};
  const auto z = columns.find({"z", "zu", "zs", "zsu"}), vx = columns.find({"vx"}), vy = columns.find({"vy"}),
             vz = columns.find({"vz"}), radius = columns.find({"radius"}),
             diameter = columns.find({"diameter"}), mass = columns.find({"mass"}),
             spin = columns.find({"omegaz"}), type = columns.find({"typelabel", "type", "element"});
  columns.find({"ix", "iy", "iz", "omegax", "omegay"});
  columns.warnOfUnknown(warnings);
  PlaneCheck requirePlane;
  frame.balls = columns.readBalls(*items.atoms, count, [&](Ball& ball) {
    requirePlane(columns.number(z), columns.number(vz));
    for (int axis = 0; axis < 2; ++axis) {
      const double given = columns.number(place.at(axis));
      ball.position[axis] = isScaled.at(axis) ? given * (*frame.size)[axis] : given - low[axis];
    }
    ball.velocity = {columns.single(vx), columns.single(vy)};
    ball.radius = columns.positive(radius, columns.positive(diameter, 0) / 2);
    ball.mass = columns.positive(mass, 1);
    ball.spin = columns.single(spin);
    if (type) ball.group = groupOfType(columns.word(type), frame.groups);
  });
  return frame;
}

}  // namespace balls
