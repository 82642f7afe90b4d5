#include "io/frames/xyz_header.hpp"

#include <iomanip>
#include <sstream>

namespace balls {
namespace {

std::vector<std::string> splitAt(char separator, const std::string& text) {
  std::vector<std::string> parts;
  std::istringstream stream(text);
  for (std::string part; std::getline(stream, part, separator);) parts.push_back(part);
  return parts;
}

std::string readXyzValue(std::istream& stream) {
  std::string value;
  const int first = (stream >> std::ws).peek();
  if (first != '[' && first != '{') {
    stream >> std::quoted(value, first == '\'' ? '\'' : '"');
    return value;
  }
  int depth = 0;
  for (char letter = 0; (depth > 0 || value.empty()) && stream.get(letter); value += letter) {
    if (letter == '[' || letter == '{') ++depth;
    if (letter == ']' || letter == '}') --depth;
  }
  return value;
}

bool isXyzTrue(const std::string& flag) {
  const Names words{"f", "t", "false", "true", "0", "1", ".false.", ".true."};
  const auto found = std::ranges::find(words, lowerCase(flag));
  if (found == words.end()) throw Error("expected T or F in pbc, got '{}'", flag);
  return (found - words.begin()) % 2 == 1;
}

}  // namespace

XyzHeader::XyzHeader(std::string_view line) : line_(line) {
  std::istringstream stream{std::string(line)};
  for (std::string before; std::getline(stream, before, '=') && !stream.eof();) {
    const std::string_view words = trimmed(before);
    std::string key(words.substr(words.find_last_of(" \t,") + 1));
    std::erase(key, '"');
    values_[lowerCase(keys_.emplace_back(key))] = readXyzValue(stream);
  }
}

std::string XyzHeader::valueOf(const std::string& key) const {
  const auto found = values_.find(key);
  return found == values_.end() ? "" : found->second;
}

std::vector<std::string> XyzHeader::itemsOf(const std::string& key) const {
  std::string text = valueOf(key);
  for (const char mark : std::string_view("[]{},")) std::ranges::replace(text, mark, ' ');
  std::istringstream stream(text);
  return {std::istream_iterator<std::string>(stream), {}};
}

std::vector<double> XyzHeader::numbersOf(const std::string& key) const {
  std::vector<double> numbers;
  for (const std::string& item : itemsOf(key))
    numbers.push_back(inContext(key, [&] { return parseNumber(item, -1e9, 1e9); }));
  return numbers;
}

std::vector<std::string> XyzHeader::columns() const {
  const std::vector<std::string> parts = splitAt(':', valueOf("properties"));
  if (parts.size() % 3 != 0)
    throw Error("expected Properties=NAME:TYPE:COUNT:..., got '{}'", valueOf("properties"));
  std::vector<std::string> names;
  for (std::size_t k = 0; k < parts.size(); k += 3) {
    const std::uint64_t width = parseCount(parts[k + 2], 1000, 1);
    for (std::uint64_t part = 0; part < width; ++part)
      names.push_back(width == 1 ? parts[k] : fmt::format("{}.{}", parts[k], part));
  }
  return names;
}

std::vector<std::string> XyzHeader::groups() const {
  return splitAt(',', valueOf("groups"));
}

glm::dvec2 XyzHeader::readBox(BallFrame& frame, Warnings& warnings) const {
  const std::vector<double> cell = numbersOf("lattice"), origin = numbersOf("origin");
  const std::vector<std::string> flags = itemsOf("pbc");
  const auto isPeriodic = [&](std::size_t axis) {
    return flags.empty() || isXyzTrue(flags[std::min(axis, flags.size() - 1)]);
  };
  const Boundary boundary = boundaryOf(isPeriodic(0), isPeriodic(1));
  if (!cell.empty() && cell.size() != 9)
    throw Error("expected nine numbers in the Lattice, got {}", cell.size());
  if (origin.size() == 1 || origin.size() > 3)
    throw Error("expected three numbers in the Origin, got {}", origin.size());
  // ASE has zeros for a cell that was never set.
  if (cell.empty() || std::count(cell.begin(), cell.begin() + 6, 0.0) == 6) {
    if (!flags.empty() && boundary != Boundary::walls)
      warnings.emplace_back("Ignoring pbc, as there is no Lattice");
    return {0, 0};
  }
  for (const std::size_t across : {1, 2, 3, 5}) requireUpright(cell[across], std::max(cell[0], cell[4]));
  if (std::min(cell[0], cell[4]) < 1e-9)
    throw Error("its Lattice is {:g} by {:g}, which no world can be", cell[0], cell[4]);
  frame.size = {cell[0], cell[4]};
  frame.boundary = boundary;
  return origin.empty() ? glm::dvec2(0) : glm::dvec2(origin[0], origin[1]);
}

void XyzHeader::warnOfUnknown(Warnings& warnings) const {
  // Those from `time` on say nothing about the state.
  const Names known{"properties", "lattice", "origin", "pbc",  "groups", "rotational_energy",
                    "time",       "version", "scene",  "seed", "device"};
  std::vector<std::string> unknown = keys_;
  std::erase_if(unknown,
                [&](const std::string& key) { return std::ranges::count(known, lowerCase(key)) > 0; });
  if (isExtended()) {
    noteIgnored("header's", unknown, warnings);
  } else if (line_.find_first_of("0123456789") != std::string_view::npos) {
    noteIgnored("comment", {std::string(line_)}, warnings);  // which may give a box in words of its own
  }
}

}  // namespace balls
