#include "io/tables/heading.hpp"

#include <algorithm>

#include "io/tables/units.hpp"
#include "model/field.hpp"

namespace balls {
namespace {

// Tracker writes v_{x}.
std::string plainName(std::string_view cell) {
  std::string name = lowerCase(cell);
  std::erase_if(name,
                [](char letter) { return std::string_view(" _#{}").find(letter) != std::string_view::npos; });
  if (name == "m") return "mass";
  return name == "color" ? "colour" : name;
}

std::optional<Heading::Column> columnNamed(std::string_view name) {
  for (std::size_t index = 0; index < Heading::columnCount; ++index) {
    if (Heading::names.at(index) == name) return static_cast<Heading::Column>(index);
  }
  return {};
}

// A part of a vector is a word for the vector, with the axis before or after it.
std::optional<Heading::Column> columnMeant(std::string name) {
  std::erase_if(name, [](char letter) { return letter == '.' || letter == '-' || letter == ':'; });
  if (name == "r") return Heading::radius;
  if (name == "q" || name == "charges") return Heading::charge;
  const Names places{"position", "pos",      "coordinate", "coord", "centre",
                     "center",   "centroid", "location",   "loc"},
      velocities{"velocity", "velo", "vel"};
  for (const char axis : {'x', 'y'}) {
    if (!name.starts_with(axis) && !name.ends_with(axis)) continue;
    for (const std::string& word : {name.starts_with(axis) ? name.substr(1) : "",
                                    name.ends_with(axis) ? name.substr(0, name.size() - 1) : ""}) {
      if (std::ranges::count(places, word) > 0) return axis == 'x' ? Heading::x : Heading::y;
      if (std::ranges::count(velocities, word) > 0) return axis == 'x' ? Heading::vx : Heading::vy;
    }
  }
  return columnNamed(name);
}

}  // namespace

Heading::Heading(std::string_view cell) : unit(bracketed(cell)) {
  const std::string_view words = cell.substr(0, cell.find_first_of("(["));
  column = columnNamed(plainName(words));
  isAlias = !column;
  if (!column) column = columnMeant(plainName(words));
  constexpr std::size_t longestName = 32;
  for (std::size_t end = words.find_first_of("_/ "); !column && end < longestName;
       end = words.find_first_of("_/ ", end + 1)) {
    const std::optional<Column> meant = columnMeant(plainName(words.substr(0, end)));
    const std::string last = lowerCase(trimmed(words.substr(end + 1)));
    if (!meant || !(unitFactor(last, units.at(*meant)) || last == "px" || last.starts_with("pixel")))
      continue;
    column = meant;
    unit = last;
  }
}

std::vector<std::string> headingsOf(const CsvRows& rows) {
  if (rows.separator() != ' ') return rows.cells();
  std::vector<std::string> headings;
  bool isWithinUnit = false;
  for (const std::string& cell : rows.cells()) {
    const bool followsName = !headings.empty() && bracketed(headings.back()).empty();
    if (isWithinUnit || (followsName && cell.find_first_of("([") == 0)) {
      headings.back() += " " + cell;
      isWithinUnit = cell.find_first_of(")]") == std::string::npos;
    } else if (!cell.empty() && (cell != "#" || !headings.empty())) {
      headings.push_back(cell);
    }
  }
  return headings;
}

std::string_view bracketed(std::string_view cell) {
  const std::size_t open = cell.find_first_of("([");
  return open == std::string_view::npos
             ? ""
             : trimmed(cell.substr(open + 1, cell.find_first_of(")]", open) - open - 1));
}

}  // namespace balls
