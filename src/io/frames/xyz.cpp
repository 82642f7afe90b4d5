#include "io/frames/xyz.hpp"

#include <iomanip>
#include <map>
#include <sstream>

#include "io/frames/word_rows.hpp"

namespace balls {
namespace {

std::string xyzText(const std::string& text) {
  std::ostringstream stream;
  stream << std::quoted(onOneLine(text));
  return stream.str();
}

std::vector<std::string> splitAt(char separator, const std::string& text) {
  std::vector<std::string> parts;
  std::istringstream stream(text);
  for (std::string part; std::getline(stream, part, separator);) parts.push_back(part);
  return parts;
}

// The key=value pairs of a frame's second line, with the keys in lower case.
std::map<std::string, std::string> xyzKeys(std::string_view line) {
  std::map<std::string, std::string> keys;
  std::istringstream stream{std::string(line)};
  for (std::string before, value; std::getline(stream, before, '=') && stream >> std::quoted(value);) {
    const std::string_view words = trimmed(before);
    keys[lowerCase(words.substr(words.find_last_of(" \t") + 1))] = value;
  }
  return keys;
}

std::vector<std::string> wordsIn(const std::string& text) {
  std::istringstream stream(text);
  return {std::istream_iterator<std::string>(stream), {}};
}

// A property of several numbers gives NAME.0, NAME.1 and so on.
std::vector<std::string> xyzColumns(const std::string& properties) {
  const std::vector<std::string> parts = splitAt(':', properties);
  if (parts.empty() || parts.size() % 3 != 0)
    throw Error("expected Properties=NAME:TYPE:COUNT:..., got '{}'", properties);
  std::vector<std::string> names;
  for (std::size_t k = 0; k < parts.size(); k += 3) {
    const std::uint64_t width = parseCount(parts[k + 2], 1000, 1);
    for (std::uint64_t part = 0; part < width; ++part)
      names.push_back(width == 1 ? parts[k] : fmt::format("{}.{}", parts[k], part));
  }
  return names;
}

void readXyzBox(std::map<std::string, std::string>& keys, BallFrame& frame) {
  const std::vector<std::string> cell = wordsIn(keys["lattice"]);
  if (cell.empty()) return;
  if (cell.size() != 9 || toNumber(cell[1]) != 0.0 || toNumber(cell[3]) != 0.0)
    throw Error("expected the nine numbers of a Lattice that is not tilted, since a world is a rectangle");
  frame.size = {parseNumber(cell[0], 1e-9, 1e9), parseNumber(cell[4], 1e-9, 1e9)};
  const std::vector<std::string> flags = wordsIn(lowerCase(keys["pbc"]));
  frame.boundary = flags.size() < 2 ? Boundary::periodic : boundaryOf(flags[0][0] == 't', flags[1][0] == 't');
}

// The first line of each.
std::vector<WordRows> framesOfXyz(std::string_view text) {
  std::vector<WordRows> frames;
  for (WordRows rows(text); rows.next();) {
    if (frames.empty() && !toNumber(rows.text())) continue;  // a title
    frames.push_back(rows);
    std::uint64_t left = 1 + inContext(fmt::format("line {}, where a frame should start", rows.line()),
                                       [&] { return parseCount(rows.text(), maxBalls); });
    while (left > 0 && rows.next()) --left;
  }
  return frames;
}

}  // namespace

// ASE takes its velocities from `momenta` and `masses`, and OVITO from `velo` and `mass`.
void writeXyzFrame(GrowingFile& file, const BallFrame& frame, const Provenance& provenance) {
  const auto periodic = [&](int axis) {
    return Settings{.boundary = frame.boundary}.isPeriodic(axis) ? 'T' : 'F';
  };
  std::vector<std::string> groups = frame.groups;
  for (std::string& name : groups) std::ranges::replace(name, ',', ' ');
  double spinning = 0;
  for (const Ball& ball : frame.balls)
    spinning += ball.mass * std::pow(double{ball.radius} * ball.spin, 2) / 4;
  std::string text = fmt::format(
      "{}\nLattice=\"{} 0 0 0 {} 0 0 0 {}\" "
      "Properties=species:S:1:pos:R:3:velo:R:3:radius:R:1:mass:R:1:id:I:1:momenta:R:3:masses:R:1:spin:R:1:"
      "group:I:1:image:I:3 "
      "Time={:#.12g} pbc=\"{} {} F\" rotational_energy={:#.9g} groups={} version={} scene={} seed={} "
      "device={}\n",
      frame.balls.size(), frame.size->x, frame.size->y,
      frame.balls.empty() ? 1 : 2 * frame.balls.front().radius, frame.time, periodic(0), periodic(1),
      spinning, xyzText(fmt::format("{}", fmt::join(groups, ","))), programVersion, xyzText(provenance.scene),
      provenance.seed, xyzText(provenance.device));
  for (auto image = frame.images.begin(); const Ball& ball : frame.balls) {
    const glm::dvec2 momentum = glm::dvec2(ball.velocity) * double{ball.mass};
    fmt::format_to(std::back_inserter(text), "X {} {} 0 {} {} 0 {} {} {} {:.9g} {:.9g} 0 {} {} {} {} {} 0\n",
                   ball.position.x, ball.position.y, ball.velocity.x, ball.velocity.y, ball.radius, ball.mass,
                   ball.id, momentum.x, momentum.y, ball.mass, ball.spin, ball.group, image->x, image->y);
    ++image;
    if (text.size() > 1 << 20) file.append(std::exchange(text, {}));
  }
  file.append(text);
  file.endRecord();
}

bool isExtendedXyz(std::string_view text) {
  bool followsCount = false;
  for (WordRows rows(text); rows.next() && rows.line() < 100;
       followsCount = toNumber(rows.text()).has_value()) {
    if (followsCount && xyzKeys(rows.text()).contains("properties")) return true;
  }
  return false;
}

BallFrame parseXyz(std::string_view text, FrameNumber number, Warnings& warnings) {
  const std::vector<WordRows> frames = framesOfXyz(text);
  WordRows rows = frames[frameIndex(number, frames.size())];
  const std::uint64_t count = parseCount(rows.text(), maxBalls);
  rows.next();
  std::map<std::string, std::string> keys = xyzKeys(rows.text());
  BallFrame frame{.groups = splitAt(',', keys["groups"])};
  NamedColumns columns(inContext(fmt::format("line {}", rows.line()), [&] {
    readXyzBox(keys, frame);
    return xyzColumns(keys["properties"]);
  }));
  const auto x = columns.find({"pos.0"}), y = columns.find({"pos.1"}), z = columns.find({"pos.2"});
  if (!x || !y) throw Error("line {}: the Properties have no pos", rows.line());
  // ASE keeps the momenta up to date, and passes the rest through.
  const auto px = columns.find({"momenta.0"}), py = columns.find({"momenta.1"}),
             vx = columns.find({"velo.0", "vel.0", "velocities.0"}),
             vy = columns.find({"velo.1", "vel.1", "velocities.1"}),
             vz = columns.find({"momenta.2", "velo.2", "vel.2", "velocities.2"}),
             mass = columns.find({"masses", "mass"}), radius = columns.find({"radius"}),
             spin = columns.find({"spin"}), group = columns.find({"group"}),
             species = columns.find({"species"});
  if (px && !mass)
    throw Error("line {}: the Properties have momenta, but no masses. Set those before writing it",
                rows.line());
  columns.find({"image.0", "image.1", "image.2"});
  columns.warnOfUnknown(warnings);
  PlaneCheck requirePlane;
  frame.balls = columns.readBalls(rows, count, [&](Ball& ball) {
    requirePlane(columns.number(z), columns.number(vz));
    ball.position = {columns.number(x), columns.number(y)};
    ball.radius = columns.positive(radius, 0);
    ball.mass = columns.positive(mass, 1);
    ball.velocity = px ? glm::dvec2(columns.number(px), columns.number(py)) / double{ball.mass}
                       : glm::dvec2(columns.number(vx), columns.number(vy));
    ball.spin = columns.single(spin);
    if (group) ball.group = checkedGroup(columns.number(group));
    if (!group && species) ball.group = groupNamed(columns.word(species), frame.groups);
    while (group && frame.groups.size() <= ball.group)
      frame.groups.push_back(fmt::format("group {}", frame.groups.size()));
  });
  if (frame.groups == std::vector<std::string>{"X"}) frame.groups.clear();  // the species that stands for any
  return frame;
}

}  // namespace balls
