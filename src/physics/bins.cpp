#include "physics/bins.hpp"

#include <algorithm>

namespace balls {

Bins::Bins(Device& device)
    : device_(&device),
      count_(device, "sort.cl", "countBins"),
      list_(device, "sort.cl", "listBins"),
      reorder_(device, "sort.cl", "reorder"),
      scan_(device) {}

void Bins::setGrid(const GridPartition& grid) {
  binCount_ = grid.bins;
  levels_ = Buffer(*device_, grid.levels);
  scan_.resize(std::size_t{binCount_} + 1);
}

void Bins::sort(BallStore& store, const layout::Step& step) {
  tickets_.reserve(*device_, store.buffers().ids.size());
  listedIds_.reserve(*device_, store.buffers().ids.size());
  const Launch launch = device_->spread(step.count);
  count_.run(launch, step, store.buffers().arguments(), levels_, binCount_, scan_.counts(), tickets_);
  scan_.run();
  list_.run(launch, step.count, store.buffers().ids, tickets_, starts(), listedIds_);
  reorder_.run(launch, step, store.buffers().arguments(), store.spare().arguments(), tickets_, starts(),
               listedIds_);
  store.swap();
}

void Bins::transfer(const Archive& archive, std::uint32_t slots) const {
  const auto firsts = archive.buffer<std::uint32_t>("bin_starts", starts(), std::size_t{binCount_} + 1);
  Archive::require(std::ranges::is_sorted(firsts) && firsts.back() <= slots, "bin_starts");
}

}  // namespace balls
