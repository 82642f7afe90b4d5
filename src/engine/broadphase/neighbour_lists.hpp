#pragma once

#include "engine/broadphase/bins.hpp"
#include "layouts/matter.h"

namespace balls {

/// For each ball, those that may attract it before the next sort.
class NeighbourLists {
 public:
  /// NEIGHBOUR_PARAMETERS of kernels/broadphase/neighbours.h.
  using Arguments = std::tuple<layout::Neighbourhood, BufferRef, BufferRef>;

  /// In mean diameters.
  static constexpr double thickestSkin = 0.7;

  explicit NeighbourLists(Device& device) : device_(&device) {}

  /// `cutoff` is in sums of the radii, or 0 for no lists. They reach at least as far as `range`, in m.
  void layOut(const BallStore& store, double cutoff, double range);
  /// Right after a sort. It also notes where each ball is, if there are `sortedPositions`.
  void list(const layout::Step& step, const BallArguments& balls, const StatusBuffer& status,
            const Bins& bins, BufferRef sortedPositions, double skin);

  [[nodiscard]] bool isOn() const { return hood_.cutoff > 0; }
  /// Without the lists, each ball searches for itself.
  [[nodiscard]] Arguments arguments(bool withLists) const {
    return withLists ? Arguments(hood_, counts_, lists_) : Arguments(hood_, {}, {});
  }

 private:
  Device* device_;
  Kernel list_{*device_, "broadphase/list_neighbours.cl", "listNeighbours"};
  layout::Neighbourhood hood_{};
  Buffer<std::uint8_t> counts_;
  Buffer<std::uint32_t> lists_;
};

}  // namespace balls
