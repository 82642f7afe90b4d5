#include "engine/frame_state.hpp"

#include "engine/limits.hpp"
#include "engine/system.hpp"

namespace balls {

Device& FrameState::device() const {
  return *system_->device;
}

const Settings& FrameState::settings() const {
  return system_->model.settings;
}

const Matter& FrameState::matter() const {
  return materials().matter;
}

const MaterialTable& FrameState::materials() const {
  return system_->model.materials;
}

const std::vector<ForceField>& FrameState::forceFields() const {
  return system_->model.forceFields;
}

const std::optional<MouseJoint>& FrameState::mouse() const {
  return system_->model.mouse;
}

std::uint16_t FrameState::laterGroup() const {
  return system_->model.laterGroup;
}

double FrameState::time() const {
  return system_->state.controller.time();
}

std::uint64_t FrameState::steps() const {
  return system_->state.controller.steps();
}

double FrameState::timeStep() const {
  const StepPlan& plan = system_->state.controller.plan();
  return plan.h * plan.stride;
}

double FrameState::lastStep() const {
  return system_->state.controller.lastStep();
}

BoundText FrameState::stepLimit() const {
  return textOf(system_->state.controller.plan().bound);
}

layout::Step FrameState::nextStep() const {
  return system_->nextStep();
}

std::uint32_t FrameState::count() const {
  return store().count();
}

std::uint32_t FrameState::asleep() const {
  return system_->state.sleep.count();
}

std::uint32_t FrameState::nextId() const {
  return store().nextId();
}

const SizeStatistics& FrameState::sizes() const {
  return store().sizes();
}

const Ticks& FrameState::ticks() const {
  return store().ticks();
}

std::vector<Ball> FrameState::balls() const {
  return store().read(nextStep());
}

const BallStore& FrameState::store() const {
  return system_->state.balls;
}

const Broadphase& FrameState::broadphase() const {
  return system_->state.broadphase;
}

const Components& FrameState::components() const {
  return system_->state.components;
}

const Emitters& FrameState::emitters() const {
  return system_->state.emitters;
}

const Rankings& FrameState::rankings() const {
  return system_->state.rankings;
}

const Links& FrameState::links() const {
  return system_->state.links;
}

const Mechanism& FrameState::mechanism() const {
  return system_->state.mechanism;
}

const FarForces& FrameState::farForces() const {
  return system_->state.farForces;
}

const Liquids& FrameState::liquids() const {
  return system_->state.liquids;
}

bool FrameState::hasLiquid() const {
  return store().features().hasLiquid;
}

bool FrameState::isLiquid(const Ball& ball) const {
  return balls::isLiquid(matter(), emitters().list(), ball.group);
}

const Trend& FrameState::trend() const {
  return system_->model.trend;
}

bool FrameState::losesEnergy() const {
  if (settings().stiffness) return true;
  return materials().empty() ? needsContacts(settings()) || components().needContacts()
                             : materials().losesEnergy();
}

bool FrameState::mayOverlap() const {
  return system_->state.mayOverlap;
}

double FrameState::lastOverlap() const {
  return system_->state.lastOverlap;
}

bool FrameState::isSupplied() const {
  return system_->state.drive.canSupply() || mouse() || settings().canSupplyEnergy() ||
         farForces().fields.canSupplyEnergy();
}

}  // namespace balls
