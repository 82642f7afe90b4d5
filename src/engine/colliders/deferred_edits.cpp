#include "engine/colliders/deferred_edits.hpp"
#include "engine/storage/ball_kernel.hpp"
#include "engine/system.hpp"

namespace balls {
namespace {

// In order of id, so that nothing depends on the order of the work-items.
std::vector<layout::EditedBall> listDeferredEdits(const System& system) {
  Buffer<layout::EditedBall> list;
  std::uint32_t found = 255;
  do {
    list.reserve(*system.device, found + 1);
    list.set(0, {});
    runOnBalls(system, "hits/deferred_edits.cl", "listDeferredEdits", list.count() - 1, list);
    found = list.get(0).id;
  } while (found >= list.size());
  std::vector<layout::EditedBall> balls = list.read(found, 1);
  std::ranges::sort(balls, {}, &layout::EditedBall::id);
  return balls;
}

// The inside of a hollow component, or else the world.
struct Room {
  const Component* component;
  double radius;  // of the largest disc about its middle
  double area;
  Outline outline{};
};

// The tightest first.
std::vector<Room> roomsOf(const Settings& world, std::span<const Component> standing) {
  std::vector<Room> rooms;
  for (const Component& own : standing) {
    if (!own.isBarrier() || (own.fill == Fill::solid && !std::holds_alternative<Arc>(own.shape))) continue;
    const Outline outline = own.outline();
    if ((!outline.isClosed && !outline.isArc()) || !outline.encloses({0, 0})) continue;
    const double radius = outline.distanceTo({0, 0}) - outline.thickness / 2;
    const double area = outline.points.empty() ? discArea(radius) : std::abs(outline.signedArea());
    if (radius > 0 && 2 * radius < std::min(world.size.x, world.size.y))
      rooms.push_back({&own, radius, area, outline});
  }
  std::ranges::stable_sort(rooms, {}, &Room::radius);
  rooms.push_back({nullptr, std::min(world.size.x, world.size.y) / 2, world.area()});
  return rooms;
}

// Balls that went on growing would jam, and the run with them. So the two largest must fit side by side, and
// all must leave room to move. The oldest come first.
void keepWithinRoom(const System& system, std::span<layout::EditedBall> balls) {
  constexpr double fullest = 0.6, widest = 0.95;
  const State& state = system.state;
  const std::vector<Component> standing = state.components.standing();
  const std::vector<Room> rooms = roomsOf(system.model.settings, standing);
  SizeStatistics sizes = state.balls.sizes();
  std::uint32_t count = state.balls.count();
  double area = sizes.areaSum * count / static_cast<double>(sizes.count);
  for (layout::EditedBall& ball : balls) {
    const glm::dvec2 place = state.balls.ticks().toMetres(ball.position);
    const Room& room = *std::find_if(rooms.begin(), rooms.end() - 1, [&](const Room& own) {
      return own.outline.encloses(own.component->toFrame(place));
    });
    const float old = ball.shape.radius;
    const bool splits = ball.edit.splits != 0;
    const double byArea =
        count == 1 && !splits
            ? never
            : std::sqrt(std::max(old * old + (fullest * room.area - area) / discArea(1), 0.0));
    const auto maximum = static_cast<float>(
        std::min(byArea, widest * room.radius - (count == 1 ? 0 : sizes.maxRadiusBesides(old))));
    const bool isRefused =
        splits && (count >= state.components.rules().maxBalls() || ball.edit.radius > std::max(maximum, old));
    ball.edit = isRefused ? layout::DeferredEdit{old, 0}
                          : layout::DeferredEdit{std::min(ball.edit.radius, std::max(maximum, old)),
                                                 ball.edit.splits};
    count += ball.edit.splits != 0 ? 1 : 0;
    area += discArea(ball.edit.radius) - discArea(old);
    sizes.replace(ball.shape, {ball.edit.radius, ball.shape.mass});
  }
}

bool resizeBalls(System& system) {
  std::vector<layout::EditedBall> due = listDeferredEdits(system);
  if (due.empty()) return false;
  keepWithinRoom(system, due);
  const Buffer edited(*system.device, due);
  runOnBalls(system, "hits/deferred_edits.cl", "applyDeferredEdits", edited.count(), edited);

  std::vector<Ball> twins;
  bool hasChanged = false;
  for (auto before = due.begin(); const layout::EditedBall& ball : edited.read()) {
    const layout::BallProperties old = before++->shape;
    const bool splits = ball.edit.splits != 0;
    if (!splits && ball.shape.radius == old.radius) continue;
    hasChanged = true;
    system.state.balls.noteResized(old, ball.shape);
    system.state.mayOverlap |= splits || ball.shape.radius > old.radius;
    if (splits)
      twins.push_back({.position = system.state.balls.ticks().toMetres(ball.position),
                       .velocity = {ball.velocity.x, ball.velocity.y},
                       .radius = ball.shape.radius,
                       .mass = ball.shape.mass,
                       .colour = ball.colour,
                       .charge = ball.charge,
                       .group = groupIndex(ball.group)});
  }
  if (hasChanged) system.append(std::move(twins), true);
  return hasChanged;
}

}  // namespace

bool applyDeferredEdits(System& system) {
  Components& components = system.state.components;
  const bool hasBroken = components.dropBroken(system.state.controller.time());
  if (hasBroken) system.state.emitters.avoid(components.withoutBroken());
  return (components.rules().resizeBalls() && resizeBalls(system)) || hasBroken;
}

}  // namespace balls
