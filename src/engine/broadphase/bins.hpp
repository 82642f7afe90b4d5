#pragma once

#include "compute/scan.hpp"
#include "engine/broadphase/partition.hpp"
#include "engine/state.hpp"

namespace balls {

/// Keeps the balls sorted into the bins of a grid.
class Bins {
 public:
  explicit Bins(Device& device);

  /// sort() must follow before the bins are used.
  void setGrid(const GridPartition& grid);
  void sort(State& state, const layout::Step& step);

  /// False if the saved bins are of another grid, as another release may choose. sort() must then follow.
  [[nodiscard]] bool transfer(const Archive& archive, std::uint32_t slots) const;

  /// The first slot of each bin, and one more for the end.
  [[nodiscard]] const Buffer<std::uint32_t>& starts() const { return scan_.starts(); }
  [[nodiscard]] const Buffer<layout::Level>& levels() const { return levels_; }

 private:
  Device* device_;
  Kernel count_;
  Kernel list_;
  Kernel reorder_;
  Scan scan_;
  std::uint32_t binCount_ = 0;
  Buffer<layout::Level> levels_;
  Buffer<layout::uint2> tickets_;
  Buffer<std::uint32_t> listedIds_;
};

}  // namespace balls
