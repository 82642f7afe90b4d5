#include "engine/forces/distant.hpp"

#include "engine/forces/tree.hpp"
#include "engine/matter/material_table.hpp"

namespace balls {

static bool hasCharges(const FrameState& frame) {
  return frame.settings().coulomb != 0 && frame.store().features().charged;
}

bool DistantForces::act(const FrameState& frame) {
  return frame.settings().gravitation != 0 || hasCharges(frame);
}

void DistantForces::enqueue(const FrameState& frame, ForceLaunch& launch) {
  const BallStore& store = frame.store();
  const bool needsTree = act(frame) && store.count() > device_->tuning().directBalls;
  if (!needsTree) tree_.reset();
  if (!act(frame)) return;
  const Settings& world = frame.settings();
  const double units = unitsPerMetre(world);
  // A potential with a length of its own may let balls come far closer than their radii say.
  const double core = frame.materials().attraction().range > 0 ? CORE / 100 : CORE;
  layout::DistantLaw law{toFloat2(store.ticks().metresPerTick() * units), static_cast<float>(units),
                         static_cast<float>(core * units)};
  if (needsTree && !tree_) tree_ = std::make_shared<Tree>(*device_);
  if (needsTree) tree_->enqueueOrder(store, launch.step, law);
  const auto sum = [&](double constant, bool isOfCharges) {
    law.coupling = static_cast<float>(constant * units);
    if (needsTree) return tree_->enqueueSum(store, law, isOfCharges, launch);
    (isOfCharges ? sumCharges_ : sumMasses_)
        .run(pullLaunch(device_->tuning(), store.count()), launch.step, store.buffers().arguments(),
             launch.status, launch.load, law, std::exchange(launch.isFirst, 0));
  };
  if (world.gravitation != 0) sum(world.gravitation, false);
  if (hasCharges(frame)) sum(-world.coulomb, true);
}

}  // namespace balls
