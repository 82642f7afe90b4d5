#include "engine/storage/columns.hpp"
#include "engine/system.hpp"

namespace balls {

void readPositions(const BallStore& store, std::span<double> into) {
  const IdOrder order = store.order();
  if (into.size() != 2 * order.balls()) throw Error("expected room for {} positions", order.balls());
  // Memory that is used again costs no page faults, and stays in the cache.
  constexpr std::size_t runLength = 1024;
  std::vector<layout::int2> part(std::min<std::size_t>(store.count(), 1 << 18));
  for (std::size_t first = 0; first < store.count(); first += part.size()) {
    const std::span own = std::span(part).first(std::min(part.size(), store.count() - first));
    store.buffers().positions.readBytes(first * sizeof(layout::int2), std::as_writable_bytes(own));
    forRanges(own.size(), 32 * runLength, [&](std::size_t from, std::size_t end) {
      for (std::array<glm::dvec2, runLength> metres{}; from < end; from += runLength) {
        const std::span run = own.subspan(from, std::min(runLength, end - from));
        store.ticks().toMetres(run, metres);
        for (std::size_t k = 0; k < run.size(); ++k) {
          if (const std::size_t place = order.placeOf(first + from + k); place != NO_BALL)
            std::memcpy(&into[2 * place], &metres[k], sizeof(glm::dvec2));
        }
      }
    });
  }
}

std::vector<glm::ivec2> readImages(const BallStore& store) {
  const IdOrder order = store.order();
  std::vector<glm::ivec2> images(order.balls(), glm::ivec2(0));
  if (!store.features().countsImages) return images;
  const auto imageCounts = store.buffers().imageCounts.read(store.count()),
             positions = store.buffers().positions.read(store.count());
  const std::uint32_t walls = store.ticks().walls();
  order.forEach(0, store.count(), [&](std::size_t slot, std::size_t place) {
    const layout::int2 ticks = positions[slot];
    images[place] = {(walls & WALLS_X) != 0 ? 0 : IMAGE_COUNT_AT(imageCounts[slot].x, ticks.x) >> 4,
                     (walls & WALLS_Y) != 0 ? 0 : IMAGE_COUNT_AT(imageCounts[slot].y, ticks.y) >> 4};
  });
  return images;
}

void writeImages(BallStore& store, std::span<const glm::ivec2> images) {
  store.addImageCounts();
  std::vector<layout::int2> imageCounts = store.buffers().positions.read(store.count());
  store.order().forEach(0, store.count(), [&](std::size_t slot, std::size_t place) {
    imageCounts[slot] = imageCountsOf(imageCounts[slot], images[place]);
  });
  store.buffers().imageCounts.write(imageCounts);
}

void writeColours(BallStore& store, std::span<const Ball> balls) {
  store.admitExtras(balls);
  if (!store.features().coloured) return;
  std::vector<std::uint32_t> colours(store.count());
  store.order().forEach(0, store.count(),
                        [&](std::size_t slot, std::size_t place) { colours[slot] = balls[place].colour; });
  store.buffers().colours.write(colours);
}

void writeMotions(System& system, std::span<const Ball> balls) {
  BallStore& store = system.state.balls;
  store.admitExtras(balls);
  const BallBuffers& buffers = store.buffers();
  const layout::Step next = system.nextStep();
  std::vector<layout::float2> velocities(store.count());
  std::vector<std::uint16_t> groups(store.features().grouped ? store.count() : 0);
  std::vector<layout::ContactState> held =
      buffers.contactStates.read(store.features().contacts ? store.count() : 0);
  store.order().forEach(0, store.count(), [&](std::size_t slot, std::size_t place) {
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
