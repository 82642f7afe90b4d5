// The choice of the step. It depends on the simulation's state alone, so a run is the same at any frame rate.
#pragma once

#include <optional>

#include "compute/device_tuning.hpp"
#include "engine/bodies/step_bounds.hpp"
#include "engine/colliders/drive.hpp"
#include "engine/forces/step_bounds.hpp"
#include "engine/stepping/epoch_report.hpp"
#include "engine/stepping/step_limit.hpp"
#include "model/matter/interactions.hpp"
#include "model/settings.hpp"

namespace balls {

/// With fewer balls, no handful can be told to be unlike the rest.
inline constexpr std::uint32_t minCountForOutliers = 400;

/// See StepPlan. The sums of impulses have room for it.
inline constexpr double longestStride = 64;

/// In diameters: only a ball that has no room overlaps so far.
inline constexpr double crushingOverlap = 0.49;

/// How much stiffer the resting contacts are made than the mean load calls for. A heavy ball on a few light
/// ones, or an arch, gathers the load in ways that only the overlaps show. So do balls that are driven into
/// each other from outside.
struct Firmness {
  static constexpr double maxForLoad = 8, maximum = 256;
  double factor = 1;
  std::uint32_t deepSteps = 0;  ///< in a row, with a resting contact that overlaps too far
  double raisedAt = 0;          ///< the worst overlap when the factor last rose

  /// From the worst overlap of an epoch of so many steps. `travel` is that of a step at the rms speed, in
  /// mean radii. The load is known if gravity, a piston or a pull makes it.
  void adapt(double worst, std::uint32_t steps, double travel, bool isLoadKnown);
  /// For grains that a driven component may pinch under a far heavier ball. Returns whether it has acted.
  bool meetPinch(double worst);
};

/// The links, as far as the choice depends on them.
struct LinkLoad {
  layout::ConstraintSums sums{};
  std::size_t cells = 0;
  std::uint32_t sweeps = 1;
};

/// The liquids, likewise.
struct LiquidLoad {
  StepLimit step;
  double radius = 0;  ///< m: of the smallest particle
  /// For the bounds that are about collisions: the ordinary balls or, if there are none, a ball of liquid
  /// that is as wide as a particle reaches.
  SizeStatistics solids;
};

/// The state, as far as the choice depends on it.
struct Activity {
  std::uint32_t count = 0;
  std::uint32_t pulledCount = 0;  ///< of the balls and the bodies
  double movingShare = 1;         ///< of the balls: 1 in a gas, and less if some lie idle
  double rmsSpeed = 0;
  double maxSpeed = 0;
  double ordinaryMaxSpeed = 0;   ///< if a handful of balls are left out
  double middleRisingSpeed = 0;  ///< half way between the least and the greatest vy
  double maxSpeedInRise = 0;     ///< no ball is faster in a frame that rises at that speed
  double massSpread = 1;         ///< <m> <v^2> / <m v^2>, which is 1 for equal masses and more for mixed ones
  double meanHeight = 0, meanAcross = 0;  ///< of the mass
  double energy = 0;
  bool isSupplied = false;              ///< whether anything can give the balls energy
  std::optional<double> collisionRate;  ///< for each ball, per second
  double chainRate = 0;                 ///< per second: at which an impact leads to another of the same step
  bool contacts = false;
  bool crushed = false;  ///< some ball has no room
  bool isStill = false;  ///< every ball sleeps, and nothing else will move
  bool hasApparatus = false;
  bool hasComponents = false;
  double apparatusSpeed = 0;       ///< of the fastest component, or of the balls that an emitter makes
  double mouseRate = 0;            ///< 1/s, while a ball is held
  double firmness = 1;             ///< see Firmness
  double emitterInterval = never;  ///< s, the shortest
  double emitterSlack = never;     ///< s: see Emitters::Outlook
  double tightestBowl = never;     ///< m: of those that take the largest ball
  Drive drive{};
  double kineticEnergy = 0;
  bool hasForces = false;
  AttractionSummary attraction{};
  std::optional<LiquidLoad> liquid{};
  LinkLoad links{};
  MechanismLoad mechanism{};
  layout::ForceLoad farLoad{};
  double restingContacts = 0;  ///< in a step of the last epoch
  double time = 0;
};

/// Holds for one epoch: EPOCH_STEPS steps, or until a ball breaks the speed limit.
struct StepPlan {
  double h = 0;                  ///< s
  Bound bound = Bound::unknown;  ///< that chose it
  double speedLimit = 0;         ///< m/s
  double ordinarySpeed = 0;      ///< m/s: the same, unless the balls between the two are followed as outliers
  double likelySpeed = 0;    ///< m/s: at which the faster balls are thought to stray. The kernels check it
  double risingSpeed = 0;    ///< m/s: of the frame in which they stray from kept lists
  double stillness = 0;      ///< see layout::Step
  double maxGap = 0;         ///< m: the widest gap at which a surface may matter
  double skin = 0;           ///< m: the widest gap of a pair on a kept list
  double stiffness = 0;      ///< rad/s: the natural frequency of a resting contact
  double stride = 1;         ///< while nothing moves, a step's forces hold for so many times h
  bool shedsEnergy = false;  ///< see StepController::restartEnergyBudget()
  OrbitStep orbit{};

  [[nodiscard]] bool followsOutliers() const { return ordinarySpeed < speedLimit; }
  /// In s: how much of a step of this length the kernels take.
  [[nodiscard]] double solved(double step) const { return stride > 1 ? h : step; }
  /// See layout::Step. `step` may be shorter than h.
  [[nodiscard]] double rigidity(double step) const;
  [[nodiscard]] double pushRate(double step) const;
};

/// In rad/s: the natural frequency of a resting contact, which was `last`.
double planStiffness(const Settings& settings, const SizeStatistics& sizes, const Activity& activity,
                     double last);

/// `last` is the plan of the epoch before, or a default one at the start.
StepPlan planStep(const Settings& settings, const SizeStatistics& sizes, const Activity& activity,
                  const StepPlan& last, const DeviceTuning& tuning);

}  // namespace balls
