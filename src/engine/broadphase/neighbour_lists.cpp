#include "engine/broadphase/neighbour_lists.hpp"

#include <cmath>

#include "core/parse.hpp"
#include "layouts/step.h"

namespace balls {

void NeighbourLists::layOut(const BallStore& store, double cutoff, double range) {
  if (cutoff == 0) {
    *this = NeighbourLists(*device_);
    return;
  }
  // A crystal has about one ball to a square of its diameter.
  const SizeStatistics& sizes = store.sizes();
  const double typical = std::min<double>(sizes.levels().front().maxRadius, 1.3 * sizes.meanRadius());
  const double across =
      std::max(cutoff * (1 + typical / sizes.meanRadius()), range / sizes.meanRadius()) / 2 + thickestSkin;
  const auto room =
      8 * static_cast<std::uint32_t>(std::clamp(std::ceil(1.15 * discArea(across) / 8), 2.0, 31.0));
  const std::uint32_t stride = (store.buffers().ids.count() / 32 + 1) * 32;
  const std::uint64_t size = std::uint64_t{room} * stride;
  const std::uint64_t maximum =
      std::min(device_->info().maxBufferBytes, device_->info().memoryBytes / 2) / sizeof(std::uint32_t);
  if (size > maximum) {
    throw Error(
        "the neighbours of {} balls that attract do not fit in memory on {}. At most {} would; ask for "
        "fewer, or shorten the cutoff",
        withCommas(store.count()), device_->info().name, maximum / room / 10 * 9);
  }
  hood_ = {.cutoff = static_cast<float>(cutoff),
           .range = static_cast<float>(range),
           .room = room,
           .stride = stride};
  if (size > lists_.size()) lists_ = {};
  lists_.reserve(*device_, size);
  counts_.reserve(*device_, stride);
}

void NeighbourLists::list(const layout::Step& step, const BallArguments& balls, const StatusBuffer& status,
                          const Bins& bins, BufferRef sortedPositions, double skin) {
  if (!isOn()) return;
  hood_.skin = static_cast<float>(skin);
  list_.run(device_->spread(step.count), step, balls, status, bins.arguments({}, sortedPositions),
            arguments(true));
}

}  // namespace balls
