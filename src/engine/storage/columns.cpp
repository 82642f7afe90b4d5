#include "engine/storage/columns.hpp"
#include "engine/system.hpp"

namespace balls {

namespace {

// Some slots of an array, from `first` on. One that the balls lack has the same value for all.
template <typename T>
class ArrayPart {
 public:
  ArrayPart(const Buffer<T>& buffer, bool isOfEach)
      : buffer_(&buffer), mask_(isOfEach ? SIZE_MAX : 0), values_(1) {}

  void load(std::size_t first, std::size_t count) {
    if (buffer_->empty()) return;
    if (mask_ != 0) values_.resize(count);
    buffer_->readBytes((first & mask_) * sizeof(T), std::as_writable_bytes(std::span(values_)));
  }
  const T& operator[](std::size_t k) const { return values_[k & mask_]; }

 private:
  const Buffer<T>* buffer_;
  std::size_t mask_;
  std::vector<T> values_;
};

// Likewise of the positions, in metres.
class MetresPart {
 public:
  explicit MetresPart(const BallStore& store) : store_(&store) {}

  void load(std::size_t first, std::size_t count) {
    ticks_.resize(count);
    metres_.resize(count);
    store_->buffers().positions.readBytes(first * sizeof(layout::int2),
                                          std::as_writable_bytes(std::span(ticks_)));
    forRanges(count, 1 << 16, [&](std::size_t from, std::size_t end) {
      store_->ticks().toMetres(std::span(ticks_).subspan(from, end - from), std::span(metres_).subspan(from));
    });
  }
  glm::dvec2 operator[](std::size_t k) const { return metres_[k]; }

 private:
  const BallStore* store_;
  std::vector<layout::int2> ticks_;
  std::vector<glm::dvec2> metres_;
};

// Calls `visit(a ball's place in order of id, its value in each of the arrays)`, on all the host's cores.
void forEachBall(const BallStore& store, const IdOrder& order, const auto& visit, auto... arrays) {
  // Memory that is used again costs no page faults, and stays in the cache.
  constexpr std::size_t partSize = 1 << 18;
  for (std::size_t first = 0; first < store.count(); first += partSize) {
    const std::size_t count = std::min(partSize, store.count() - first);
    (arrays.load(first, count), ...);
    order.forEach(first, count, [&](std::size_t k, std::size_t place) { visit(place, arrays[k]...); });
  }
}

// Calls `visit(place, vx and vy and spin)`.
void forEachMotion(const FrameState& frame, const IdOrder& order, const auto& visit) {
  const BallStore& store = frame.store();
  const layout::Step next = frame.nextStep();
  const auto visitNow = [&](std::size_t place, layout::float2 velocity, const layout::ContactState& held) {
    visit(place, glm::vec3(velocity.x, velocity.y, held.spin) - motionAhead(held, next));
  };
  forEachBall(store, order, visitNow, ArrayPart(store.buffers().velocities, true),
              ArrayPart(store.buffers().contactStates, store.features().contacts));
}

IdOrder orderFor(const BallStore& store, std::span<const double> into, std::size_t width) {
  IdOrder order = store.order();
  if (into.size() != width * order.balls())
    throw Error("expected room for {} numbers", width * order.balls());
  return order;
}

template <typename T>
void readNumbers(const BallStore& store, ArrayPart<T> array, const auto& numberOf, std::span<double> into) {
  const auto take = [&](std::size_t place, const T& value) { into[place] = std::invoke(numberOf, value); };
  forEachBall(store, orderFor(store, into, 1), take, std::move(array));
}

}  // namespace

void readPositions(const BallStore& store, std::span<double> into) {
  const auto take = [&](std::size_t place, glm::dvec2 metres) {
    into[2 * place] = metres.x;
    into[2 * place + 1] = metres.y;
  };
  forEachBall(store, orderFor(store, into, 2), take, MetresPart(store));
}

void readVelocities(const FrameState& frame, std::span<double> into) {
  forEachMotion(frame, orderFor(frame.store(), into, 2), [&](std::size_t place, glm::vec3 motion) {
    into[2 * place] = motion.x;
    into[2 * place + 1] = motion.y;
  });
}

void readSpins(const FrameState& frame, std::span<double> into) {
  forEachMotion(frame, orderFor(frame.store(), into, 1),
                [&](std::size_t place, glm::vec3 motion) { into[place] = motion.z; });
}

void readSizes(const BallStore& store, float layout::BallProperties::*size, std::span<double> into) {
  readNumbers(store, ArrayPart(store.buffers().properties, store.features().mixed), size, into);
}

void readCharges(const BallStore& store, std::span<double> into) {
  readNumbers(store, ArrayPart(store.buffers().charges, store.features().charged), std::identity(), into);
}

void readGroupNumbers(const BallStore& store, std::span<double> into) {
  readNumbers(store, ArrayPart(store.buffers().groups, store.features().grouped), std::identity(), into);
}

void readIds(const BallStore& store, std::span<double> into) {
  readNumbers(store, ArrayPart(store.buffers().ids, true), std::identity(), into);
}

std::vector<glm::vec3> readMotions(const FrameState& frame) {
  const IdOrder order = frame.store().order();
  std::vector<glm::vec3> motions(order.balls());
  forEachMotion(frame, order, [&](std::size_t place, glm::vec3 motion) { motions[place] = motion; });
  return motions;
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

void writeExtras(BallStore& store, std::span<const Ball> balls) {
  store.admitExtras(balls);
  const IdOrder order = store.order();
  BallBuffers::forEachExtra([&]<typename T>(Buffer<T> BallBuffers::*array, auto member, auto flag, auto) {
    if (!(store.features().*flag)) return;
    std::vector<T> values(store.count());
    order.forEach(0, store.count(),
                  [&](std::size_t slot, std::size_t place) { values[slot] = balls[place].*member; });
    (store.buffers().*array).write(values);
  });
}

void writeMotions(System& system, std::span<const glm::vec3> motions) {
  const BallStore& store = system.state.balls;
  const BallBuffers& buffers = store.buffers();
  const layout::Step next = system.nextStep();
  std::vector<layout::float2> velocities(store.count());
  std::vector<layout::ContactState> held =
      buffers.contactStates.read(store.features().contacts ? store.count() : 0);
  store.order().forEach(0, store.count(), [&](std::size_t slot, std::size_t place) {
    const glm::vec3 stored = motions[place] + (held.empty() ? glm::vec3(0) : motionAhead(held[slot], next));
    velocities[slot] = {stored.x, stored.y};
    if (!held.empty()) held[slot].spin = stored.z;
  });
  buffers.velocities.write(velocities);
  buffers.contactStates.write(held);
}

}  // namespace balls
