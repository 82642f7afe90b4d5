#include "engine/colliders/fates.hpp"

namespace balls {
namespace {

// In order of id, so that nothing depends on the order of the work-items.
std::vector<layout::FatedBall> listFates(System& system) {
  Buffer<layout::FatedBall>& list = system.fated;
  std::uint32_t found = 15;
  do {
    list.reserve(*system.device, found + 1);
    list.set(0, {});
    system.run("hits/fates.cl", "listFates", static_cast<std::uint32_t>(list.size() - 1), list);
    found = list.get(0).id;
  } while (found >= list.size());
  std::vector<layout::FatedBall> balls = list.read(found, 1);
  std::ranges::sort(balls, {}, &layout::FatedBall::id);
  return balls;
}

// Of the largest disc about its origin, or 0 unless it is hollow.
double hollowRadius(const Component& component) {
  if (!component.isBarrier() ||
      (component.fill == Fill::solid && !std::holds_alternative<Arc>(component.shape)))
    return 0;
  const Outline outline = component.outline();
  return outline.isArc() || (outline.isClosed && outline.encloses({0, 0}))
             ? outline.distanceTo({0, 0}) - outline.thickness / 2
             : 0;
}

// That disc, or the world.
struct Room {
  glm::dvec2 centre;
  double radius, area;
};

// The tightest first.
std::vector<Room> roomsOf(const System& system) {
  const glm::dvec2 size = system.settings.size;
  std::vector<Room> rooms;
  for (const Component& own : system.components().standing()) {
    const double radius = hollowRadius(own);
    if (radius > 0 && radius < std::min(size.x, size.y) / 2)
      rooms.push_back({own.origin(), radius, discArea(radius)});
  }
  std::ranges::stable_sort(rooms, {}, &Room::radius);
  rooms.push_back({size / 2.0, std::min(size.x, size.y) / 2, system.settings.area()});
  return rooms;
}

// Balls that went on growing would jam, and the run with them. So the two largest must fit side by side, and
// all must leave room to move. The oldest come first.
void keepWithinRoom(const System& system, std::span<layout::FatedBall> balls) {
  constexpr double fullest = 0.6, widest = 0.95;
  const std::vector<Room> rooms = roomsOf(system);
  SizeStatistics sizes = system.state.sizes();
  std::uint32_t count = system.state.count();
  double area = sizes.areaSum * count / static_cast<double>(sizes.count);
  for (layout::FatedBall& ball : balls) {
    const glm::dvec2 place = system.state.ticks().toMetres(ball.position);
    const Room& room = *std::find_if(rooms.begin(), rooms.end() - 1, [&](const Room& own) {
      return glm::distance(own.centre, place) < own.radius;
    });
    const float old = ball.shape.radius;
    const bool splits = ball.fate.splits != 0;
    const double byArea =
        count == 1 && !splits
            ? never
            : std::sqrt(std::max(old * old + (fullest * room.area - area) / discArea(1), 0.0));
    const auto most = static_cast<float>(
        std::min(byArea, widest * room.radius - (count == 1 ? 0 : sizes.maxRadiusBesides(old))));
    const bool isRefused = splits && (count >= system.components().rules().mostBalls() ||
                                      ball.fate.radius > std::max(most, old));
    ball.fate = isRefused ? layout::Fate{old, 0}
                          : layout::Fate{std::min(ball.fate.radius, std::max(most, old)), ball.fate.splits};
    count += ball.fate.splits != 0 ? 1 : 0;
    area += discArea(ball.fate.radius) - discArea(old);
    sizes.replace(ball.shape, {ball.fate.radius, ball.shape.mass});
  }
}

bool resizeBalls(System& system) {
  std::vector<layout::FatedBall> due = listFates(system);
  if (due.empty()) return false;
  keepWithinRoom(system, due);
  system.fated.write(due);
  system.run("hits/fates.cl", "meetFates", static_cast<std::uint32_t>(due.size()), system.fated);

  std::vector<Ball> twins;
  bool hasChanged = false;
  for (auto before = due.begin(); const layout::FatedBall& ball : system.fated.read(due.size())) {
    const layout::BallProperties old = before++->shape;
    const bool splits = ball.fate.splits != 0;
    if (!splits && ball.shape.radius == old.radius) continue;
    hasChanged = true;
    system.state.noteResized(old, ball.shape);
    system.mayOverlap |= splits || ball.shape.radius > old.radius;
    if (splits)
      twins.push_back({.position = system.state.ticks().toMetres(ball.position),
                       .velocity = {ball.velocity.x, ball.velocity.y},
                       .radius = ball.shape.radius,
                       .mass = ball.shape.mass,
                       .colour = ball.colour,
                       .group = groupIndex(ball.group)});
  }
  if (hasChanged) system.append(std::move(twins), true);
  return hasChanged;
}

}  // namespace

bool meetFates(System& system) {
  Components& components = system.stepper.components();
  const bool hasBroken = components.dropBroken();
  if (hasBroken) system.emitters.avoid(components.withoutBroken());
  return (components.rules().resizeBalls() && resizeBalls(system)) || hasBroken;
}

}  // namespace balls
