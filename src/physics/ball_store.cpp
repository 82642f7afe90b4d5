#include "physics/ball_store.hpp"

#include <algorithm>

#include "physics/limits.hpp"

namespace balls {
namespace {

constexpr std::size_t transferSize = std::size_t{1} << 20;  // balls at a time, which bounds the host's memory

template <typename T, typename Field>
void writeField(const Buffer<T>& buffer, std::size_t first, std::span<const Ball> balls, const Field& field) {
  std::vector<T> values;
  for (std::size_t done = 0; done < balls.size(); done += transferSize) {
    values.resize(std::min(transferSize, balls.size() - done));
    std::ranges::transform(balls.subspan(done, values.size()), values.begin(), field);
    buffer.write(values, first + done);
  }
}

}  // namespace

void BallStore::reserve(std::size_t count, BallFeatures features) {
  if (count > front_.ids.size() || features != features_) requireRoom(device_->info(), count, features);
  // Spare room lets balls be added one by one at a constant cost each.
  const std::size_t capacity = count > front_.ids.size() ? count + count_ / 8 + 1 : front_.ids.size();
  const std::size_t padded = capacity + VECTOR_SLOTS;
  for (BallBuffers* buffers : {&front_, &back_}) {
    buffers->positions.reserve(*device_, padded);
    buffers->velocities.reserve(*device_, capacity);
    buffers->ids.reserve(*device_, capacity);
    buffers->shapes.reserve(*device_, features.mixed ? padded : 1);
    buffers->colours.reserve(*device_, features.coloured ? capacity : 0);
    if (features.contacts) {
      buffers->grips.reserve(*device_, capacity);
      buffers->contactKeys.reserve(*device_, capacity * CONTACT_SLOTS);
      buffers->contacts.reserve(*device_, capacity * CONTACT_SLOTS);
    } else {
      buffers->grips = {};
      buffers->contactKeys = {};
      buffers->contacts = {};
    }
  }
  if (features.mixed && !features_.mixed) front_.shapes.write(std::vector(count_, front_.shapes.get(0)));
  features_ = features;
}

void BallStore::setContacts(bool wanted) {
  BallFeatures features = features_;
  features.contacts = wanted;
  reserve(count_, features);
}

void BallStore::append(std::span<const Ball> balls) {
  if (balls.empty()) return;
  Census census = census_;
  census.add(balls);
  BallFeatures features = features_;
  features.mixed = !census.isUniform();
  features.coloured |= std::ranges::any_of(balls, [](const Ball& ball) { return ball.colour != 0; });
  features.contacts |= std::ranges::any_of(balls, [](const Ball& ball) { return ball.spin != 0; });
  reserve(count_ + balls.size(), features);
  census_ = std::move(census);

  writeField(front_.positions, count_, balls,
             [&](const Ball& ball) { return ticks_.fromMetres(ball.position); });
  writeField(front_.velocities, count_, balls, [](const Ball& ball) {
    return layout::float2{ball.velocity.x, ball.velocity.y};
  });
  writeField(front_.ids, count_, balls, &Ball::id);
  const auto shape = [](const Ball& ball) { return layout::Shape{ball.radius, ball.mass}; };
  if (features.mixed) {
    writeField(front_.shapes, count_, balls, shape);
  } else {
    front_.shapes.set(0, shape(balls.front()));
    back_.shapes.set(0, shape(balls.front()));
  }
  if (features.coloured) writeField(front_.colours, count_, balls, &Ball::colour);
  if (features.contacts) {
    writeField(front_.grips, count_, balls, [](const Ball& ball) {
      layout::Grip grip{};
      grip.spin = ball.spin;
      return grip;
    });
    const std::vector<layout::ContactKey> unused(balls.size() * CONTACT_SLOTS);
    front_.contactKeys.write(unused, std::size_t{count_} * CONTACT_SLOTS);
  }
  count_ += static_cast<std::uint32_t>(balls.size());
  nextId_ = std::max(nextId_, std::ranges::max(balls, {}, &Ball::id).id + 1);
}

std::vector<Ball> BallStore::readSlots(std::uint32_t first, std::uint32_t count) const {
  const auto positions = front_.positions.read(count, first);
  const auto velocities = front_.velocities.read(count, first);
  const auto ids = front_.ids.read(count, first);
  const auto shapes =
      features_.mixed ? front_.shapes.read(count, first) : front_.shapes.read(std::min(count, 1U));
  const auto colours = front_.colours.read(features_.coloured ? count : 0, first);
  const auto grips = front_.grips.read(features_.contacts ? count : 0, first);

  std::vector<Ball> balls(count);
  for (std::size_t i = 0; i < count; ++i) {
    const layout::Shape shape = shapes[features_.mixed ? i : 0];
    balls[i] = {.position = ticks_.toMetres(positions[i]),
                .velocity = {velocities[i].x, velocities[i].y},
                .radius = shape.radius,
                .mass = shape.mass,
                .spin = grips.empty() ? 0 : grips[i].spin,
                .id = ids[i],
                .colour = colours.empty() ? 0 : colours[i]};
  }
  return balls;
}

std::vector<Ball> BallStore::read() const {
  std::vector<Ball> balls;
  balls.reserve(count_);
  for (std::uint32_t first = 0; first < count_; first += transferSize) {
    std::ranges::copy_if(readSlots(first, std::min<std::uint32_t>(transferSize, count_ - first)),
                         std::back_inserter(balls), [](const Ball& ball) { return ball.id != NO_BALL; });
  }
  std::ranges::sort(balls, {}, &Ball::id);
  return balls;
}

}  // namespace balls
