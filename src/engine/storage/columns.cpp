#include "engine/storage/columns.hpp"

namespace balls {

void readPositions(const State& state, std::span<double> into) {
  const IdOrder order = state.order();
  if (into.size() != 2 * order.balls()) throw Error("expected room for {} positions", order.balls());
  // Memory that is used again costs no page faults, and stays in the cache.
  constexpr std::size_t runLength = 1024;
  std::vector<layout::int2> part(std::min<std::size_t>(state.count(), 1 << 18));
  for (std::size_t first = 0; first < state.count(); first += part.size()) {
    const std::span own = std::span(part).first(std::min(part.size(), state.count() - first));
    state.buffers().positions.readBytes(first * sizeof(layout::int2), std::as_writable_bytes(own));
    forRanges(own.size(), 32 * runLength, [&](std::size_t from, std::size_t end) {
      for (std::array<glm::dvec2, runLength> metres{}; from < end; from += runLength) {
        const std::span run = own.subspan(from, std::min(runLength, end - from));
        state.ticks().toMetres(run, metres);
        for (std::size_t k = 0; k < run.size(); ++k) {
          if (const std::size_t place = order.placeOf(first + from + k); place != NO_BALL)
            std::memcpy(&into[2 * place], &metres[k], sizeof(glm::dvec2));
        }
      }
    });
  }
}

std::vector<glm::ivec2> readImages(const State& state) {
  const IdOrder order = state.order();
  std::vector<glm::ivec2> images(order.balls(), glm::ivec2(0));
  if (!state.features().lapped) return images;
  const auto laps = state.buffers().laps.read(state.count()),
             positions = state.buffers().positions.read(state.count());
  const std::uint32_t walls = state.ticks().walls();
  order.forEach(0, state.count(), [&](std::size_t slot, std::size_t place) {
    const layout::int2 ticks = positions[slot];
    images[place] = {(walls & WALLS_X) != 0 ? 0 : LAPS_AT(laps[slot].x, ticks.x) >> 4,
                     (walls & WALLS_Y) != 0 ? 0 : LAPS_AT(laps[slot].y, ticks.y) >> 4};
  });
  return images;
}

void writeImages(State& state, std::span<const glm::ivec2> images) {
  state.addLaps();
  std::vector<layout::int2> laps = state.buffers().positions.read(state.count());
  state.order().forEach(0, state.count(), [&](std::size_t slot, std::size_t place) {
    laps[slot] = lapsOf(laps[slot], images[place]);
  });
  state.buffers().laps.write(laps);
}

void writeColours(State& state, std::span<const Ball> balls) {
  state.admitExtras(balls);
  if (!state.features().coloured) return;
  std::vector<std::uint32_t> colours(state.count());
  state.order().forEach(0, state.count(),
                        [&](std::size_t slot, std::size_t place) { colours[slot] = balls[place].colour; });
  state.buffers().colours.write(colours);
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
