#pragma once

#include "compute/kernel.hpp"

namespace balls {

/// An exclusive prefix sum: kernels fill counts(), run() turns them into starts() and clears them again.
class Scan {
 public:
  explicit Scan(Device& device);

  /// Makes room for `size` counts. starts()[size] will be their total.
  void resize(std::size_t size);
  /// Does nothing if any of four words is set on the device: element `gate` of `gates`, which may be empty.
  void run(const RawBuffer& gates = {}, std::uint32_t gate = 0);

  [[nodiscard]] const Buffer<std::uint32_t>& counts() const { return counts_; }
  [[nodiscard]] const Buffer<std::uint32_t>& starts() const { return starts_; }

 private:
  Device* device_;
  Kernel sumChunks_;
  Kernel scanChunks_;
  std::uint32_t vectors_ = 0;
  Buffer<std::uint32_t> counts_;
  Buffer<std::uint32_t> starts_;
  Buffer<std::uint32_t> chunkSums_;
};

}  // namespace balls
