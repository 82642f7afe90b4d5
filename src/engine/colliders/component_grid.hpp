#pragma once

#include <tuple>

#include "compute/buffer.hpp"
#include "geometry/primitives.hpp"

namespace balls {

/// The lists on the device in which a ball looks up the primitives and the free bodies that are near it. See
/// kernels/components/near.h.
class ComponentGrid {
 public:
  ComponentGrid(Device& device, const Settings& settings) : device_(&device), settings_(settings) {}

  /// Makes sure that a ball finds every primitive within `margin` of its centre. If the lists do not reach so
  /// far, `gridWithin` has to give new ones, for a margin that may be wider.
  void coverPrimitives(double margin, const std::function<PrimitiveGrid(double margin)>& gridWithin);
  /// After a primitive has gone, or moves in another way.
  void forgetPrimitives() { margin_ = 0; }

  /// Takes the region that each body stays in until it is next listed.
  void listBodies(std::vector<std::pair<std::uint32_t, Region>> ranges);
  /// Likewise for those of them whose rows have them free. It follows coverPrimitives().
  void coverBodies(std::span<const Component> components, std::span<const layout::ComponentParameters> rows);

  [[nodiscard]] layout::uint2 squares() const { return squares_; }
  [[nodiscard]] auto primitiveLists() const { return std::tie(starts_, listed_, groups_); }
  [[nodiscard]] BufferRef bodyLists() const { return bodies_; }

 private:
  Device* device_;
  Settings settings_;
  double margin_ = 0;
  layout::uint2 squares_{1, 1};
  std::vector<std::uint32_t> groupOwners_;  // rising
  std::vector<std::pair<std::uint32_t, Region>> bodyRanges_;
  Buffer<std::uint32_t> starts_, listed_;
  Buffer<layout::PrimitiveGroup> groups_;
  Buffer<std::uint32_t> bodies_;
};

}  // namespace balls
