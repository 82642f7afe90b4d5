#include "engine/measure/contact_list.hpp"

#include <numeric>

#include "core/sorted.hpp"
#include "engine/broadphase/broadphase.hpp"
#include "engine/colliders/components.hpp"
#include "layouts/step.h"

namespace balls {
namespace {

// The balls in order of id.
struct BallsById {
  explicit BallsById(const BallStore& store)
      : order(store.order()), ids(order.balls()), ticks(order.balls()), radii(order.balls()) {
    const BallBuffers& buffers = store.buffers();
    const auto ofSlots = buffers.ids.read(store.count());
    const auto positions = buffers.positions.read(store.count());
    const auto shapes = buffers.properties.read(store.features().mixed ? store.count() : 1);
    order.forEach(0, store.count(), [&](std::size_t slot, std::size_t place) {
      ids[place] = ofSlots[slot];
      ticks[place] = positions[slot];
      radii[place] = shapes[store.features().mixed ? slot : 0].radius;
    });
  }

  // NO_BALL for one that has gone.
  [[nodiscard]] std::uint32_t placeOf(std::uint32_t id) const {
    if (id < ids.size() && ids[id] == id) return id;
    const std::uint32_t place = rankAmong(ids, id);
    return place < ids.size() && ids[place] == id ? place : NO_BALL;
  }

  IdOrder order;
  std::vector<std::uint32_t> ids;
  std::vector<layout::int2> ticks;
  std::vector<float> radii;
};

struct Entry {
  std::uint32_t first = NO_BALL;  // a place in order of id
  std::int32_t second = 0;        // likewise, or a surface's number
  std::uint32_t row = 0;
};

// It has no first ball if there is nothing to list.
Entry entryOf(const ContactRow& row, const BallsById& balls, std::span<const layout::Primitive> primitives) {
  if (row.state < layout::CONTACT_RESTING || !(row.normal > 0)) return {};
  const std::uint32_t owner = balls.order.placeOf(row.owner);
  if (row.partner < FIRST_OBSTACLE_ID) {
    const std::uint32_t partner = balls.placeOf(row.partner);
    if (partner == NO_BALL) return {};
    return {std::min(owner, partner), static_cast<std::int32_t>(std::max(owner, partner))};
  }
  std::uint32_t surface = row.partner - FIRST_OBSTACLE_ID;
  if (surface >= layout::WALL_COUNT + primitives.size()) return {};
  if (surface >= layout::WALL_COUNT)
    surface = layout::WALL_COUNT + primitives[surface - layout::WALL_COUNT].component;
  return {owner, -1 - static_cast<std::int32_t>(surface)};
}

// A counting sort by the first ball, and then a short sort for each.
std::vector<Entry> sortedEntries(std::span<const ContactRow> rows, const BallsById& balls,
                                 std::span<const layout::Primitive> primitives) {
  std::vector<Entry> all(rows.size());
  forRanges(rows.size(), 1 << 16, [&](std::size_t from, std::size_t end) {
    for (std::size_t k = from; k < end; ++k) {
      all[k] = entryOf(rows[k], balls, primitives);
      all[k].row = static_cast<std::uint32_t>(k);
    }
  });
  std::erase_if(all, [](const Entry& entry) { return entry.first == NO_BALL; });
  std::vector<std::uint32_t> starts(balls.ids.size() + 1);
  for (const Entry& entry : all) starts[entry.first]++;
  std::partial_sum(starts.begin(), starts.end(), starts.begin());
  std::vector<Entry> sorted(all.size());
  for (const Entry& entry : all) sorted[--starts[entry.first]] = entry;
  forRanges(balls.ids.size(), 1 << 16, [&](std::size_t from, std::size_t end) {
    for (std::size_t place = from; place < end; ++place)
      std::ranges::sort(sorted.begin() + starts[place], sorted.begin() + starts[place + 1], {},
                        [](const Entry& entry) { return std::pair(entry.second, entry.row); });
  });
  return sorted;
}

}  // namespace

ContactList listContacts(const FrameState& frame) {
  const BallStore& store = frame.store();
  const Broadphase& broadphase = frame.broadphase();
  if (!store.features().contacts || store.count() == 0) return {};
  const std::vector<ContactRow> rows =
      broadphase.contacts().read(store, frame.nextStep().stamp, broadphase.progress().side);
  const BallsById balls(store);
  const std::vector<Entry> entries = sortedEntries(rows, balls, frame.components().primitives());

  const Ticks& ticks = store.ticks();
  const Settings& world = frame.settings();
  ContactList list;
  list.ids.resize(2 * entries.size());
  for (std::vector<double>* column : {&list.points, &list.normals, &list.forces})
    column->resize(2 * entries.size());
  forRanges(entries.size(), 1 << 16, [&](std::size_t from, std::size_t end) {
    for (std::size_t k = from; k < end; ++k) {
      const auto [first, second, index] = entries[k];
      const ContactRow& row = rows[index];
      glm::dvec2 normal(row.normalX, row.normalY);
      if (second >= 0) normal = ticks.separation(balls.ticks[second], balls.ticks[first]);
      // As the law has it for two balls at one point.
      normal = normal != glm::dvec2(0) ? glm::normalize(normal) : glm::dvec2(0.6, 0.8);
      // Turning the normal round turns the tangent too, so both balls have the same two numbers.
      const glm::dvec2 force =
          normal * double{row.normal} +
          glm::dvec2(-normal.y, normal.x) * double{layout::frictionOf(row.tangent, row.state, second >= 0)};
      const glm::dvec2 point =
          world.size / 2.0 +
          ticks.separation({0, 0}, ticks.shifted(balls.ticks[first], -normal * double{balls.radii[first]}));
      list.ids[2 * k] = balls.ids[first];
      list.ids[2 * k + 1] = second >= 0 ? std::int64_t{balls.ids[second]} : second;
      for (const auto& [column, value] :
           {std::pair(&list.points, point), {&list.normals, normal}, {&list.forces, force}}) {
        (*column)[2 * k] = value.x;
        (*column)[2 * k + 1] = value.y;
      }
    }
  });
  return list;
}

}  // namespace balls
