#include "engine/forces/fields.hpp"

#include "engine/emitters.hpp"
#include "engine/storage/ball_store.hpp"

namespace balls {
namespace {

layout::UniformField uniformFieldOf(const ForceField& field, const Settings& world) {
  const Region region = field.regionIn(world);
  Region reach = region;
  glm::dvec2 period(0);
  for (int axis = 0; axis < 2; ++axis) {
    if (world.isPeriodic(axis) && !field.spans(world, axis)) {
      period[axis] = world.size[axis];
      continue;
    }
    if (region.low[axis] <= 0) reach.low[axis] = -world.size[axis];
    if (region.high[axis] >= world.size[axis]) reach.high[axis] = 2 * world.size[axis];
  }
  const AirDrag drag = field.drag.value_or(AirDrag());
  return {.low = toFloat2(reach.low),
          .high = toFloat2(reach.high),
          .origin = toFloat2(region.low),
          .acceleration = toFloat2(field.acceleration),
          .electric = toFloat2(field.electric),
          .wind = toFloat2(drag.wind),
          .hasPotential = {world.isPeriodic(0) ? 0.0F : 1.0F, world.isPeriodic(1) ? 0.0F : 1.0F},
          .period = toFloat2(period),
          .magnetic = static_cast<float>(field.magnetic),
          .linear = static_cast<float>(drag.linear),
          .quadratic = static_cast<float>(drag.quadratic)};
}

// In the order of a census, or none if no group drives itself.
std::vector<layout::Propeller> propellersOf(const FrameState& frame) {
  std::vector<layout::Propeller> all;
  const auto add = [&](const BallMaterial& material) {
    const Propulsion own = material.propulsion.value_or(Propulsion());
    all.push_back({static_cast<float>(own.speed), static_cast<float>(own.diffusion),
                   static_cast<float>(own.rate.value_or(0)), material.propulsion ? 1U : 0U});
  };
  std::ranges::for_each(frame.matter().groups, add, &Matter::Group::material);
  add({});
  std::ranges::for_each(frame.emitters().list(), add, &Emitter::material);
  if (std::ranges::none_of(all, &layout::Propeller::isOn)) all.clear();
  return all;
}

}  // namespace

void FieldForces::assemble(const FrameState& frame) {
  std::vector<layout::UniformField> fields;
  propellers_ = Buffer(*device_, propellersOf(frame));
  groupCount_ = static_cast<std::uint32_t>(frame.matter().groups.size());
  isMagnetic_ = false;
  canSupplyEnergy_ = propels();
  for (const ForceField& field : frame.forceFields()) {
    if (!field.enabled) continue;
    fields.push_back(uniformFieldOf(field, frame.settings()));
    isMagnetic_ |= field.magnetic != 0;
    canSupplyEnergy_ |= field.canSupplyEnergy(frame.settings());
  }
  fields_ = Buffer(*device_, fields);
}

void FieldForces::enqueue(const BallStore& store, ForceLaunch& launch) {
  if (!hasFields() && !propels()) return;
  apply_.run(device_->spreadInLoops(store.count()), launch.step, store.buffers().arguments(), launch.status,
             launch.load, arguments(), propellers_, groupCount_, propellers_.count());
  launch.isFirst = 0;
}

void FieldForces::enqueueTurn(const BallStore& store, const layout::Step& step,
                              const Buffer<layout::EpochStatus>& status, bool isBefore) {
  if (!isMagnetic_ || !store.features().charged) return;
  turn_.run(device_->spreadInLoops(store.count()), step, store.buffers().arguments(), status, arguments(),
            isBefore ? 1.0F : -1.0F);
}

glm::dvec2 magneticForceOn(const FrameState& frame, const Ball& ball) {
  double sum = 0;
  for (const ForceField& field : frame.forceFields()) {
    if (field.enabled && field.regionIn(frame.settings()).holds(ball.position)) sum += field.magnetic;
  }
  return sum * ball.charge * glm::dvec2(ball.velocity.y, -ball.velocity.x);
}

}  // namespace balls
