// The balls as columns of numbers.
#include "engine/colliders/components.hpp"
#include "engine/limits.hpp"
#include "engine/measure/contact_list.hpp"
#include "engine/storage/ball_store.hpp"
#include "engine/storage/columns.hpp"
#include "library/parts.hpp"
#include "run/scene_request.hpp"
#include "session/edits/ball_edits.hpp"

namespace balls {
namespace {

using Property = World::Property;

std::size_t widthOf(Property property) {
  return property == Property::position || property == Property::velocity || property == Property::image ? 2
                                                                                                         : 1;
}

void requireLength(Property property, std::size_t numbers, std::size_t balls) {
  constexpr std::array names{"positions", "velocities", "radii",  "masses", "spins",
                             "groups",    "ids",        "images", "charges"};
  if (numbers != balls * widthOf(property))
    throw Error("expected {} numbers for the {} of {} balls, got {}", balls * widthOf(property),
                names.at(static_cast<std::size_t>(property)), balls, numbers);
}

// A group is left as its index.
void assignColumn(std::span<Ball> balls, Property property, std::span<const double> values) {
  if (property == Property::id || property == Property::image)
    throw Error("ids and images cannot be written");
  requireLength(property, values.size(), balls.size());
  for (std::size_t k = 0; k < balls.size(); ++k) {
    Ball& ball = balls[k];
    const auto single = static_cast<float>(values[k]);
    if (property == Property::position) ball.position = {values[2 * k], values[2 * k + 1]};
    if (property == Property::velocity) ball.velocity = glm::dvec2(values[2 * k], values[2 * k + 1]);
    if ((property == Property::radius && !(single > 0)) || (property == Property::mass && single == 0))
      throw Error("a {} must be above 0, got {}", property == Property::mass ? "mass" : "radius", values[k]);
    if (property == Property::radius) ball.radius = single;
    if (property == Property::mass) ball.mass = single;
    if (property == Property::spin) ball.spin = single;
    if (property == Property::charge) ball.charge = single;
    if (property == Property::group) ball.group = checkedGroup(values[k]);
  }
}

std::vector<Ball> ballsOf(const World::Columns& columns, Ball usual = {}) {
  std::vector<Ball> balls(columns.positions.size() / 2);
  for (Ball& ball : balls) {
    ball = usual;
    usual.id++;
  }
  const std::array all{columns.positions, columns.velocities, columns.radii,
                       columns.masses,    columns.spins,      columns.groups};
  for (std::size_t index = 0; index < all.size(); ++index) {
    if (!all.at(index).empty()) assignColumn(balls, static_cast<Property>(index), all.at(index));
  }
  if (!columns.charges.empty()) assignColumn(balls, Property::charge, columns.charges);
  return balls;
}

}  // namespace

World World::fromColumns(const Columns& balls, const Changes& set, std::optional<std::size_t> device,
                         bool trustKernels) {
  BallFrame frame{ballsOf(balls)};
  frame.groups.resize(balls.groups.empty() ? 0 : groupsNeeded(frame.balls));
  Scene scene = sceneAround(std::move(frame), "arrays", Set(set));
  if (!balls.groups.empty()) nameGroups(scene);
  if (scene.settings.boundary != Boundary::walls && !Set(set).has("world.size"))
    throw Error("the balls do not show how large a periodic world is. Give its size");
  auto parts = std::make_unique<Parts>(std::move(scene), device, Parts::trustOf(trustKernels));
  if (const double worst = parts->simulation().overlaps().worst;
      worst > (parts->simulation().settings().stiffness ? 0.2 : 0.05))
    parts->warnings.push_back(
        fmt::format("Balls overlap each other or a wall by up to {:.0f}% of a diameter, and will be moved "
                    "apart. The world starts at (0, 0)",
                    100 * worst));
  return World(std::move(parts));
}

std::size_t World::count() const {
  Simulation& simulation = parts().simulation();
  return simulation.components().mayRemove() ? simulation.measure().balls : simulation.count();
}

std::vector<std::string> World::groupNames() const {
  const FrameState& frame = parts().simulation();
  return groupsOf(frame, frame.balls()).names();
}

void World::read(Property property, std::span<double> into) const {
  const FrameState& frame = parts().simulation();
  const BallStore& store = frame.store();
  requireLength(property, into.size(), count());
  if (property == Property::position) readPositions(store, into);
  if (property == Property::velocity) readVelocities(frame, into);
  if (property == Property::radius) readSizes(store, &layout::BallProperties::radius, into);
  if (property == Property::mass) readSizes(store, &layout::BallProperties::mass, into);
  if (property == Property::spin) readSpins(frame, into);
  if (property == Property::charge) readCharges(store, into);
  if (property == Property::id) readIds(store, into);
  if (property == Property::group) {
    readGroupNumbers(store, into);
    const GroupList groups = groupsOf(frame, {});
    for (double& group : into) group = groups.indexOf(static_cast<std::uint16_t>(group));
  }
  if (property == Property::image) {
    for (auto next = into.begin(); const glm::ivec2 image : readImages(store)) {
      *next++ = image.x;
      *next++ = image.y;
    }
  }
}

std::vector<double> World::read(Property property) const {
  std::vector<double> values(count() * widthOf(property));
  read(property, values);
  return values;
}

Contacts World::contacts() const {
  ContactList list = listContacts(parts().simulation());
  return {std::move(list.ids), std::move(list.points), std::move(list.normals), std::move(list.forces)};
}

void World::write(Property property, std::span<const double> values) {
  if (property == Property::velocity) {
    requireLength(property, values.size(), count());
    std::vector<glm::vec2> velocities(values.size() / 2);
    for (std::size_t k = 0; k < velocities.size(); ++k)
      velocities[k] = glm::dvec2(values[2 * k], values[2 * k + 1]);
    return parts().edit(SetVelocities{std::move(velocities)});
  }
  std::vector<Ball> balls = parts().simulation().balls();
  assignColumn(balls, property, values);
  parts().edit(EditBalls{EditBalls::Kind::rewrite, std::move(balls), property == Property::group});
}

std::vector<std::uint32_t> World::add(const Columns& balls) {
  const FrameState& state = parts().simulation();
  Ball usual{.id = state.nextId()};
  if (const SizeStatistics& sizes = state.sizes(); sizes.count > 0) {
    usual.radius = static_cast<float>(sizes.meanRadius());
    usual.mass = static_cast<float>(sizes.massSum / static_cast<double>(sizes.count));
  }
  std::vector<Ball> added = ballsOf(balls, usual);
  if (added.empty()) return {};

  std::vector<std::uint32_t> ids(added.size());
  std::ranges::transform(added, ids.begin(), &Ball::id);
  parts().edit(EditBalls{EditBalls::Kind::add, std::move(added), !balls.groups.empty()});
  return ids;
}

void World::remove(std::span<const std::uint32_t> ids) {
  const std::vector<double> present = read(Property::id);
  for (const std::uint32_t id : ids) {
    if (!std::ranges::binary_search(present, static_cast<double>(id))) throw Error("there is no ball {}", id);
  }
  std::vector<std::uint32_t> sorted(ids.begin(), ids.end());
  std::ranges::sort(sorted);
  if (const auto twice = std::ranges::adjacent_find(sorted); twice != sorted.end())
    throw Error("the id {} comes more than once. Give each once; a mask must hold booleans, and not 0 and 1",
                *twice);
  EditBalls removal{EditBalls::Kind::remove};
  for (const std::uint32_t id : ids) removal.balls.push_back({.id = id});
  if (!ids.empty()) parts().edit(std::move(removal));
}

}  // namespace balls
