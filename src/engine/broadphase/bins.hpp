#pragma once

#include "compute/scan.hpp"
#include "engine/broadphase/partition.hpp"
#include "engine/storage/ball_store.hpp"
#include "layouts/status.h"

namespace balls {

using StatusBuffer = Buffer<layout::EpochStatus>;

/// The tiles, their number, and the places that their lists may share.
using Allotment = std::tuple<BufferRef, std::uint32_t, std::uint32_t>;

/// Keeps the balls sorted into the bins of a grid.
class Bins {
 public:
  explicit Bins(Device& device) : device_(&device) {}

  /// sort() must follow before the bins are used.
  void setLevels(const std::vector<layout::Level>& levels);
  /// Also allots. Swaps the state's two copies, even if the step is halted and the kernels do nothing.
  void sort(BallStore& store, const layout::Step& step, const StatusBuffer& status, const Allotment& tiles);
  /// Gives each tile an empty list, with room for the balls that were sorted into it.
  void allot(const layout::Step& step, const StatusBuffer& status, const Allotment& tiles);

  /// GRID_PARAMETERS of kernels/broadphase/grid.h.
  [[nodiscard]] auto arguments(layout::Search search, BufferRef sortedPositions) const {
    search.levelCount = levels_.count();
    search.sortedCount = binCount_;
    return std::tuple(search, finest_, BufferRef(levels_), BufferRef(starts()), sortedPositions);
  }

  /// False if the saved bins are of another grid. sort() must then follow.
  [[nodiscard]] bool transfer(const Archive& archive, std::uint32_t slots) const;

  /// The first slot of each bin, and one more for the end.
  [[nodiscard]] const Buffer<std::uint32_t>& starts() const { return scan_.starts(); }
  [[nodiscard]] const Buffer<layout::Level>& levels() const { return levels_; }

 private:
  Device* device_;
  Kernel count_{*device_, "broadphase/sort.cl", "countBins"};
  Kernel list_{*device_, "broadphase/sort.cl", "listBins"};
  Kernel reorder_{*device_, "broadphase/sort.cl", "reorder"};
  Scan scan_{*device_};
  std::uint32_t binCount_ = 0;
  layout::Level finest_{};
  Buffer<layout::Level> levels_;
  Buffer<std::uint32_t> listedIds_;
};

}  // namespace balls
