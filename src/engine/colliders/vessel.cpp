#include "engine/colliders/vessel.hpp"

#include "engine/colliders/succession.hpp"

namespace balls {

std::shared_ptr<Vessel> Vessel::successor() const {
  auto next = std::make_shared<Vessel>();
  next->last_ = last_;
  return next;
}

// A free body makes no room. What turns or swings is taken where it started. So is a small piece, which can
// hardly change a room. The rest, and the radius, go in steps, so that the rooms do not depend on which were
// worked out before.
const Rooms& Vessel::roomsOf(const Settings& settings, std::span<const Component> first,
                             std::span<const Component> standing, double smallestRadius) {
  constexpr std::size_t maxKnown = 256;
  constexpr double stepsAcross = 512, stepsInOctave = 8;
  const glm::dvec2 step = settings.size / stepsAcross;
  const auto stepsOf = [&](std::size_t index) {
    const Component &own = standing[index], &before = first[index];
    const glm::dvec2 way =
        own.piston() != nullptr ? own.origin() - before.origin() : own.position - before.position;
    const bool matters = way != glm::dvec2(0) && own.body() == nullptr && own.isBarrier() &&
                         own.outline().extent() > std::min(settings.size.x, settings.size.y) / 64;
    return matters ? glm::round(way / step) : glm::dvec2(0);
  };
  std::vector<long> key{std::lround(stepsInOctave * std::log2(smallestRadius))};
  for (std::size_t index = 0; index < standing.size(); ++index) {
    const glm::dvec2 steps = stepsOf(index);
    if (steps != glm::dvec2(0) || standing[index].enabled != first[index].enabled)
      key.insert(key.end(), {static_cast<long>(index), std::lround(steps.x), std::lround(steps.y),
                             standing[index].enabled});
  }
  if (const auto found = known_.find(key); found != known_.end()) return found->second;

  std::vector<Component> still(first.begin(), first.end());
  for (std::size_t index = 0; index < still.size(); ++index) {
    Component& own = still[index];
    own.position = (own.piston() != nullptr ? own.origin() : own.position) + stepsOf(index) * step;
    own.motion = {};
    own.enabled = standing[index].enabled && first[index].body() == nullptr;
  }
  if (known_.size() == maxKnown) known_.clear();
  const double radius = std::exp2(static_cast<double>(key.front()) / stepsInOctave);
  std::vector<Component>& earlier = last_->components;
  std::vector<Region> changes;
  for (const std::size_t index : newComponents(earlier, still)) changes.push_back(still[index].bounds());
  for (const std::size_t index : newComponents(still, earlier)) changes.push_back(earlier[index].bounds());
  const Rooms& rooms = known_.try_emplace(key, settings, still, radius, last_->survey, changes).first->second;
  earlier = std::move(still);
  return rooms;
}

}  // namespace balls
