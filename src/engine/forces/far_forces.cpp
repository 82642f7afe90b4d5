#include "engine/forces/far_forces.hpp"

namespace balls {

void FarForces::assemble(const FrameState& frame) {
  fields.assemble(frame);
  bodies.assemble(frame, fields);
  const bool acts =
      fields.hasFields() || fields.propels() || bodies.pullsBalls() || DistantForces::act(frame);
  if (!acts) distant_ = DistantForces(*device_);
  greatest_ = Buffer<layout::ForceLoad>(*device_, acts ? 1 : 0);
  load_ = {};
}

void FarForces::enqueue(const FrameState& frame, const layout::Step& step,
                        const Buffer<layout::EpochStatus>& status, const layout::ForceLoad& most) {
  ForceLaunch launch{step, status, {greatest_, most}};
  fields.enqueue(frame.store(), launch);
  distant_.enqueue(frame, launch);
  bodies.enqueue(frame, fields, launch);
}

void FarForces::readLoad() {
  if (empty()) return;
  load_ = greatest_.get(0);
  greatest_.clear();
}

// The names here are part of the snapshot format.
void FarForces::transfer(const Archive& archive) {
  if (empty()) return;
  std::vector loads{load_};
  archive.fixedRows<float>("force_load", loads);
  load_ = loads.front();
  archive.buffer<float>("force_load_of_epoch", greatest_, 1);
  bodies.transfer(archive);
}

}  // namespace balls
