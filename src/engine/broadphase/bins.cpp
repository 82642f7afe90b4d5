#include "engine/broadphase/bins.hpp"

#include <algorithm>
#include "layouts/step.h"

namespace balls {

void Bins::setLevels(const std::vector<layout::Level>& levels) {
  binCount_ = levels.back().firstBin + levels.back().columns * levels.back().rows;
  finest_ = levels.front();
  levels_ = Buffer(*device_, levels);
  scan_.resize(binCount_);
}

void Bins::sort(BallStore& store, const layout::Step& step, const StatusBuffer& status,
                const Allotment& tiles) {
  const BallBuffers& balls = store.buffers();
  listedIds_.reserve(*device_, balls.ids.size());
  // The tickets are no longer needed when the reordering overwrites them.
  BufferRef tickets = store.spare().velocities;
  const Launch launch = device_->spreadInLoops(step.count);
  count_.run(launch, step, balls.arguments(), status, arguments({}, {}), scan_.counts(), tickets);
  scan_.run(status,
            step.index * static_cast<std::uint32_t>(sizeof(layout::StepFlags) / (4 * sizeof(std::uint32_t))));
  list_.run(launch, step, status, balls.ids, tickets, starts(), listedIds_, levels_, tiles);
  reorder_.run(launch, step, balls.arguments(), store.spare().arguments(), status, arguments({}, {}),
               listedIds_);
  store.swap();
}

void Bins::allot(const layout::Step& step, const StatusBuffer& status, const Allotment& tiles) {
  const BufferRef none;
  list_.run(device_->spread(std::get<1>(tiles)), step, status, none, none, starts(), none, levels_, tiles);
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
