#pragma once

#include <functional>
#include <memory>
#include <span>

#include "core/arrays.hpp"
#include "engine/faults/fault.hpp"
#include "engine/frame_state.hpp"
#include "engine/goal.hpp"
#include "model/apparatus.hpp"
#include "model/matter/link.hpp"
#include "model/matter/matter.hpp"
#include "model/measurements.hpp"

namespace balls {

class StepObserver;
struct ImpactRecorder;

/// Those who watch a simulation. They are no part of its state, so a copy has none. Either may be null.
struct Observers {
  StepObserver* histories = nullptr;
  const ImpactRecorder* recorder = nullptr;
};

/// Takes a model's state through time, an epoch at a time. The result depends on the settings, the balls and
/// the edits made, and not on how the steps are split among calls or on what is read between them.
class Simulation : public FrameState {
 public:
  /// The device must outlive the simulation. Ids must be unique. Balls that come later join `laterGroup`.
  Simulation(Device& device, const Settings& settings, std::span<const Ball> balls,
             const Apparatus& apparatus = {}, std::uint16_t laterGroup = 0, const Matter& matter = {});
  Simulation(Simulation&& other) noexcept;
  /// Takes over the other's model and state, and keeps its own observers.
  Simulation& operator=(Simulation&& other) noexcept;
  ~Simulation();

  /// A copy of the model and the state, with memory of its own and no observers. It goes on to the same bits.
  [[nodiscard]] Simulation clone() const;
  /// Lets `action` do anything to this simulation, unseen by its observers, and then puts everything back.
  void peek(const std::function<void()>& action);
  /// All the state, from which restore() carries on bit for bit.
  Arrays save();
  /// Into a new simulation with the same settings, apparatus and matter, and no balls. Throws Error on a
  /// mismatch.
  void restore(const Arrays& arrays, const std::vector<Link>& links = {});

  /// Returns the number of steps made.
  std::uint64_t advance(Goal goal);
  void step(std::uint64_t count = 1) { advance({.steps = count}); }
  void advanceTo(double time) { advance({.time = time}); }
  /// Compiles the kernels of a step now, so that a user's kernel fails here, and the first step is as quick
  /// as any.
  void buildKernels();

  /// Ends the epoch, makes a change, and plans again. engine/edits.hpp has the changes.
  void edit(const std::function<void(System&)>& change);
  /// For a change of colours. The epoch goes on, so no bit of the motion changes.
  template <typename Change>
  auto repaint(const Change& change) {
    return change(*system_);
  }
  void setMouseJoint(const std::optional<MouseJoint>& joint);
  void setLaterGroup(std::uint16_t group);
  /// Emitters and rules act when an epoch has run its course, which frequent edits would never let it. This
  /// has them act now, if they have anything to do.
  void catchUp();
  /// Counts the balls' periodic images from now on, for readImages(). It changes no result.
  void countImages();
  /// The same, on from these, which are in order of id.
  void countImagesFrom(std::span<const glm::ivec2> images);

  [[nodiscard]] Measurements measure() const;
  /// With the counts and averages as they were when the open epoch began. It does not ask the device.
  [[nodiscard]] Measurements measuredAtLastEpoch() const;
  [[nodiscard]] Overlaps overlaps() const;
  /// In m: the furthest that a ball is from its bin.
  [[nodiscard]] double displacement() const;
  /// Starts the counts and averages anew.
  void resetAverages();
  /// In s: when that was last done.
  [[nodiscard]] double averagesStart() const;
  [[nodiscard]] const std::vector<Warning>& warnings() const;
  /// Those that this has not returned before.
  std::span<const Warning> takeNewWarnings();

  Observers observers;

 private:
  explicit Simulation(std::unique_ptr<System> system);

  /// The next steps towards the goal, as far as the end of the epoch.
  std::vector<Interval> planBatch(const Goal& goal);
  /// Closes an epoch that has run its course, and opens the next.
  void turnEpoch();
  void closeEpoch();
  /// Lets the emitters and rules act, between two epochs. Returns whether they have changed anything.
  bool takeTurns();
  /// `hasChanged` if the balls or the settings have, other than by a step, since the last closeEpoch().
  void openEpoch(bool hasChanged);
  void relaxOverlaps();

  std::unique_ptr<System> system_;
};

}  // namespace balls
