#pragma once

#include "engine/faults/fault_log.hpp"
#include "engine/measure/observables.hpp"

namespace balls {

/// Takes a System through time, an epoch at a time. The result depends on the settings, the balls and the
/// edits made, and not on how the steps are split among calls or on what is read between them.
class Simulation {
 public:
  /// The device must outlive the simulation. Ids must be unique. Balls that come later join `laterGroup`.
  Simulation(Device& device, const Settings& settings, std::span<const Ball> balls,
             const Apparatus& apparatus = {}, std::uint16_t laterGroup = 0, const Matter& matter = {});

  /// All the state, from which restore() carries on bit for bit.
  Arrays save();
  /// Into a new simulation with the same settings, apparatus and matter, and no balls. Throws Error on a
  /// mismatch.
  void restore(const Arrays& state, const std::vector<Link>& links = {});

  /// Returns the number of steps made.
  std::uint64_t advance(const Goal& goal);
  void step(std::uint64_t count = 1) { advance({.steps = count}); }
  void advanceTo(double time) { advance({.time = time}); }
  /// Compiles the kernels of a step now, so that the first step takes no longer than the others.
  void buildKernels();

  /// Ends the epoch, makes a change, and plans again. engine/edits.hpp has the changes.
  void edit(const std::function<void(System&)>& change);
  /// For a change of colours. The epoch goes on, so no bit of the motion changes.
  template <typename Change>
  auto repaint(const Change& change) {
    return change(system_);
  }
  void setMouseJoint(const std::optional<MouseJoint>& joint);
  /// Null for none.
  void setObserver(StepObserver* observer) { system_.stepper.setObserver(observer); }
  void setEar(const Ear* ear) { system_.stepper.setEar(ear); }
  /// A copy of a simulation needs this, and a Rollback if it shares the buffers.
  void dismissWitnesses() {
    setObserver(nullptr);
    setEar(nullptr);
  }
  /// Emitters and rules act when an epoch has run its course, which frequent edits would never let it. This
  /// has them act now, if they have anything to do.
  void catchUp();

  /// From now on, for readImages(). It changes no result.
  void countImages();
  /// The same, on from these, which are in order of id.
  void countImagesFrom(std::span<const glm::ivec2> images);

  Measurements measure() { return observables_.measure(system_); }
  Overlaps overlaps();
  /// Starts the counts and averages anew.
  void resetAverages();

  [[nodiscard]] const System& system() const { return system_; }
  [[nodiscard]] Observables& observables() { return observables_; }
  [[nodiscard]] FaultLog& faults() { return faults_; }

  // Short for what is most often asked of the system.
  [[nodiscard]] double time() const { return system_.controller.time(); }
  [[nodiscard]] std::uint64_t steps() const { return system_.controller.steps(); }
  [[nodiscard]] double timeStep() const { return system_.controller.plan().h; }
  /// A ball that a drain has taken counts for a few steps more; measure() is exact.
  [[nodiscard]] std::uint32_t count() const { return system_.state.count(); }
  [[nodiscard]] const Settings& settings() const { return system_.settings; }
  [[nodiscard]] const Components& components() const { return system_.components(); }
  [[nodiscard]] std::vector<Ball> balls() const { return system_.balls(); }

 private:
  /// As far as the end of the epoch. Returns the number of steps made.
  std::uint64_t runBatch(const Goal& goal);
  void closeEpoch();
  /// Of emitters and rules, between two epochs. Returns whether they have changed anything.
  bool takeTurns();
  /// `hasChanged` if the balls or the settings have, other than by a step, since the last closeEpoch().
  void openEpoch(bool hasChanged);
  void renewMatter();
  void relaxOverlaps();

  System system_;
  Observables observables_;
  FaultLog faults_;
  Kernel countLaps_{*system_.device, "measure/laps.cl", "countLaps"};
};

}  // namespace balls
