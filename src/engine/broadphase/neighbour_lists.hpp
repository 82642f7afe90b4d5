#pragma once

#include "engine/broadphase/bins.hpp"
#include "layouts/matter.h"

namespace balls {

/// For each ball, those that may attract or press it before the next sort.
class NeighbourLists {
 public:
  /// NEIGHBOUR_PARAMETERS of kernels/broadphase/neighbours.h.
  using Arguments = std::tuple<layout::Neighbourhood, BufferRef, BufferRef>;

  /// In mean diameters.
  static constexpr double thickestSkin = 0.7;

  explicit NeighbourLists(Device& device) : device_(&device) {}

  /// What the lists must take in.
  struct Reach {
    double cutoff = 0, range = 0;  ///< see AttractionSummary
    double liquidRadius = 0;
    bool hasSolids = false;

    bool operator==(const Reach&) const = default;
  };

  void layOut(const BallStore& store, const Reach& reach);
  /// Right after a sort. It also notes where each ball is, if there are `sortedPositions`.
  void list(const layout::Step& step, const BallArguments& balls, const StatusBuffer& status,
            const Bins& bins, BufferRef sortedPositions, double skin);

  [[nodiscard]] bool isOn() const { return hood_.cutoff > 0 || hood_.liquid > 0; }
  /// Without the lists, each ball searches for itself.
  [[nodiscard]] Arguments arguments(bool withLists) const {
    return withLists ? Arguments(hood_, counts_, lists_) : Arguments(hood_, {}, {});
  }

 private:
  Device* device_;
  Kernel list_{*device_, "broadphase/list_neighbours.cl", "listNeighbours"};
  Kernel listLiquid_{*device_, "liquid/list_liquid.cl", "listLiquid"};
  bool hasSolids_ = false;
  layout::Neighbourhood hood_{};
  Buffer<std::uint8_t> counts_;
  Buffer<std::uint32_t> lists_;
};

}  // namespace balls
