#pragma once

#include "compute/kernel.hpp"

namespace balls {

/// An exclusive prefix sum: kernels fill counts(), run() turns them into starts() and clears them again.
class Scan {
 public:
  explicit Scan(Device& device) : device_(&device) {}

  /// Makes room for `size` counts. starts()[size] will be their total.
  void resize(std::size_t size) {
    vectors_ = static_cast<std::uint32_t>(size / vectorWidth + 1);
    counts_.reserve(*device_, vectors_ * vectorWidth);
    starts_.reserve(*device_, vectors_ * vectorWidth);
  }

  /// Does nothing if any of four words is set on the device: element `gate` of `gates`, which may be empty.
  void run(BufferRef gates = {}, std::uint32_t gate = 0) {
    const Launch launch = device_->spread(vectors_ / 4, maxChunks);
    const auto chunk = static_cast<std::uint32_t>((vectors_ + launch.groups - 1) / launch.groups);
    if (launch.groups > 1) sumChunks_.run(launch, counts_, vectors_, chunk, chunkSums_);
    scanChunks_.run(launch, counts_, vectors_, chunk, chunkSums_, starts_, gates, gate);
  }

  [[nodiscard]] const Buffer<std::uint32_t>& counts() const { return counts_; }
  [[nodiscard]] const Buffer<std::uint32_t>& starts() const { return starts_; }

 private:
  static constexpr std::size_t vectorWidth = 8;
  static constexpr std::size_t maxChunks = 2048;  // each chunk adds up the sums of all before it

  Device* device_;
  Kernel sumChunks_{*device_, "compute/scan.cl", "sumChunks"};
  Kernel scanChunks_{*device_, "compute/scan.cl", "scanChunks"};
  std::uint32_t vectors_ = 0;
  Buffer<std::uint32_t> counts_;
  Buffer<std::uint32_t> starts_;
  Buffer<std::uint32_t> chunkSums_{*device_, maxChunks};
};

}  // namespace balls
