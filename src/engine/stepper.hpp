#pragma once

#include "engine/broadphase/bins.hpp"
#include "engine/colliders/components.hpp"
#include "engine/step_observer.hpp"

namespace balls {

/// What happens when two balls meet: the files of kernels/laws.
enum class Law { elastic, contact, survey, relax };

/// The launches that make up a step, over the host's partition.
class Stepper {
 public:
  Stepper(Device& device, Components components);

  [[nodiscard]] Components& components() { return components_; }
  [[nodiscard]] const Components& components() const { return components_; }
  void setComponents(Components components);
  /// Null for none.
  void setObserver(StepObserver* observer);
  [[nodiscard]] StepObserver* observer() const { return observer_; }
  [[nodiscard]] const Buffer<std::uint32_t>& halts() const { return halts_; }

  /// Computes the partition anew, for when the balls' count or sizes change. sort() must follow.
  void partition(const Settings& settings, const State& state);

  void move(const State& state, const layout::Step& step);
  void collideWalls(Law law, const State& state, const layout::Step& step,
                    const Buffer<layout::CollisionCounters>& tallies);
  /// Notes that any ball may have moved by `travel`, and sorts if the bins' slack is then used up.
  void sortIfDue(State& state, const layout::Step& step, double travel);
  void sort(State& state, const layout::Step& step);
  /// One launch for each cell.
  void collideBalls(Law law, const State& state, const layout::Step& step,
                    const Buffer<layout::CollisionCounters>& tallies);

  /// Makes the kernels do nothing from this step of the epoch on.
  void halt(std::uint32_t index) { halts_.set(index, 1); }
  /// The index of the first step of the epoch that did not run, if a ball broke the speed limit. Clears the
  /// flags.
  std::optional<std::uint32_t> takeHalt();

  [[nodiscard]] Partition kind() const { return kind_; }
  /// How many tallies the launches need.
  [[nodiscard]] std::size_t tallyCount(std::uint32_t ballCount) const;

  /// After partition(), when restoring.
  void transfer(const Archive& archive, State& state, const layout::Step& step);

 private:
  struct LawKernels {
    Kernel walls, pairs, blocks, tiles, largeBlocks;
  };

  void chooseKernels();
  [[nodiscard]] std::optional<Journal> journalFor(Law law) const;
  [[nodiscard]] Launch wallLaunch(std::uint32_t ballCount) const;
  [[nodiscard]] Launch cellLaunch(const layout::Cell& cell) const;

  Device* device_;
  Kernel move_;
  std::vector<LawKernels> laws_;
  StepObserver* observer_ = nullptr;
  Components components_;
  Bins bins_;
  Partition kind_ = Partition::grid;
  std::vector<layout::Cell> cells_;
  Buffer<std::uint32_t> pairs_;
  Buffer<std::uint32_t> halts_;
  double slack_ = 0;
  double drift_ = 0;  // m: the furthest that any ball can have moved since the last sort
};

}  // namespace balls
