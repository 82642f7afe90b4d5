#include "engine/rules/hit_list.hpp"

#include <tuple>

namespace balls {

// The room stays well ahead of the need, since which hits are lost from a full list is a matter of chance.
void HitList::prepare(Device& device, std::uint32_t balls) {
  const std::size_t wanted = std::max(4096 + 2 * std::min<std::size_t>(balls, 1 << 16), 8 * most_);
  if (wanted <= records_.size()) return;
  records_ = Buffer<layout::ListedHit>(device, wanted + wanted / 2);
  clear();
}

std::vector<Hit> HitList::take(std::span<const Interval> steps, std::uint32_t first) {
  const std::size_t count = records_.empty() ? 0 : records_.get(0).id;
  if (count == 0) return {};
  most_ = std::max(most_, count);
  std::vector<layout::ListedHit> listed = records_.read(std::min(count, records_.size() - 1), 1);
  clear();
  std::ranges::sort(listed, {}, [](const layout::ListedHit& own) {
    return std::tuple(own.step, -own.since, own.id, own.component, own.purposes, own.normal);
  });
  std::vector<Hit> hits;
  hits.reserve(listed.size());
  for (const layout::ListedHit& own : listed)
    hits.push_back(
        {steps[own.step - first].end - own.since, own.id, own.component, own.purposes, own.normal});
  return hits;
}

}  // namespace balls
