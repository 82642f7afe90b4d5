#include "io/frames/lammps/data.hpp"

#include <set>

#include "io/frames/ball_rows.hpp"
#include "io/frames/lammps/styles.hpp"

namespace balls {
namespace {

// Returns its lower left corner.
glm::dvec2 readDataBox(const DataSections& file, BallFrame& frame) {
  glm::dvec2 low(0), size(0);
  for (int axis = 0; axis < 2; ++axis) {
    const std::string keyword = fmt::format("{0}lo {0}hi", "xy"[axis]);
    const std::vector<double> bounds = file.numbers(keyword);
    if (bounds.size() != 2 || !(bounds[1] - bounds[0] >= 1e-9))
      throw Error("expected the box's two bounds in the header, as in `0 10 {}`", keyword);
    low[axis] = bounds[0];
    size[axis] = bounds[1] - bounds[0];
  }
  if (const std::vector<double> tilts = file.numbers("xy xz yz"); !tilts.empty())
    requireUpright(tilts[0], size.x);
  const std::string edges = file.titleValue("boundary");
  frame.boundary = edges.size() < 3 ? Boundary::periodic : boundaryOf(edges[0] == 'p', edges[2] == 'p');
  frame.size = size;
  return low;
}

// Calls `read` with the group and the second word of each row that starts with a type.
template <typename Read>
void readByType(const DataSection* section, std::vector<std::string> groups, const Read& read) {
  if (section == nullptr) return;
  const std::size_t types = groups.size();
  WordRows rows = section->title;
  for (std::uint64_t left = section->rows; left > 0 && rows.next(); --left) {
    inContext(rows.place(), [&] {
      const Names words = rows.words();
      const std::uint16_t group = groupOfType(words.front(), groups);
      if (group >= types || words.size() < 2)
        throw Error("expected one of the {} atom types, and its value", types);
      read(group, words[1], rows.comment());
    });
  }
}

// Our own files name a type in a comment of the header, and many others in one after its mass.
void nameTypes(const DataSections& file, const std::vector<std::string>& remarks,
               std::vector<std::string>& groups) {
  const std::set<std::string> distinct(remarks.begin(), remarks.end());
  if (distinct.size() == groups.size() && !distinct.contains("")) groups = remarks;
  for (std::size_t index = 0; index < groups.size(); ++index) {
    const std::string start = fmt::format("type {}: ", index + 1);
    for (const std::string_view comment : file.comments()) {
      if (comment.starts_with(start)) groups[index] = comment.substr(start.size());
    }
  }
}

}  // namespace

bool isLammpsData(std::string_view text) {
  std::set<std::string> keywords;
  int left = 100;
  for (WordRows rows(text, true); left > 0 && rows.next(); --left) keywords.insert(dataKeyword(rows));
  return keywords.contains("atoms") && (keywords.contains("atom types") || keywords.contains("xlo xhi"));
}

BallFrame parseLammpsData(std::string_view text, Warnings& warnings) {
  DataSections file(text);
  BallFrame frame{.hasVelocities = false};
  const glm::dvec2 corner = readDataBox(file, frame);
  noteUnits(file.titleValue("units"), warnings);

  const std::uint64_t types = file.count("atom types", 1000);
  if (types == 0) throw Error("expected the number of types in the header, as in `1 atom types`");
  groupOfType(std::to_string(types), frame.groups);
  const DataSection* labels = file.find("Atom Type Labels", types);
  readByType(labels, frame.groups, [&](std::uint16_t group, std::string_view label, std::string_view) {
    frame.groups[group] = label;
  });
  std::vector<float> masses(types);
  std::vector<std::string> remarks(types);
  readByType(file.find("Masses", types), frame.groups,
             [&](std::uint16_t group, std::string_view mass, std::string_view remark) {
               masses[group] = static_cast<float>(parseNumber(mass, 1e-37, 1e37));
               if (labels == nullptr) remarks[group] = remark;
             });

  readDataAtoms(file, corner, frame, warnings);
  const bool isOffset =
      file.titleValue("id_offset") == "1" && !frame.balls.empty() && frame.balls.front().id > 0;
  for (Ball& ball : frame.balls) {
    if (ball.mass == 0) ball.mass = masses[ball.group];
    if (isOffset) --ball.id;
  }
  nameTypes(file, remarks, frame.groups);
  file.warnOfUnknown(warnings);
  return frame;
}

}  // namespace balls
