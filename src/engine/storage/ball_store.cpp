#include "engine/storage/ball_store.hpp"

#include "core/parallel.hpp"
#include "core/waiting.hpp"
#include "engine/limits.hpp"
#include "layouts/step.h"

namespace balls {
namespace {

constexpr std::size_t transferSize = std::size_t{1} << 22;  // balls at a time, which bounds the host's memory

template <typename T, typename Field>
void writeField(const Buffer<T>& buffer, std::size_t first, std::span<const Ball> balls, const Field& field) {
  std::vector<T> values;
  for (std::size_t done = 0; done < balls.size(); done += transferSize) {
    values.resize(std::min(transferSize, balls.size() - done));
    forRanges(values.size(), 1 << 18, [&](std::size_t from, std::size_t end) {
      std::ranges::transform(balls.subspan(done + from, end - from), values.data() + from, field);
    });
    buffer.write(values, first + done);
    attend("Sending the balls to the device");
  }
}

}  // namespace

glm::vec3 motionAhead(const layout::ContactState& held, const layout::Step& next) {
  if (!(held.load > 0)) return glm::vec3(0);
  return glm::vec3(held.warmStart.x + next.gravity.x, held.warmStart.y + next.gravity.y, held.spinWarmStart) *
         next.lead;
}

void BallStore::reserve(std::size_t count, BallFeatures features) {
  if (count > capacity_ || features != features_) requireRoom(device_->info(), count, features);
  // Spare room lets balls be added one by one at a constant cost each.
  if (count > capacity_) capacity_ = count + (count_ > 0 ? std::max(count_ / 8, 256U) : 1);
  for (BallBuffers* buffers : {&front_, &back_}) {
    Buffer<layout::BallProperties> shared =
        features.mixed ? Buffer<layout::BallProperties>() : std::move(buffers->properties);
    BallBuffers::forEach(features, [&](auto array, const char*, auto, bool isNeeded) {
      if (isNeeded) {
        (buffers->*array).reserve(*device_, capacity_ + VECTOR_SLOTS);
      } else {
        buffers->*array = {};
      }
    });
    if (!features.mixed) (buffers->properties = std::move(shared)).reserve(*device_, 1);
  }
  if (features.mixed && !features_.mixed)
    front_.properties.write(std::vector(count_, front_.properties.get(0)));
  features_ = features;
}

void BallStore::setFeature(bool BallFeatures::*feature, bool wanted) {
  BallFeatures features = features_;
  features.*feature = wanted;
  reserve(count_, features);
}

void BallStore::setMatter(bool hasMaterials, bool hasForces, bool hasLiquid) {
  BallFeatures features = features_;
  features.hasLiquid = hasLiquid;
  features.hasMaterials = hasMaterials;
  features.hasForces = hasForces;
  if (features != features_) reserve(count_, features);
}

void BallStore::addDeferredEdits() {
  BallFeatures features = features_;
  features.hasDeferredEdits = features.mixed = features.coloured = true;
  if (features != features_) reserve(count_, features);
}

BallFeatures BallStore::withExtras(BallFeatures features, std::span<const Ball> balls) {
  BallBuffers::forEachExtra([&](auto, auto member, auto flag, auto) {
    features.*flag |= std::ranges::any_of(balls, [&](const Ball& ball) { return ball.*member != 0; });
  });
  features.contacts |= std::ranges::any_of(balls, [](const Ball& ball) { return ball.spin != 0; });
  return features;
}

void BallStore::admit(std::span<const Ball> balls, std::size_t count) {
  SizeStatistics sizes = sizes_;
  sizes.add(balls);
  BallFeatures features = withExtras(features_, balls);
  features.mixed = !sizes.isUniform() || features.hasDeferredEdits;
  reserve(count, features);
  sizes_ = std::move(sizes);
}

void BallStore::append(std::span<const Ball> balls) {
  if (balls.empty()) return;
  admit(balls, count_ + balls.size());
  write(count_, balls);
  if (features_.countsImages)
    writeField(front_.imageCounts, count_, balls,
               [&](const Ball& ball) { return imageCountsOf(ticks_.fromMetres(ball.position)); });
  count_ += static_cast<std::uint32_t>(balls.size());
  nextId_ = std::max(nextId_, std::ranges::max(balls, {}, &Ball::id).id + 1);
}

void BallStore::write(std::uint32_t first, std::span<const Ball> balls) {
  const auto position = [&](const Ball& ball) { return ticks_.fromMetres(ball.position); };
  writeField(front_.positions, first, balls, position);
  if (features_.traced) writeField(front_.previousPositions, first, balls, position);
  writeField(front_.velocities, first, balls, [](const Ball& ball) { return toFloat2(ball.velocity); });
  writeField(front_.ids, first, balls, &Ball::id);
  const auto shape = [](const Ball& ball) { return layout::BallProperties{ball.radius, ball.mass}; };
  if (features_.mixed) {
    writeField(front_.properties, first, balls, shape);
  } else {
    front_.properties.set(0, shape(balls.front()));
    back_.properties.set(0, shape(balls.front()));
  }
  BallBuffers::forEachExtra([&](auto array, auto member, auto flag, auto) {
    if (features_.*flag) writeField(front_.*array, first, balls, member);
  });
  if (features_.hasForces)
    writeField(front_.forces, first, balls, [](const Ball&) { return layout::Force{}; });
  if (features_.hasLiquid) writeField(front_.flows, first, balls, [](const Ball&) { return layout::Flow{}; });
  if (features_.hasDeferredEdits)
    writeField(front_.deferredEdits, first, balls, [](const Ball&) { return layout::DeferredEdit{}; });
  if (features_.contacts) {
    writeField(front_.contactStates, first, balls,
               [](const Ball& ball) { return layout::ContactState{.spin = ball.spin}; });
    writeField(front_.contactChains, first, balls, [](const Ball&) { return layout::uint2{}; });
  }
}

std::vector<Ball> BallStore::readSlots(std::uint32_t first, std::uint32_t count,
                                       const layout::Step& next) const {
  const auto positions = front_.positions.read(count, first);
  const auto velocities = front_.velocities.read(count, first);
  const auto ids = front_.ids.read(count, first);
  const auto shapes =
      features_.mixed ? front_.properties.read(count, first) : front_.properties.read(std::min(count, 1U));
  const auto contactStates = front_.contactStates.read(features_.contacts ? count : 0, first);

  std::vector<glm::dvec2> metres(count);
  ticks_.toMetres(positions, metres);

  std::vector<Ball> balls(count);
  for (std::size_t i = 0; i < count; ++i) {
    const layout::BallProperties shape = shapes[features_.mixed ? i : 0];
    balls[i] = {.position = metres[i],
                .velocity = {velocities[i].x, velocities[i].y},
                .radius = shape.radius,
                .mass = shape.mass,
                .spin = contactStates.empty() ? 0 : contactStates[i].spin,
                .id = ids[i]};
    if (contactStates.empty()) continue;
    const glm::vec3 ahead = motionAhead(contactStates[i], next);
    balls[i].velocity -= glm::vec2(ahead);
    balls[i].spin -= ahead.z;
  }
  BallBuffers::forEachExtra([&](auto array, auto member, auto flag, auto) {
    auto ball = balls.begin();
    for (const auto value : (front_.*array).read(features_.*flag ? count : 0, first)) *ball++.*member = value;
  });
  return balls;
}

std::vector<Ball> BallStore::read(const layout::Step& next) const {
  const IdOrder places = order();
  std::vector<Ball> balls(places.balls());
  for (std::uint32_t first = 0; first < count_; first += transferSize) {
    const std::vector<Ball> part =
        readSlots(first, std::min<std::uint32_t>(transferSize, count_ - first), next);
    places.forEach(first, part.size(), [&](std::size_t k, std::size_t place) { balls[place] = part[k]; });
  }
  return balls;
}

void BallStore::transfer(const Archive& archive, bool traced) {
  std::uint32_t count = count_;
  BallFeatures features = features_;
  archive.value("slots", count);
  archive.value("next_id", nextId_);
  archive.value("mixed", features.mixed);

  archive.value("has_contacts", features.contacts);
  sizes_.transfer(archive);
  if (archive.isRestoring()) {
    BallBuffers::forEachExtra([&](auto, auto, auto flag, auto key) { features.*flag = archive.has(key); });
    features.hasForces = archive.has("pull");
    features.hasDeferredEdits = archive.has("fate");
    features.countsImages = archive.has("laps");
    features.hasLiquid = archive.has("flow");
    features.sleeps = archive.has("calm");
    Archive::require(!features.sleeps || features.contacts, "calm");
    Archive::require(!features.hasDeferredEdits || (features.mixed && features.coloured), "fate");
    // Reading one array first keeps a false count from claiming memory.
    std::vector<std::uint32_t> ids;
    archive.rows<std::uint32_t>("id", ids);
    Archive::require(ids.size() == count, "id");
    // A sort would give two balls of one id the same slot, and leave another with a stale chain of contacts.
    if (features.contacts) {
      std::erase(ids, NO_BALL);
      std::ranges::sort(ids);
      Archive::require(std::ranges::adjacent_find(ids) == ids.end(), "id");
    }
    reserve(count, features);
    count_ = count;
  }

  features.traced = traced;
  BallBuffers::forEach(
      features, [&]<typename T, typename Number>(Buffer<T> BallBuffers::*array, std::string_view key, Number,
                                                 bool isNeeded) {
        constexpr bool isShared = std::is_same_v<T, layout::BallProperties>;
        if (key.empty() || !(isNeeded || isShared)) return;
        const std::size_t size = isNeeded ? count : 1;
        std::vector<T> values = archive.isRestoring() ? std::vector<T>(size) : (front_.*array).read(size);
        // Where a contact lies in the log is a matter of chance. ContactStore saves the contacts themselves.
        if constexpr (std::is_same_v<T, layout::ContactState>) {
          for (T& value : values) value.logged = 0;
        }
        archive.fixedRows<Number>(key, values);
        if (!archive.isRestoring()) return;
        (front_.*array).write(values);
        if constexpr (isShared) {
          if (!isNeeded) back_.properties.write(values);
          const auto isCounted = [&](T ball) {
            return ball.radius >= sizes_.minRadius && ball.radius <= sizes_.maxRadius && ball.mass > 0;
          };
          Archive::require(count == 0 || std::ranges::all_of(values, isCounted), key);
        }
      });
}

}  // namespace balls
