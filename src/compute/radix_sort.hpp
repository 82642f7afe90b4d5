#pragma once

#include <fmt/format.h>

#include "compute/scan.hpp"

namespace balls {

/// A stable sort of 64-bit numbers by some of their bits: a kernel fills values(), and run() sorts them.
class RadixSort {
 public:
  explicit RadixSort(Device& device) : device_(&device) {}

  void resize(std::uint32_t count) {
    count_ = count;
    values_.reserve(*device_, count);
    spare_.reserve(*device_, count);
    scan_.resize(std::size_t{stretches()} << digitBits_);
  }

  void run(std::uint32_t firstBit, std::uint32_t bits) {
    const std::size_t groupSize = device_->tuning().groupSize;
    const Launch launch{(stretches() + groupSize - 1) / groupSize, groupSize};
    for (std::uint32_t shift = firstBit; shift < firstBit + bits; shift += digitBits_) {
      countDigits_.run(launch, values_, count_, shift, stretch_, scan_.counts());
      scan_.run();
      scatterDigits_.run(launch, values_, count_, shift, stretch_, scan_.starts(), spare_);
      std::swap(values_, spare_);
    }
  }

  [[nodiscard]] const Buffer<std::uint64_t>& values() const { return values_; }

 private:
  [[nodiscard]] std::uint32_t stretches() const { return (count_ + stretch_ - 1) / stretch_; }

  Device* device_;
  std::uint32_t digitBits_ = device_->tuning().sortDigitBits, stretch_ = device_->tuning().sortStretch;
  std::string preamble_ = fmt::format("#define DIGIT_BITS {}", digitBits_);
  Kernel countDigits_{*device_, "compute/radix_sort.cl", "countDigits", preamble_};
  Kernel scatterDigits_{*device_, "compute/radix_sort.cl", "scatterDigits", preamble_};
  Scan scan_{*device_};
  std::uint32_t count_ = 0;
  Buffer<std::uint64_t> values_, spare_;
};

}  // namespace balls
