#pragma once

#include "engine/stepping/heat_bath.hpp"
#include "engine/stepping/pull_kernels.hpp"

namespace balls {

/// The launches that make up a step, over the host's partition.
class Stepper {
 public:
  struct Outcome {
    std::size_t steps = 0;  ///< that were made
    bool halted = false;    ///< the last of them calls for another plan
  };

  Stepper(Device& device, Components components)
      : bath(device), kinds(device), links(device), device_(&device), components_(std::move(components)) {}

  [[nodiscard]] Components& components() { return components_; }
  [[nodiscard]] const Components& components() const { return components_; }
  void setComponents(Components components);
  /// Null for none.
  void setObserver(StepObserver* observer);
  void setEar(const Ear* ear);
  [[nodiscard]] Broadphase& broadphase() { return broadphase_; }
  [[nodiscard]] const Broadphase& broadphase() const { return broadphase_; }

  /// Queues consecutive steps of one epoch without waiting, then asks how they went.
  Outcome run(State& state, const StepPlan& plan, std::span<const layout::Step> steps);
  /// Some drivers finish compiling only at the first launch, so this launches a step that is already halted.
  void buildKernels(State& state, const StepPlan& plan, layout::Step step, bool mayGrow);

  /// After an edit, once the kinds and the links are up to date. No ball is further than `stray` from its
  /// bin.
  void renewPulls(const State& state, layout::Step step, double stray);

  /// Since the last clearReport().
  [[nodiscard]] EpochReport report() const { return restored_.plus(lastStatus_); }
  void clearReport();

  void transfer(const Archive& archive, const Settings& settings, State& state, const layout::Step& step);

  HeatBath bath;
  Kinds kinds;
  Links links;

 private:
  void enqueueStep(State& state, const StepPlan& plan, const layout::Step& step);
  void enqueueCells(const State& state, const StepPlan& plan, const layout::Step& step);
  void finishStep(State& state, const StepPlan& plan, const layout::Step& step);
  void finishBlows(const State& state, const StepPlan& plan, const layout::Step& step);
  bool expectsLeftovers(const State& state, const StepPlan& plan);
  LawKernels& lawOf(const State& state);
  PullKernels& pullsOf(const State& state);

  Device* device_;
  Kernel move_{*device_, "move.cl", "move"};
  Kernel moveWithPulls_{*device_, "move.cl", "move", "#define PULLS"};
  std::map<std::tuple<Law, bool, bool>, LawKernels> laws_;  // with kinds, and with pulls
  std::optional<PullKernels> pulls_;
  StepObserver* observer_ = nullptr;
  const Ear* ear_ = nullptr;
  Components components_;
  Broadphase broadphase_{*device_};
  StatusBuffer status_{*device_, 1};
  layout::EpochStatus lastStatus_{};
  EpochReport restored_;             // of the steps of this epoch that came before a snapshot
  Buffer<std::uint32_t> leftovers_;  // two slots and a time for each place
  int wary_ = 0;  // steps for which the last cell is still launched, since a blow halted one
};

}  // namespace balls
