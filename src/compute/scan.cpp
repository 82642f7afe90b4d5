#include "compute/scan.hpp"

namespace balls {
namespace {

constexpr std::size_t vectorWidth = 8;
constexpr std::size_t maxChunks = 2048;  // each chunk adds up the sums of all before it

}  // namespace

Scan::Scan(Device& device)
    : device_(&device),
      sumChunks_(device, "scan.cl", "sumChunks"),
      scanChunks_(device, "scan.cl", "scanChunks"),
      chunkSums_(device, maxChunks) {}

void Scan::resize(std::size_t size) {
  vectors_ = static_cast<std::uint32_t>(size / vectorWidth + 1);
  counts_.reserve(*device_, vectors_ * vectorWidth);
  starts_.reserve(*device_, vectors_ * vectorWidth);
}

void Scan::run(const RawBuffer& gates, std::uint32_t gate) {
  const Launch launch = device_->spread(vectors_ / 4, maxChunks);
  const auto chunk = static_cast<std::uint32_t>((vectors_ + launch.groups - 1) / launch.groups);
  if (launch.groups > 1) sumChunks_.run(launch, counts_, vectors_, chunk, chunkSums_);
  scanChunks_.run(launch, counts_, vectors_, chunk, chunkSums_, starts_, gates, gate);
}

}  // namespace balls
