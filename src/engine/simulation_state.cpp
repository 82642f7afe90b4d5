// The members of Simulation that save and restore it. The names here are part of the snapshot format.
#include <cmath>

#include "engine/simulation.hpp"

namespace balls {

void Simulation::transfer(const Archive& archive) {
  archive.value("time", time_);
  archive.value("steps", steps_);
  archive.value("emitted", emitted_);
  archive.value("removed_by_hand", removedByHand_);
  archive.value("averages_start", averagesStart_);
  archive.value("collision_rate", collisionRate_);
  archive.value("needs_support", needsSupport_);
  archive.value("may_overlap", mayOverlap_);
  archive.value("plan_step", plan_.h);
  archive.value("plan_speed_limit", plan_.speedLimit);
  archive.value("plan_reach", plan_.reach);
  archive.value("plan_stiffness", plan_.stiffness);
  archive.value("epoch_length", epoch_.length);
  archive.value("epoch_steps", epoch_.steps);
  archive.value("epoch_seconds", epoch_.seconds);
  Archive::require(epoch_.steps < epoch_.length && epoch_.length <= EPOCH_STEPS, "epoch_steps");
  Archive::require(plan_.h > 0 && std::isfinite(plan_.h + plan_.speedLimit + time_), "plan_step");
  averages_.transfer(archive);
  emitters_.transfer(archive);
  state_.transfer(archive, !components().empty());
  if (archive.isRestoring()) stepper_.partition(settings_, state_);
  stepper_.transfer(archive, state_, parameters());

  // Another device may need more tallies than were saved, or fewer.
  std::vector<layout::CollisionCounters> tallies = tallies_.read(tallies_.size());
  archive.rows<std::uint32_t>("tallies", tallies);
  if (archive.isRestoring()) {
    tallies.resize(std::max(tallies.size(), stepper_.tallyCount(count())));
    tallies_ = Buffer(*device_, tallies);
    epoch_.start = meter_.read(settings_, state_, parameters());
  }
  archive.value("epoch_start_balls", epoch_.start.values.balls);
  archive.value("epoch_start_temperature", epoch_.start.values.temperature);
}

Arrays Simulation::save() {
  Arrays state;
  transfer(Archive::saving(state));
  return state;
}

void Simulation::restore(const Arrays& state) {
  transfer(Archive::restoring(state));
  coverComponents();
}

}  // namespace balls
