#pragma once

#include <optional>
#include <vector>

#include "model/ball.hpp"
#include "model/settings.hpp"

namespace balls {

namespace layout {
struct Step;
}
class BallStore;
class Broadphase;
class Components;
class Device;
class Emitters;
class FarForces;
class Liquids;
class MaterialTable;
class Links;
class Mechanism;
class Rankings;
class Ticks;
struct BoundText;
struct ForceField;
struct Matter;
struct MouseJoint;
struct SizeStatistics;

struct System;
struct Trend;

/// A simulation as it stands between two steps, for whatever shows or measures it. Nothing can be changed
/// through it. It names the engine's parts without including them, so a reader includes only those that it
/// uses.
class FrameState {
 public:
  FrameState(const System& system) : system_(&system) {}  // NOLINT(google-explicit-constructor)

  [[nodiscard]] Device& device() const;
  [[nodiscard]] const Settings& settings() const;
  [[nodiscard]] const Matter& matter() const;
  [[nodiscard]] const MaterialTable& materials() const;
  [[nodiscard]] const std::vector<ForceField>& forceFields() const;
  [[nodiscard]] const std::optional<MouseJoint>& mouse() const;
  /// The group of the balls that are added to the scene's own.
  [[nodiscard]] std::uint16_t laterGroup() const;

  [[nodiscard]] double time() const;
  [[nodiscard]] std::uint64_t steps() const;
  /// In s: the step to come, and the one just made.
  [[nodiscard]] double timeStep() const;
  [[nodiscard]] double lastStep() const;
  /// The bound that chose timeStep().
  [[nodiscard]] BoundText stepLimit() const;
  /// What the kernels are told of the step to come.
  [[nodiscard]] layout::Step nextStep() const;

  /// A ball that a drain has taken counts for a few steps more. Simulation::measure() is exact.
  [[nodiscard]] std::uint32_t count() const;
  /// Of those, when they were last counted.
  [[nodiscard]] std::uint32_t asleep() const;
  [[nodiscard]] std::uint32_t nextId() const;
  [[nodiscard]] const SizeStatistics& sizes() const;
  [[nodiscard]] const Ticks& ticks() const;
  /// Reads all of them from the device, in order of id.
  [[nodiscard]] std::vector<Ball> balls() const;
  [[nodiscard]] const BallStore& store() const;
  [[nodiscard]] const Broadphase& broadphase() const;
  [[nodiscard]] const Components& components() const;
  [[nodiscard]] const Emitters& emitters() const;
  [[nodiscard]] const Rankings& rankings() const;
  [[nodiscard]] const Links& links() const;
  [[nodiscard]] const Mechanism& mechanism() const;
  [[nodiscard]] const FarForces& farForces() const;
  [[nodiscard]] const Liquids& liquids() const;
  /// Whether it has any, or an emitter of one.
  [[nodiscard]] bool hasLiquid() const;
  [[nodiscard]] bool isLiquid(const Ball& ball) const;
  [[nodiscard]] const Trend& trend() const;

  /// Whether anything can give the balls energy as they run.
  [[nodiscard]] bool isSupplied() const;
  /// Whether any impact loses energy or has friction. That calls for the contact law.
  [[nodiscard]] bool losesEnergy() const;
  /// Whether an edit may have left balls overlapping. They are moved apart before the next step.
  [[nodiscard]] bool mayOverlap() const;
  /// In diameters: the worst overlap of the last epoch.
  [[nodiscard]] double lastOverlap() const;

 private:
  const System* system_;
};

}  // namespace balls
