#include "engine/broadphase/neighbour_lists.hpp"

#include <cmath>

#include "core/parse.hpp"
#include "layouts/step.h"

namespace balls {

void NeighbourLists::layOut(const BallStore& store, const Reach& reach) {
  const auto [cutoff, range, liquidRadius, hasSolids] = reach;
  if (cutoff == 0 && liquidRadius == 0) {
    *this = NeighbourLists(*device_);
    return;
  }
  // A crystal has about one ball to a square of its diameter.
  const SizeStatistics& sizes = store.sizes();
  const double typical = std::min<double>(sizes.levels().front().maxRadius, 1.3 * sizes.meanRadius());
  const double across =
      std::max(cutoff * (1 + typical / sizes.meanRadius()), range / sizes.meanRadius()) / 2 + thickestSkin;
  // A particle of liquid lists about 36, and more in the dense layers along a surface.
  constexpr double vectorsInLiquid = 7;
  const auto room = 8 * static_cast<std::uint32_t>(std::clamp(std::ceil(1.15 * discArea(across) / 8),
                                                              liquidRadius > 0 ? vectorsInLiquid : 2, 31.0));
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
           .liquid = static_cast<float>(liquidRadius),
           .room = room,
           .stride = stride};
  hasSolids_ = hasSolids;
  if (size > lists_.size()) lists_ = {};
  lists_.reserve(*device_, size);
  counts_.reserve(*device_, stride);
}

void NeighbourLists::list(const layout::Step& step, const BallArguments& balls, const StatusBuffer& status,
                          const Bins& bins, BufferRef sortedPositions, double skin) {
  if (!isOn()) return;
  hood_.skin = static_cast<float>(skin);
  const auto all =
      std::tuple(step, balls, BufferRef(status), bins.arguments({}, sortedPositions), arguments(true));
  if (hood_.cutoff > 0) list_.run(device_->spread(step.count), all);
  if (hood_.liquid > 0) listLiquid_.run(device_->spread(step.count), all, hasSolids_ ? 1U : 0U);
}

}  // namespace balls
