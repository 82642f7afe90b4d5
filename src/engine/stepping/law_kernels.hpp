#pragma once

#include "compute/kernel.hpp"
#include "engine/broadphase/broadphase.hpp"
#include "engine/colliders/components.hpp"
#include "engine/matter/kinds.hpp"
#include "engine/stepping/step_observer.hpp"

namespace balls {

/// What happens when two balls meet: the files of kernels/laws.
enum class Law { elastic, contact, survey, relax };

/// All that a launch of a law works on.
struct LawTarget {
  const State& state;
  const layout::Step& step;
  const Broadphase& broadphase;
  const StatusBuffer& status;
  const Kinds& kinds;
  const Components& components;
  RawBuffer leftovers{};  ///< see kernels/cells/agenda.h

  /// SOLVER_PARAMETERS of kernels/solver_context.h. `balls` must outlive the result.
  [[nodiscard]] auto arguments(const BallBuffers& balls, bool withLog = true) const {
    const auto log = withLog ? broadphase.contacts().logArguments() : std::tuple<RawBuffer, std::uint32_t>();
    return std::tuple(step, balls.solverArguments(), std::tie(status), log, leftovers, kinds.arguments());
  }
  [[nodiscard]] auto arguments() const { return arguments(state.buffers()); }
};

/// collideWalls and collideBalls, built for one law.
class LawKernels {
 public:
  /// `observer` and `ear` may be null. `matter` goes before the kernels' source.
  LawKernels(Device& device, Law law, const Components& components, const StepObserver* observer,
             const std::string& matter, const Ear* ear = nullptr);

  void collideWalls(const LawTarget& target, const StrayCheck& strayCheck);
  /// One cell of the partition. `search` is for the impacts that its own lead to.
  void collideBalls(const LawTarget& target, const layout::Cell& cell, const layout::Search& search = {});
  /// The last cell, which finishes what the others have left over.
  void collideLeftovers(const LawTarget& target, const layout::Search& search) {
    collideTouches(target, {}, search);
  }
  /// Launches the kernels that a growing scene will need, in a halted step.
  void buildCells(const LawTarget& target);
  /// The cell of the balls that the search left out.
  void collideOutliers(const LawTarget& target, const layout::Search& search);

 private:
  void collideTouches(const LawTarget& target, const layout::Cell& cell, const layout::Search& search);
  /// The arguments of a kernel that meets walls and components, from `clear` on.
  [[nodiscard]] auto surroundings(const LawTarget& target) const;
  /// For the observer and the ear, if there are any.
  [[nodiscard]] std::tuple<std::optional<Journal>, std::optional<std::tuple<layout::Hearing, RawBuffer>>>
  witnesses() const;

  Device* device_;
  Law law_;
  const StepObserver* observer_;
  const Ear* ear_;
  bool gathers_;
  bool hasRules_;
  Kernel walls_;
  Kernel narrowWalls_;  ///< for a world in which one ball can touch opposite walls
  Kernel touches_;
  Kernel tiles_;
  Kernel outliers_;
  Kernel pairs_;
};

/// For a kernel that has work only for the balls near a wall or a component.
Launch wallLaunch(const Device& device, std::uint32_t ballCount);

}  // namespace balls
