#include "engine/storage/columns.hpp"

namespace balls {
namespace {

// Calls `visit(slot, place, position)` for each ball.
template <typename Visit>
void forEachPosition(const State& state, const IdOrder& order, const Visit& visit) {
  // Memory that is used again costs no page faults, and may stay in the cache.
  std::vector<layout::int2> part(std::min<std::size_t>(state.count(), 1 << 19));
  for (std::size_t first = 0; first < state.count(); first += part.size()) {
    const std::span own = std::span(part).first(std::min(part.size(), state.count() - first));
    state.buffers().positions.readBytes(first * sizeof(layout::int2), std::as_writable_bytes(own));
    order.forEach(first, own.size(),
                  [&](std::size_t k, std::size_t place) { visit(first + k, place, own[k]); });
  }
}

}  // namespace

void readPositions(const State& state, std::span<double> into) {
  const IdOrder order = state.order();
  if (into.size() != 2 * order.balls()) throw Error("expected room for {} positions", order.balls());
  forEachPosition(state, order, [&](std::size_t, std::size_t place, layout::int2 ticks) {
    const glm::dvec2 metres = state.ticks().toMetres(ticks);
    into[2 * place] = metres.x;
    into[2 * place + 1] = metres.y;
  });
}

std::vector<glm::ivec2> readImages(const State& state) {
  const IdOrder order = state.order();
  std::vector<glm::ivec2> images(order.balls(), glm::ivec2(0));
  if (!state.features().lapped) return images;
  const std::vector<layout::int2> laps = state.buffers().laps.read(state.count());
  const std::uint32_t walls = state.ticks().walls();
  forEachPosition(state, order, [&](std::size_t slot, std::size_t place, layout::int2 ticks) {
    images[place] = {(walls & WALLS_X) != 0 ? 0 : LAPS_AT(laps[slot].x, ticks.x) >> 4,
                     (walls & WALLS_Y) != 0 ? 0 : LAPS_AT(laps[slot].y, ticks.y) >> 4};
  });
  return images;
}

void writeImages(State& state, std::span<const glm::ivec2> images) {
  state.addLaps();
  std::vector<layout::int2> laps(state.count());
  forEachPosition(state, state.order(), [&](std::size_t slot, std::size_t place, layout::int2 ticks) {
    laps[slot] = lapsOf(ticks, images[place]);
  });
  state.buffers().laps.write(laps);
}

void writeMotions(System& system, std::span<const Ball> balls) {
  State& state = system.state;
  state.admitExtras(balls);
  const BallBuffers& buffers = state.buffers();
  const layout::Step next = system.nextStep();
  std::vector<layout::float2> velocities(state.count());
  std::vector<std::uint16_t> groups(state.features().grouped ? state.count() : 0);
  std::vector<layout::ContactState> held =
      buffers.contactStates.read(state.features().contacts ? state.count() : 0);
  state.order().forEach(0, state.count(), [&](std::size_t slot, std::size_t place) {
    const Ball& ball = balls[place];
    const glm::vec3 ahead = held.empty() ? glm::vec3(0) : motionAhead(held[slot], next);
    velocities[slot] = {ball.velocity.x + ahead.x, ball.velocity.y + ahead.y};
    if (!held.empty()) held[slot].spin = ball.spin + ahead.z;
    if (!groups.empty()) groups[slot] = ball.group;
  });
  buffers.velocities.write(velocities);
  buffers.contactStates.write(held);
  buffers.groups.write(groups);
}

}  // namespace balls
