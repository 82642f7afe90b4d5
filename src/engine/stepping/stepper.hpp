#pragma once

#include "engine/stepping/forces.hpp"
#include "engine/stepping/law_kernels.hpp"

namespace balls {

/// Enqueues the kernels of a step, over the host's partition. It reads the model, changes the state, and
/// keeps nothing itself, so one is made for each batch of steps.
class Stepper {
 public:
  struct Outcome {
    std::size_t steps = 0;  ///< that were made
    bool halted = false;    ///< the last of them calls for another plan
  };

  Stepper(System& system, Observers observers);

  /// Queues consecutive steps of one epoch without waiting, then asks how they went.
  Outcome run(std::span<const layout::Step> steps);
  /// Has the device build the kernels of a step now, by a step that is already halted.
  void buildKernels();
  /// Finds the forces anew after an edit. No ball is further than `displacement` from its bin.
  void renewForces(double displacement);

 private:
  void enqueueStep(const layout::Step& step);
  void move(const layout::Step& step);
  void collideBalls(const layout::Step& step);
  /// The stages that follow the collisions.
  void finishStep(const layout::Step& step);
  /// Of the mechanism.
  void takeTurn(const layout::Step& step, std::uint32_t turn);
  void findLinkedBalls(const layout::Step& step, BufferRef status = {});

  System& system_;
  Device& device_;
  State& state_;
  FrameState frame_;
  Observers observers_;
  const StepPlan& plan_ = state_.controller.plan();
  StatusBuffer& status_ = state_.epoch.status;
  LawKernels law_;
  Kernel move_;
  ForceKernels forces_;
};

}  // namespace balls
