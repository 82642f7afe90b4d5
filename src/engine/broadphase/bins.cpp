#include "engine/broadphase/bins.hpp"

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

void Bins::sort(State& state, const layout::Step& step) {
  tickets_.reserve(*device_, state.buffers().ids.size());
  listedIds_.reserve(*device_, state.buffers().ids.size());
  const Launch launch = device_->spread(step.count);
  count_.run(launch, step, state.buffers().arguments(), levels_, binCount_, scan_.counts(), tickets_);
  scan_.run();
  list_.run(launch, step.count, state.buffers().ids, tickets_, starts(), listedIds_);
  reorder_.run(launch, step, state.buffers().arguments(), state.spare().arguments(), tickets_, starts(),
               listedIds_);
  state.swap();
}

bool Bins::transfer(const Archive& archive, std::uint32_t slots) const {
  std::vector<std::uint32_t> firsts = starts().read(std::size_t{binCount_} + 1);
  archive.rows<std::uint32_t>("bin_starts", firsts);
  Archive::require(!firsts.empty() && std::ranges::is_sorted(firsts) && firsts.back() <= slots, "bin_starts");
  if (firsts.size() != std::size_t{binCount_} + 1) return false;
  if (archive.isRestoring()) starts().write(firsts);
  return true;
}

}  // namespace balls
