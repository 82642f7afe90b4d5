#include "engine/measure/ball_picker.hpp"
#include "engine/storage/ball_kernel.hpp"

namespace balls {

std::optional<std::vector<PickedBall>> BallPicker::pick(const FrameState& frame,
                                                        std::vector<std::uint32_t> ids, const Region& region,
                                                        std::uint32_t maximum) {
  maximum = std::min(maximum, frame.count());
  std::ranges::sort(ids);
  ids_.reserve(frame.device(), ids.size());
  ids_.write(ids);
  picked_.reserve(frame.device(), maximum + 1);
  picked_.set(0, {});
  const glm::vec2 low(region.low), high(region.high);
  runOnBalls(frame, "edits/queries.cl", "pickBalls", ids_, static_cast<std::uint32_t>(ids.size()),
             layout::float4{low.x, low.y, high.x, high.y}, maximum, picked_);
  const std::vector<layout::PickedBall> records = picked_.read(maximum + 1);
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
                      .group = groupIndex(own.group)},
                     glm::vec2(own.resultant.x, own.resultant.y) * own.mass});
  }
  std::ranges::sort(balls, {}, &Ball::id);
  return balls;
}

}  // namespace balls
