#include "engine/measure/queries.hpp"

#include <bit>

#include <algorithm>
#include "core/sorted.hpp"
#include "engine/storage/ball_kernel.hpp"
#include "layouts/readings.h"

namespace balls {

std::vector<std::uint32_t> idsOf(std::span<const Ball> balls) {
  std::vector<std::uint32_t> ids(balls.size());
  std::ranges::transform(balls, ids.begin(), &Ball::id);
  return ids;
}

std::vector<std::pair<std::uint32_t, std::size_t>> slotsOf(const FrameState& frame,
                                                           std::span<const std::uint32_t> ids) {
  if (ids.empty()) return {};
  std::vector<std::uint32_t> rising(ids.begin(), ids.end());
  sortUnique(rising);
  const Buffer answer(frame.device(), std::vector(rising.size(), NO_BALL));
  runOnBalls(frame, queryKernels, "findSlots", Buffer(frame.device(), rising), answer.count(), answer);
  const std::vector<std::uint32_t> slots = answer.read();
  std::vector<std::pair<std::uint32_t, std::size_t>> found;
  for (std::size_t k = 0; k < ids.size(); ++k) {
    if (const std::uint32_t slot = slots[rankAmong(rising, ids[k])]; slot != NO_BALL)
      found.emplace_back(slot, k);
  }
  std::ranges::sort(found);
  return found;
}

std::vector<std::optional<Ball>> findBalls(const FrameState& frame, std::span<const std::uint32_t> ids) {
  constexpr std::uint32_t widestRead = 4096;  // so many slots take about as long to read as one
  const auto slots = slotsOf(frame, ids);
  std::vector<std::optional<Ball>> balls(ids.size());
  for (auto own = slots.begin(); own != slots.end();) {
    const std::uint32_t first = own->first;
    const auto end = std::lower_bound(own, slots.end(), std::pair(first + widestRead, std::size_t{0}));
    const std::vector<Ball> part =
        frame.store().readSlots(first, end[-1].first - first + 1, frame.nextStep());
    for (; own != end; ++own) balls[own->second] = part[own->first - first];
  }
  return balls;
}

std::optional<Ball> findBall(const FrameState& frame, std::uint32_t id) {
  return findBalls(frame, {&id, 1}).front();
}

std::optional<Ball> ballNear(const FrameState& frame, glm::dvec2 point, double within) {
  const Buffer answer(frame.device(), std::vector{NO_BALL, NO_BALL});
  for (const std::uint32_t secondRun : {0U, 1U})
    runOnBalls(frame, queryKernels, "findNearest", frame.ticks().fromMetres(point),
               static_cast<float>(within), secondRun, answer);
  const std::uint32_t id = answer.get(1);
  return id == NO_BALL ? std::nullopt : findBall(frame, id);
}

std::vector<Ball> ballsWithin(const FrameState& frame, const Region& region) {
  std::vector<layout::float4> discs;
  for (std::uint32_t room = 0, found = 1024; found > room;) {
    room = found;
    const Buffer<layout::float4> listed(frame.device(), room + 1);
    runOnBalls(frame, queryKernels, "findWithin", frame.ticks().fromMetres(region.centre()),
               toFloat2(region.size() / 2.0), room, listed);
    discs = listed.read();
    found = std::bit_cast<std::uint32_t>(discs.front().x);
    discs.resize(std::min(found, room) + 1);
  }
  std::vector<Ball> near;
  for (const layout::float4& disc : std::span(discs).subspan(1))
    near.push_back({.position = region.centre() + glm::dvec2(disc.x, disc.y),
                    .radius = disc.z,
                    .id = std::bit_cast<std::uint32_t>(disc.w)});
  return near;
}

std::optional<std::vector<PickedBall>> pickBalls(const FrameState& frame, std::vector<std::uint32_t> ids,
                                                 const Region& region, std::uint32_t maximum) {
  maximum = std::min(maximum, frame.count());
  std::ranges::sort(ids);
  const Buffer<layout::PickedBall> picked(frame.device(), maximum + 1);
  const auto& [low, high] = region;
  runOnBalls(frame, queryKernels, "pickBalls", Buffer(frame.device(), ids),
             static_cast<std::uint32_t>(ids.size()), toFloat4(low.x, low.y, high.x, high.y), maximum, picked);
  const std::vector<layout::PickedBall> records = picked.read();
  if (records.front().id > maximum) return {};
  std::vector<PickedBall> balls;
  for (const layout::PickedBall& own : std::span(records).subspan(1, records.front().id)) {
    balls.push_back({{.position = frame.ticks().toMetres(own.position),
                      .velocity = {own.velocity.x, own.velocity.y},
                      .radius = own.radius,
                      .mass = own.mass,
                      .spin = own.spin,
                      .id = own.id,
                      .colour = own.colour,
                      .charge = own.charge,
                      .group = groupIndex(own.group)},
                     glm::vec2(own.resultant.x, own.resultant.y) * own.mass,
                     own.pressed,
                     own.spinning,
                     own.angle});
  }
  std::ranges::sort(balls, {}, &Ball::id);
  return balls;
}

std::vector<PickedBall> pickBalls(const FrameState& frame, const std::vector<std::uint32_t>& ids) {
  if (ids.empty()) return {};
  return pickBalls(frame, ids, {}, static_cast<std::uint32_t>(ids.size()))
      .value_or(std::vector<PickedBall>());
}

}  // namespace balls
