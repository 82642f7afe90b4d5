#include "engine/state.hpp"

#include <algorithm>

#include "core/parallel.hpp"
#include "engine/limits.hpp"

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
  }
}

}  // namespace

void State::reserve(std::size_t count, BallFeatures features) {
  if (count > front_.ids.size() || features != features_) requireRoom(device_->info(), count, features);
  // Spare room lets balls be added one by one at a constant cost each.
  const std::size_t capacity =
      count > front_.ids.size() ? count + count_ / 8 + 1 : std::max<std::size_t>(front_.ids.size(), 1);
  const std::size_t padded = capacity + VECTOR_SLOTS;
  for (BallBuffers* buffers : {&front_, &back_}) {
    buffers->positions.reserve(*device_, padded);
    buffers->velocities.reserve(*device_, capacity);
    buffers->ids.reserve(*device_, capacity);
    buffers->shapes.reserve(*device_, features.mixed ? padded : 1);
    buffers->colours.reserve(*device_, features.coloured ? capacity : 0);
    buffers->previousPositions.reserve(*device_, features.anchored ? capacity : 0);
    if (features.contacts) {
      buffers->contactStates.reserve(*device_, capacity);
      buffers->contactKeys.reserve(*device_, capacity * CONTACT_SLOTS);
      buffers->contacts.reserve(*device_, capacity * CONTACT_SLOTS);
    } else {
      buffers->contactStates = {};
      buffers->contactKeys = {};
      buffers->contacts = {};
    }
  }
  if (features.mixed && !features_.mixed) front_.shapes.write(std::vector(count_, front_.shapes.get(0)));
  features_ = features;
}

void State::setContacts(bool wanted) {
  BallFeatures features = features_;
  features.contacts = wanted;
  reserve(count_, features);
}

void State::addPreviousPositions() {
  BallFeatures features = features_;
  features.anchored = true;
  reserve(count_, features);
}

void State::expect(std::span<const Ball> balls) {
  admit(balls, count_);
}

void State::admit(std::span<const Ball> balls, std::size_t count) {
  SizeStatistics sizes = sizes_;
  sizes.add(balls);
  BallFeatures features = features_;
  features.mixed = !sizes.isUniform();
  features.coloured |= std::ranges::any_of(balls, [](const Ball& ball) { return ball.colour != 0; });
  features.contacts |= std::ranges::any_of(balls, [](const Ball& ball) { return ball.spin != 0; });
  reserve(count, features);
  sizes_ = std::move(sizes);
}

void State::append(std::span<const Ball> balls) {
  if (balls.empty()) return;
  admit(balls, count_ + balls.size());
  const BallFeatures& features = features_;

  const auto position = [&](const Ball& ball) { return ticks_.fromMetres(ball.position); };
  writeField(front_.positions, count_, balls, position);
  if (features.anchored) writeField(front_.previousPositions, count_, balls, position);
  writeField(front_.velocities, count_, balls, [](const Ball& ball) {
    return layout::float2{ball.velocity.x, ball.velocity.y};
  });
  writeField(front_.ids, count_, balls, &Ball::id);
  const auto shape = [](const Ball& ball) { return layout::BallProperties{ball.radius, ball.mass}; };
  if (features.mixed) {
    writeField(front_.shapes, count_, balls, shape);
  } else {
    front_.shapes.set(0, shape(balls.front()));
    back_.shapes.set(0, shape(balls.front()));
  }
  if (features.coloured) writeField(front_.colours, count_, balls, &Ball::colour);
  if (features.contacts) {
    writeField(front_.contactStates, count_, balls, [](const Ball& ball) {
      layout::ContactState grip{};
      grip.spin = ball.spin;
      return grip;
    });
    const std::vector<layout::ContactKey> unused(balls.size() * CONTACT_SLOTS);
    front_.contactKeys.write(unused, std::size_t{count_} * CONTACT_SLOTS);
  }
  count_ += static_cast<std::uint32_t>(balls.size());
  nextId_ = std::max(nextId_, std::ranges::max(balls, {}, &Ball::id).id + 1);
}

std::vector<Ball> State::readSlots(std::uint32_t first, std::uint32_t count) const {
  const auto positions = front_.positions.read(count, first);
  const auto velocities = front_.velocities.read(count, first);
  const auto ids = front_.ids.read(count, first);
  const auto shapes =
      features_.mixed ? front_.shapes.read(count, first) : front_.shapes.read(std::min(count, 1U));
  const auto colours = front_.colours.read(features_.coloured ? count : 0, first);
  const auto contactStates = front_.contactStates.read(features_.contacts ? count : 0, first);

  std::vector<Ball> balls(count);
  for (std::size_t i = 0; i < count; ++i) {
    const layout::BallProperties shape = shapes[features_.mixed ? i : 0];
    balls[i] = {.position = ticks_.toMetres(positions[i]),
                .velocity = {velocities[i].x, velocities[i].y},
                .radius = shape.radius,
                .mass = shape.mass,
                .spin = contactStates.empty() ? 0 : contactStates[i].spin,
                .id = ids[i],
                .colour = colours.empty() ? 0 : colours[i]};
  }
  return balls;
}

std::vector<Ball> State::read() const {
  std::vector<Ball> balls;
  balls.reserve(count_);
  for (std::uint32_t first = 0; first < count_; first += transferSize) {
    std::ranges::copy_if(readSlots(first, std::min<std::uint32_t>(transferSize, count_ - first)),
                         std::back_inserter(balls), [](const Ball& ball) { return ball.id != NO_BALL; });
  }
  std::ranges::sort(balls, {}, &Ball::id);
  return balls;
}

void State::transfer(const Archive& archive, bool withAnchors) {
  std::uint32_t count = count_;
  BallFeatures features = features_;
  archive.value("slots", count);
  archive.value("next_id", nextId_);
  archive.value("mixed", features.mixed);
  archive.value("coloured", features.coloured);
  archive.value("has_contacts", features.contacts);
  sizes_.transfer(archive);
  // Reading one array first keeps a false count from claiming memory.
  std::vector<std::uint32_t> ids = front_.ids.read(count_);
  archive.rows<std::uint32_t>("id", ids);
  Archive::require(ids.size() == count, "id");
  reserve(count, features);
  count_ = count;
  front_.ids.write(ids);

  const std::size_t contactStates = features.contacts ? count : 0;
  archive.buffer<std::int32_t>("ticks", front_.positions, count);
  archive.buffer<float>("velocity", front_.velocities, count);
  const auto shapes = archive.buffer<float>("shape", front_.shapes, features.mixed ? count : 1);
  archive.buffer<std::uint32_t>("colour", front_.colours, features.coloured ? count : 0);
  archive.buffer<std::int32_t>("anchor", front_.previousPositions, withAnchors ? count : 0);
  archive.buffer<float>("grip", front_.contactStates, contactStates);
  archive.buffer<std::uint32_t>("contact_key", front_.contactKeys, contactStates * CONTACT_SLOTS);
  archive.buffer<float>("contact", front_.contacts, contactStates * CONTACT_SLOTS);
  if (!features.mixed) back_.shapes.write(shapes);
  Archive::require(count == 0 || std::ranges::all_of(shapes,
                                                     [&](layout::BallProperties shape) {
                                                       return shape.radius >= sizes_.minRadius &&
                                                              shape.radius <= sizes_.maxRadius &&
                                                              shape.mass > 0;
                                                     }),
                   "shape");
}

}  // namespace balls
