#include "model/matter/group_list.hpp"

#include <algorithm>

namespace balls {

GroupList::GroupList(const Matter& matter, std::span<const Emitter> emitters, std::span<const Ball> balls)
    : ofScene_(matter.groups.size()) {
  const auto nameOf = [](const auto& part, const char* kind, std::size_t index) {
    return part.name.empty() ? fmt::format("{} {}", kind, index) : part.name;
  };
  for (std::size_t index = 0; index < ofScene_; ++index)
    add(nameOf(matter.groups[index], "group", index), index);
  for (std::size_t index = 0; index < emitters.size(); ++index) {
    if (const std::uint16_t own = groupOfEmitter(matter, emitters, index, 0); own >= FIRST_EMITTER_GROUP)
      add(nameOf(emitters[index], "emitter", index), own);
  }
  if (std::ranges::any_of(balls, [&](const Ball& ball) { return indexOf(ball.group) == names_.size(); }))
    add("added", ofScene_);
}

void GroupList::add(std::string name, std::size_t group) {
  while (std::ranges::count(names_, name) > 0) name += fmt::format(" {}", names_.size());
  names_.push_back(std::move(name));
  groups_.push_back(groupIndex(group));
}

std::uint32_t GroupList::indexOf(std::uint16_t group) const {
  if (group < ofScene_) return group;
  const auto wanted = group < FIRST_EMITTER_GROUP ? groupIndex(ofScene_) : group;
  return static_cast<std::uint32_t>(
      std::find(groups_.begin() + static_cast<std::ptrdiff_t>(ofScene_), groups_.end(), wanted) -
      groups_.begin());
}

}  // namespace balls
