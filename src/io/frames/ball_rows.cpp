#include "io/frames/ball_rows.hpp"

namespace balls {
namespace {

using Column = NamedColumns::Column;

std::uint16_t groupNamed(std::string_view name, std::vector<std::string>& names) {
  const std::uint16_t index =
      checkedGroup(static_cast<double>(std::ranges::find(names, name) - names.begin()));
  if (index == names.size()) names.emplace_back(name);
  return index;
}

// A coordinate may be a fraction of the box, and may be unwrapped. If not, its image may stand beside it.
class AxisColumns {
 public:
  /// With no box, `side` is 0.
  AxisColumns(NamedColumns& columns, int axis, double corner, double side)
      : columns_(&columns), corner_(corner), side_(side) {
    const std::string letter(1, "xyz"[axis]);
    place_ = columns.find({fmt::format("pos.{}", axis), letter, letter + "u", letter + "s", letter + "su"});
    unwrapped_ = columns.find({letter + "u", letter + "su"});
    image_ = columns.find({fmt::format("image.{}", axis), "i" + letter});
    for (const Column column : {place_, unwrapped_}) {
      if (column && lowerCase(columns.nameOf(column)).starts_with(letter + "s")) scaled_.push_back(column);
    }
  }

  [[nodiscard]] bool hasPlace() const { return place_ && (side_ > 0 || scaled_.empty()); }
  [[nodiscard]] bool countsImages() const { return side_ > 0 && (image_ || unwrapped_); }
  [[nodiscard]] double given() const { return columns_->number(place_); }
  [[nodiscard]] double place() const { return metres(place_); }
  [[nodiscard]] int image() const {
    constexpr double maximum = 1e8;
    if (!unwrapped_) return static_cast<int>(columns_->whole(image_, -maximum, maximum));
    if (unwrapped_ == place_) return 0;
    return static_cast<int>(
        std::clamp(std::round((metres(unwrapped_) - place()) / side_), -maximum, maximum));
  }

 private:
  [[nodiscard]] double metres(Column column) const {
    const double value = columns_->number(column);
    return std::ranges::count(scaled_, column) > 0 ? value * side_ : value - corner_;
  }

  const NamedColumns* columns_;
  double corner_, side_;
  Column place_, unwrapped_, image_;
  std::vector<Column> scaled_;
};

std::array<Column, 3> velocityColumns(NamedColumns& columns) {
  std::array<Column, 3> found;
  for (int axis = 0; axis < 3; ++axis) {
    const auto part = [&](std::string_view name) { return fmt::format("{}.{}", name, axis); };
    found.at(axis) = columns.find(
        {part("velo"), part("vel"), part("velocities"), part("velocity"), fmt::format("v{}", "xyz"[axis])});
  }
  return found;
}

}  // namespace

void readBallRows(std::vector<std::string> names, WordRows& rows, std::uint64_t count, glm::dvec2 corner,
                  BallFrame& frame, Warnings& warnings) {
  NamedColumns columns(std::move(names));
  const glm::dvec2 size = frame.size.value_or(glm::dvec2(0));
  const AxisColumns x(columns, 0, corner.x, size.x), y(columns, 1, corner.y, size.y), z(columns, 2, 0, 0);
  if (!x.hasPlace() || !y.hasPlace())
    throw Error("line {} names no x and y, and no pos. Add them to the columns", rows.line());
  const Column radius = columns.find({"radius", "radii"}), diameter = columns.find({"diameter"}),
               mass = columns.find({"masses", "mass"}), density = columns.find({"volume-density"}),
               spin = columns.find({"spin", "omegaz"}), group = columns.find({"group"}),
               species = columns.find({"species"});
  // ASE sets the first by hand, and has the others from a calculation.
  const Column setCharge = columns.find({"initial_charges"}),
               foundCharge = columns.find({"charge", "charges", "q"});
  Column type;
  for (const std::string_view name : {"typelabel", "type", "element"}) {
    if (!type && !species && !group) type = columns.find({name});
  }
  columns.find({"omegax", "omegay"});
  // ASE keeps the momenta up to date, and passes velocities through.
  std::array motion = velocityColumns(columns);
  const std::array momenta{columns.find({"momenta.0"}), columns.find({"momenta.1"}),
                           columns.find({"momenta.2"})};
  const bool takesMomenta = momenta[0] && (mass || !motion[0]);
  if (takesMomenta) motion = momenta;
  frame.hasVelocities = motion[0] || motion[1];
  frame.holdsMomenta = takesMomenta && !mass;
  if (corner != glm::dvec2(0))
    warnings.push_back(fmt::format("The box's corner ({:g}, {:g}) becomes the origin", corner.x, corner.y));
  columns.warnOfUnknown(warnings);

  PlaneCheck requirePlane;
  std::vector<float> foundCharges;  // if it has both
  frame.balls = columns.readBalls(rows, count, [&](Ball& ball) {
    requirePlane(z.given(), columns.number(motion[2]));
    ball.position = {x.place(), y.place()};
    if (x.countsImages() || y.countsImages()) frame.images.emplace_back(x.image(), y.image());
    // To LAMMPS a sphere of no size is a point, whose density is its mass.
    ball.radius =
        static_cast<float>(radius ? columns.positive(radius, true) : columns.positive(diameter, true) / 2);
    ball.mass = static_cast<float>(mass ? columns.positive(mass)
                                        : columns.positive(density) *
                                              (ball.radius > 0 ? sphereVolume(ball.radius) : 1));
    ball.velocity = glm::dvec2(columns.number(motion[0]), columns.number(motion[1])) /
                    (takesMomenta && mass ? double{ball.mass} : 1);
    ball.spin = columns.single(spin);
    ball.charge = columns.single(setCharge ? setCharge : foundCharge);
    if (setCharge && foundCharge) foundCharges.push_back(columns.single(foundCharge));
    if (type) ball.group = groupOfType(columns.word(type), frame.groups);
    if (species && !group) ball.group = groupNamed(columns.word(species), frame.groups);
    if (group) ball.group = checkedGroup(columns.number(group));
    while (group && frame.groups.size() <= ball.group)
      frame.groups.push_back(fmt::format("group {}", frame.groups.size()));
  });
  if (!hasCharges(frame.balls)) {
    for (std::size_t k = 0; k < foundCharges.size(); ++k) frame.balls[k].charge = foundCharges[k];
  } else if (!foundCharges.empty() && !std::ranges::equal(foundCharges, frame.balls, {}, {}, &Ball::charge)) {
    noteIgnored("column", {columns.nameOf(foundCharge)}, warnings);
  }
  sortByUniqueId(frame);
}

std::uint16_t groupOfType(std::string_view type, std::vector<std::string>& names) {
  const std::optional<double> number = toNumber(type);
  if (!number) return groupNamed(type, names);
  const std::uint16_t index = checkedGroup(*number - 1);
  while (names.size() <= index) names.push_back(fmt::format("type {}", names.size() + 1));
  return index;
}

void noteUnits(std::string_view units, Warnings& warnings) {
  if (!units.empty() && lowerCase(units) != "si")
    warnings.push_back(fmt::format("The file's units are '{}'. Its numbers are kept, as m, kg and s", units));
}

}  // namespace balls
