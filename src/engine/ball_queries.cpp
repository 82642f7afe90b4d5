#include "engine/ball_queries.hpp"

#include <bit>

namespace balls {

BallQueries::BallQueries(Device& device)
    : device_(&device),
      findNearest_(device, "edit.cl", "findNearest"),
      findSlot_(device, "edit.cl", "findSlot"),
      removeFromId_(device, "edit.cl", "removeFromId"),
      findWithin_(device, "edit.cl", "findWithin"),
      applyBrush_(device, "edit.cl", "applyBrush"),
      answer_(device, 2) {}

std::optional<Nearest> BallQueries::nearest(const State& state, const layout::Step& step, glm::dvec2 point,
                                            double within) {
  answer_.write(std::array{NO_BALL, NO_BALL});
  for (const std::uint32_t secondRun : {0U, 1U}) {
    findNearest_.run(device_->spread(step.count), step, state.buffers().arguments(),
                     state.ticks().fromMetres(point), static_cast<float>(within), secondRun, answer_);
  }
  const auto gapAndId = answer_.read(2);
  if (gapAndId[1] == NO_BALL) return {};
  return Nearest{gapAndId[1], std::bit_cast<float>(gapAndId[0])};
}

std::optional<std::uint32_t> BallQueries::slotOf(const State& state, std::uint32_t id) {
  answer_.set(0, NO_BALL);
  findSlot_.run(device_->spread(state.count()), state.count(), state.buffers().ids, id, answer_);
  const std::uint32_t slot = answer_.get(0);
  return slot == NO_BALL ? std::nullopt : std::optional(slot);
}

void BallQueries::removeFromId(const State& state, std::uint32_t firstId) {
  removeFromId_.run(device_->spread(state.count()), state.count(), state.buffers().ids, firstId);
}

std::vector<Ball> BallQueries::within(const State& state, const layout::Step& step, const Region& region) {
  std::uint32_t found = 256;
  do {
    discs_.reserve(*device_, found);
    answer_.clear();
    findWithin_.run(device_->spread(step.count), step, state.buffers().arguments(),
                    state.ticks().fromMetres(region.centre()), toFloat2(region.size() / 2.0), answer_,
                    static_cast<std::uint32_t>(discs_.size()), discs_);
    found = answer_.get(0);
  } while (found > discs_.size());
  std::vector<Ball> balls;
  for (const layout::float4& disc : discs_.read(found)) {
    balls.push_back({.position = region.centre() + glm::dvec2(disc.x, disc.y), .radius = disc.z});
  }
  return balls;
}

void BallQueries::brush(const State& state, const layout::Step& step, const layout::Brush& brush) {
  applyBrush_.run(device_->spread(step.count), step, state.buffers().arguments(), brush);
}

}  // namespace balls
