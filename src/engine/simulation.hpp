#pragma once

#include "core/error.hpp"
#include "engine/ball_queries.hpp"
#include "engine/emitters.hpp"
#include "engine/faults/diagnosis.hpp"
#include "engine/measure/meter.hpp"
#include "engine/overlap_solver.hpp"
#include "engine/step_parameters.hpp"
#include "engine/stepper.hpp"

namespace balls {

/// Thrown by a step after which the run cannot usefully go on.
class StoppedError : public Error {
 public:
  using Error::Error;
};

/// A ball's velocity or spin is no longer a finite number.
class NonFiniteError : public StoppedError {
 public:
  using StoppedError::StoppedError;
};

/// See Fault::crush. The state is sound, and can be measured and saved.
class CrushError : public StoppedError {
 public:
  using StoppedError::StoppedError;
};

/// A change to the balls whose centres lie in a circle.
struct Brush {
  glm::dvec2 centre{0};
  double radius = 0;
  double pull = 0;    ///< m/s added towards the centre
  double scale = 1;   ///< of their velocities
  double jiggle = 0;  ///< m/s added in a random direction
  bool erase = false;
};

/// Balls in a box, on one device. The result depends on the settings, the balls and the edits made, and not
/// on how the steps are split among calls or on what is read between them.
class Simulation {
 public:
  /// The device must outlive the simulation. Ids must be unique.
  Simulation(Device& device, const Settings& settings, std::span<const Ball> balls,
             const Apparatus& apparatus = {});

  /// All the state, from which restore() carries on bit for bit.
  Arrays save();
  /// Into a new simulation with the same settings and apparatus, and no balls. Throws Error if it does not
  /// fit.
  void restore(const Arrays& state);

  /// A copy on the same buffers, without the observer. Only inside a Rollback can it be advanced without
  /// harm.
  [[nodiscard]] Simulation sharingCopy() const;

  /// Returns the number of steps made.
  std::uint64_t advance(const Goal& goal);
  void step(std::uint64_t count = 1) { advance({.steps = count}); }
  void advanceTo(double time) { advance({.time = time}); }

  /// Compiles the kernels of a step now, so that the first step takes no longer than the others.
  void buildKernels();

  [[nodiscard]] double time() const { return controller_.time(); }
  /// When the averages were last reset.
  [[nodiscard]] double averagesStart() const { return averagesStart_; }
  [[nodiscard]] std::uint64_t steps() const { return controller_.steps(); }
  [[nodiscard]] double timeStep() const { return controller_.plan().h; }
  /// A ball that a drain has taken counts for a few steps more; measure() is exact.
  [[nodiscard]] std::uint32_t count() const { return state_.count(); }
  [[nodiscard]] const Settings& settings() const { return settings_; }
  [[nodiscard]] const Components& components() const { return stepper_.components(); }
  [[nodiscard]] Apparatus apparatus() const { return {components().list(), emitters_.list()}; }
  [[nodiscard]] bool isSpinning() const { return epochStart_.values.rotationalEnergy > 0; }
  [[nodiscard]] Partition partition() const { return stepper_.broadphase().kind(); }

  Measurements measure();
  Overlaps overlaps();
  /// Each kind of fault is reported once.
  [[nodiscard]] const std::vector<Warning>& warnings() const { return warnings_; }
  /// Those that this has not returned before.
  std::span<const Warning> takeNewWarnings() {
    return std::span(warnings_).subspan(std::exchange(warningsTaken_, warnings_.size()));
  }
  /// Starts the counts and averages anew.
  void resetAverages();

  /// In order of id.
  [[nodiscard]] std::vector<Ball> balls() const { return state_.read(parameters()); }
  std::optional<Ball> ball(std::uint32_t id);
  std::optional<Nearest> nearest(glm::dvec2 point, double within);

  /// Anything but the size and the boundary can change.
  void change(const Settings& settings);
  /// Gives the balls new ids.
  void add(std::vector<Ball> balls);
  /// Adds up to `count` of an emitter's balls now, where there is room.
  void pour(Emitter emitter, std::uint64_t count);
  void brush(const Brush& brush);
  /// Those that are unchanged, but for a piston's force, keep their motion and their counts.
  void setComponents(std::vector<Component> components);
  void removeFromId(std::uint32_t firstId);
  /// Replaces all balls, and keeps the clock and the averages.
  void replace(std::span<const Ball> balls);
  void place(std::uint32_t id, std::optional<glm::dvec2> position, glm::dvec2 velocity);
  void hold(const std::optional<MouseJoint>& hold);

  /// Null for none.
  void setObserver(StepObserver* observer) { stepper_.setObserver(observer); }

  /// For kernels outside the step, such as genVertices.
  [[nodiscard]] Device& device() const { return *device_; }
  [[nodiscard]] const State& state() const { return state_; }
  [[nodiscard]] const Broadphase& broadphase() const { return stepper_.broadphase(); }
  [[nodiscard]] layout::Step parameters() const;

 private:
  Reading read();
  /// The averages with the open epoch's steps added, which ended with this reading.
  [[nodiscard]] Averages averagesUpTo(const Reading& now) const;
  /// As far as the end of the epoch. Returns the number of steps made.
  std::uint64_t runBatch(const Goal& goal);
  void closeEpoch();
  /// After an epoch with this report.
  void lookForFaults(const EpochReport& report);
  void openEpoch(const Reading& now);
  void partitionAnew();
  /// Ends the epoch, makes a change, and plans again.
  void edit(const std::function<void()>& change);
  void append(std::vector<Ball> balls);
  void dropEmptySlots(std::uint64_t alive);
  void dropErased();
  /// Whether anything can give the balls energy as they run.
  [[nodiscard]] bool isSupplied() const;
  /// By an edit, or by new balls.
  void noteChangeOfEnergy();
  [[nodiscard]] double stepForBlows() const;
  void coverComponents();
  void transfer(const Archive& archive);
  void relaxOverlaps();

  Device* device_;
  Settings settings_;
  State state_;
  Stepper stepper_;
  Emitters emitters_;
  Meter meter_;
  BallQueries queries_;
  OverlapSolver overlapSolver_;
  StepController controller_;
  FaultWatch watch_;

  std::vector<Warning> warnings_;
  std::size_t warningsTaken_ = 0;
  Drive drive_;  // at the start of the epoch
  Reading epochStart_;
  Averages averages_;
  std::optional<MouseJoint> mouse_;
  bool mayOverlap_ = true;
  std::uint16_t laterGroup_ = 0;  // of the balls that are added to the scene's own
  std::uint64_t emitted_ = 0;
  std::uint64_t removedByHand_ = 0;
  double averagesStart_ = 0;
};

/// Whether these settings need spin and the contact memory.
bool needsContacts(const Settings& settings);

}  // namespace balls
