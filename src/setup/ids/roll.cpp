#include "setup/ids/roll.hpp"

namespace balls {

std::vector<std::uint32_t> firstIdsOf(const Scene& scene) {
  std::vector<std::uint32_t> firsts;
  firsts.reserve(scene.groups.size());
  for (std::uint64_t first = 0; const Group& group : scene.groups)
    firsts.push_back(static_cast<std::uint32_t>(std::exchange(first, first + group.count)));
  return firsts;
}

Roll::Roll(const std::vector<Group>& groups, std::vector<std::uint32_t> firstIds)
    : groups_(&groups), firstIds_(std::move(firstIds)) {
  for (std::size_t index = 0; index < groups.size(); ++index) {
    for (std::size_t k = 0; const Ball& ball : groups[index].listed) listed_[ball.id] = {index, k++};
  }
}

std::optional<std::pair<std::size_t, std::size_t>> Roll::find(std::uint32_t id) const {
  if (const auto found = listed_.find(id); found != listed_.end()) return found->second;
  for (std::size_t index = 0; index < firstIds_.size(); ++index) {
    const Group& group = (*groups_)[index];
    if (const std::uint32_t k = id - firstIds_[index]; group.listed.empty() && k < group.count)
      return std::pair(index, k);
  }
  return {};
}

std::uint32_t Roll::idIn(const Roll& next, std::uint32_t id) const {
  const auto found = find(id);
  if (!found || found->first >= next.groups_->size()) return NO_BALL;
  auto [index, place] = *found;
  const Group &old = (*groups_)[index], &group = (*next.groups_)[index];
  if (place > 0 && place + 1 == old.count && old.listed.empty() && group.count > 0) place = group.count - 1;
  if (place >= group.count) return NO_BALL;
  return group.listed.empty() ? next.firstIds_[index] + static_cast<std::uint32_t>(place)
                              : group.listed[place].id;
}

}  // namespace balls
