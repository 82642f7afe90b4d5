// What is simulated, in two parts: the Model, which only edits change, and the State, which steps change too.
#pragma once

#include "engine/bodies/mechanism.hpp"
#include "engine/broadphase/broadphase.hpp"
#include "engine/colliders/components.hpp"
#include "engine/contacts/sleep.hpp"
#include "engine/emitters.hpp"
#include "engine/faults/fault_log.hpp"
#include "engine/forces/far_forces.hpp"
#include "engine/liquid/liquids.hpp"
#include "engine/matter/links.hpp"
#include "engine/matter/material_table.hpp"
#include "engine/rules/nursery.hpp"
#include "engine/rules/ranking.hpp"
#include "engine/stepping/epoch_log.hpp"
#include "engine/stepping/heat_bath.hpp"
#include "engine/stepping/step_controller.hpp"
#include "engine/storage/ball_kernel.hpp"
#include "model/film/gestures.hpp"

namespace balls {

/// Among more balls than this, an edit tidies up only as much as it can within a frame.
inline constexpr std::uint32_t maxBallsTidied = 50'000;

/// The laws of a world. A step only reads them.
struct Model {
  Settings settings;
  MaterialTable materials;
  std::vector<ForceField> forceFields;
  std::optional<MouseJoint> mouse{};
  Trend trend{};
  std::uint16_t laterGroup = 0;  ///< of the balls that are added to the scene's own
};

/// All that time changes. Components, emitters and links are here because they move, count and break.
struct State {
  BallStore balls;
  Components components;
  Emitters emitters;
  Links links;
  Mechanism mechanism;
  FarForces farForces;
  Broadphase broadphase;
  HeatBath bath;
  EpochLog epoch;
  Observables observables;
  StepController controller{};
  Liquids liquids{};
  Sleep sleep{};
  FaultLog faults{};
  HitList hitList{};
  Rankings rankings{};
  Nursery nursery{};
  Drive drive{};           ///< at the start of the epoch
  double lastOverlap = 0;  ///< in diameters, of the last epoch; no step depends on it
  bool mayOverlap = true;
  std::uint64_t emitted = 0;
  std::uint64_t removedByHand = 0;
};

/// A model and its state on one device, with the changes that must keep the state's parts in agreement. Only
/// the engine and Simulation::edit() see one. All else reads a FrameState.
struct System {
  System(Device& owner, const Settings& world, const Apparatus& apparatus);

  [[nodiscard]] FrameState frame() const { return *this; }
  [[nodiscard]] layout::Step nextStep() const;
  /// The same for a later step of the epoch.
  [[nodiscard]] layout::Step laterStep(layout::Step next, std::uint32_t stepsAhead,
                                       const Interval& interval) const;
  /// If so, part of the overlaps that an edit makes are left to the law.
  [[nodiscard]] bool isCrowdInMidRun() const {
    return state.controller.steps() > 0 && state.balls.count() > maxBallsTidied;
  }

  /// The balls that are due from these emitters, where there is room for them.
  [[nodiscard]] std::vector<Ball> emitFrom(Emitters& sources, double time, double lastStep = 0) const;
  /// Replaces all balls. These keep their ids.
  void fill(std::span<const Ball> first);
  /// Gives them new ids.
  void append(std::vector<Ball> added, bool keepsGroups = false);
  /// Puts the balls in these slots at these places, as if they had always been there.
  void moveSlots(const std::vector<std::uint32_t>& slots, const std::vector<layout::int2>& places);
  /// Prepares for an epoch with this start, from the components and the thermostat.
  void updateDrive(const Reading& start);
  /// Gives the balls the arrays that the components' rules need.
  void admitRules() {
    if (state.components.rules().changeBalls()) state.balls.addDeferredEdits();
  }
  void dropEmptySlots(std::uint64_t alive);
  void sort() { state.broadphase.sort(state.balls, nextStep()); }
  void partition() { state.broadphase.partition(model.settings, state.balls, nextStep()); }
  void transfer(const Archive& archive);

  Device* device;
  Model model;
  State state;
};

}  // namespace balls
