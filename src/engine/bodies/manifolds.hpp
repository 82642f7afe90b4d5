#pragma once

#include "compute/kernel.hpp"
#include "engine/bodies/body_pairs.hpp"

namespace balls {

/// The contacts between movers on the device. Their forces stay there when the pairs are listed anew.
class Manifolds {
 public:
  explicit Manifolds(Device& device) : device_(&device) {}

  /// A pair that was listed before keeps its forces.
  void renew(const BodyPairs& pairs);
  void restore(const std::vector<layout::Manifold>& manifolds, const std::vector<layout::Cell>& cells);

  [[nodiscard]] std::uint32_t count() const { return static_cast<std::uint32_t>(places_.size()); }
  [[nodiscard]] std::uint32_t cellCount() const { return cellCount_; }
  /// It may be longer than count().
  [[nodiscard]] const Buffer<layout::Manifold>& buffer() const { return manifolds_; }
  [[nodiscard]] const Buffer<layout::Cell>& cells() const { return cells_; }
  [[nodiscard]] std::vector<layout::Manifold> read() const { return manifolds_.read(count()); }

 private:
  Device* device_;
  Buffer<layout::Manifold> manifolds_, spare_;
  Buffer<layout::Pairing> pairings_;
  Buffer<layout::Cell> cells_;
  std::uint32_t cellCount_ = 0;
  /// The two pieces of each manifold, rising, and its index.
  std::vector<std::pair<std::uint64_t, std::uint32_t>> places_;
};

}  // namespace balls
