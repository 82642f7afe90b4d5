#include "engine/colliders/component_grid.hpp"

#include "core/sorted.hpp"
#include "geometry/box_grid.hpp"

namespace balls {

void ComponentGrid::coverPrimitives(double margin,
                                    const std::function<PrimitiveGrid(double margin)>& gridWithin) {
  // A margin that has grown once is likely to grow again.
  constexpr double headroom = 1.3;
  if (margin <= margin_) return;
  margin_ = margin_ > 0 ? headroom * margin : margin;
  const PrimitiveGrid grid = gridWithin(margin_);
  squares_ = grid.squares;
  starts_ = Buffer(*device_, grid.starts);
  listed_ = Buffer(*device_, grid.listed);
  groups_ = Buffer(*device_, grid.groups);
  groupOwners_.clear();
  for (const layout::PrimitiveGroup& group : grid.groups) groupOwners_.push_back(group.component);
  bodies_ = {};
}

void ComponentGrid::listBodies(std::vector<std::pair<std::uint32_t, Region>> ranges) {
  bodyRanges_ = std::move(ranges);
  bodies_ = {};
}

void ComponentGrid::coverBodies(std::span<const Component> components,
                                std::span<const layout::ComponentParameters> rows) {
  if (!bodies_.empty()) return;
  std::vector<Region> boxes;
  std::vector<std::uint32_t> groups;
  for (const auto& [index, range] : bodyRanges_) {
    if (components[index].body() == nullptr || rows[index].motion != layout::MOTION_BODY ||
        !std::ranges::binary_search(groupOwners_, index))
      continue;
    boxes.push_back(range.grown(margin_));
    groups.push_back(rankAmong(groupOwners_, index));
  }
  const BoxGrid grid(settings_, boxes, 4);
  std::vector<std::uint32_t> words{static_cast<std::uint32_t>(grid.squares.x),
                                   static_cast<std::uint32_t>(grid.squares.y)};
  for (const std::uint32_t start : grid.starts)
    words.push_back(start + 2 + static_cast<std::uint32_t>(grid.starts.size()));
  for (const std::uint32_t box : grid.listed) words.push_back(groups[box]);
  bodies_ = Buffer(*device_, words);
}

}  // namespace balls
