#include "engine/measure/queries.hpp"

#include <bit>

#include "engine/storage/ball_kernel.hpp"

namespace balls {

std::optional<std::uint32_t> slotOf(const FrameState& frame, std::uint32_t id) {
  const Buffer answer(frame.device(), std::vector{NO_BALL});
  runOnBalls(frame, "edits/queries.cl", "findSlot", id, answer);
  const std::uint32_t slot = answer.get(0);
  return slot == NO_BALL ? std::nullopt : std::optional(slot);
}

std::optional<Ball> findBall(const FrameState& frame, std::uint32_t id) {
  const auto slot = slotOf(frame, id);
  return slot ? std::optional(frame.store().readSlots(*slot, 1, frame.nextStep()).front()) : std::nullopt;
}

std::optional<Ball> ballNear(const FrameState& frame, glm::dvec2 point, double within) {
  const Buffer answer(frame.device(), std::vector{NO_BALL, NO_BALL});
  for (const std::uint32_t secondRun : {0U, 1U})
    runOnBalls(frame, "edits/queries.cl", "findNearest", frame.ticks().fromMetres(point),
               static_cast<float>(within), secondRun, answer);
  const std::uint32_t id = answer.get(1);
  return id == NO_BALL ? std::nullopt : findBall(frame, id);
}

std::vector<Ball> ballsWithin(const FrameState& frame, const Region& region) {
  const Buffer<std::uint32_t> answer(frame.device(), 1);
  Buffer<layout::float4> discs;
  std::uint32_t found = 4096;
  do {
    discs.reserve(frame.device(), found);
    answer.clear();
    runOnBalls(frame, "edits/queries.cl", "findWithin", frame.ticks().fromMetres(region.centre()),
               toFloat2(region.size() / 2.0), answer, static_cast<std::uint32_t>(discs.size()), discs);
    found = answer.get(0);
  } while (found > discs.size());
  std::vector<Ball> near;
  near.reserve(found);
  for (const layout::float4& disc : discs.read(found))
    near.push_back({.position = region.centre() + glm::dvec2(disc.x, disc.y),
                    .radius = disc.z,
                    .id = std::bit_cast<std::uint32_t>(disc.w)});
  return near;
}

}  // namespace balls
