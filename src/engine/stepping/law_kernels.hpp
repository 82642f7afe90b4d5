#pragma once

#include "engine/simulation.hpp"
#include "engine/stepping/kernel_features.hpp"
#include "engine/stepping/step_observer.hpp"
#include "engine/system.hpp"

namespace balls {

/// Launches collideWalls and collideBalls with one law on one system. It holds only for as long as nothing is
/// edited.
class LawKernels {
 public:
  LawKernels(const System& system, Law law, const StatusBuffer& status, Observers observers = {});

  void collideWalls(const layout::Step& step, const DisplacementCheck& displacementCheck = {});
  /// Takes one cell of the partition. `search` is for the impacts that the cell's own lead to.
  void collideBalls(const layout::Step& step, const layout::Cell& cell, const layout::Search& search = {});
  /// Takes a cell of a gas in rounds. An empty cell stands for all that the others have left over.
  void collideInRounds(const layout::Step& step, const layout::Cell& cell, const layout::Search& search);
  /// Takes the cell of the balls that the search left out.
  void collideOutliers(const layout::Step& step, const layout::Search& search);
  /// Builds the kernels of cells that the partition does not have yet.
  void buildCells();
  /// Counts the overlaps between balls, of which none is further than `displacement` from its bin.
  void surveyPairs(const layout::Step& step, double displacement);

 private:
  /// SOLVER_PARAMETERS of kernels/solver_context.h. Only collideWalls and a tournament use the contact log.
  [[nodiscard]] auto solverArguments(const layout::Step& step, KernelFeatures features, bool withIds,
                                     bool meetsSurfaces, bool withLog = false) const;

  const System& system_;
  const State& state_ = system_.state;
  const Broadphase& broadphase_ = state_.broadphase;
  const Components& components_ = state_.components;
  Device& device_ = *system_.device;
  const StatusBuffer& status_;
  Observers observers_;
  layout::int2 clear_;
  KernelFeatures betweenBalls_, withSurfaces_;
  KernelFeatures complete_{betweenBalls_.law};  // for the cells that take too little time to need variants
  bool gathers_;
  Kernel walls_, rounds_, tiles_, outliers_, tournament_;
};

/// The launch of a kernel that has work only for the balls near a wall or a component.
Launch wallLaunch(const Device& device, std::uint32_t ballCount);

}  // namespace balls
