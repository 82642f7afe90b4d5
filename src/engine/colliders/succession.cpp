#include "engine/colliders/succession.hpp"

#include <algorithm>
#include <tuple>

namespace balls {
namespace {

// All that must be the same for one to carry on from where another has got to.
auto placingOf(const Component& own) {
  const Piston piston = own.piston() != nullptr ? *own.piston() : Piston();

  return std::tuple(piston.direction, own.angle, own.motion.index(), own.histogram, piston.travel,
                    piston.speed, own.phase());
}

// Finds components by their position, or by the point that they glide to.
class ComponentsByPlace {
 public:
  explicit ComponentsByPlace(std::span<const Component> components) {
    for (std::size_t index = 0; const Component& own : components) {
      entries_.emplace_back(own.position.x, own.position.y, index);
      if (own.glide) entries_.emplace_back(own.glide->to.x, own.glide->to.y, index);
      ++index;
    }
    std::ranges::sort(entries_);
  }

  // The least index there that passes the test.
  [[nodiscard]] std::size_t find(glm::dvec2 place, const auto& test) const {
    for (auto entry = std::ranges::lower_bound(entries_, Entry(place.x, place.y, 0)); entry != entries_.end();
         ++entry) {
      const auto [x, y, index] = *entry;
      if (glm::dvec2(x, y) != place) break;
      if (test(index)) return index;
    }
    return Succession::none;
  }

 private:
  using Entry = std::tuple<double, double, std::size_t>;
  std::vector<Entry> entries_;
};

}  // namespace

Succession successionOf(std::span<const Component> old, std::span<const Component> components) {
  constexpr std::size_t none = Succession::none;
  const ComponentsByPlace byPlace(old);
  std::vector<bool> taken(old.size());
  // Where one of several rings has been added or taken out, the others must not move up into its place.
  std::vector<std::size_t> twins(components.size(), none);
  for (std::size_t index = 0; index < components.size() && components.size() != old.size(); ++index) {
    const Component& wanted = components[index];
    twins[index] = byPlace.find(wanted.position, [&](std::size_t k) {
      return !taken[k] && placingOf(wanted) == placingOf(old[k]) && wanted.shape == old[k].shape;
    });
    if (twins[index] != none) taken[twins[index]] = true;
  }
  Succession succession;
  for (std::size_t index = 0; index < components.size(); ++index) {
    const Component& wanted = components[index];
    const auto isAlike = [&](std::size_t k) { return !taken[k] && placingOf(wanted) == placingOf(old[k]); };
    std::size_t source = twins[index] != none ? twins[index] : byPlace.find(wanted.position, isAlike);
    succession.takesSameRoom =
        succession.takesSameRoom && source != none && wanted.outline() == old[source].outline() &&
        wanted.isBarrier() == old[source].isBarrier() && wanted.axis() == old[source].axis();
    const bool keepsItsIndex = components.size() == old.size() && !taken[index];
    // One that has only been put somewhere else keeps its rhythm too.
    if (source == none && keepsItsIndex && isAlike(index) && wanted.body() == nullptr) source = index;
    succession.carriesOn.push_back(source != none);
    // One that has been turned, or given another motion, keeps its counts.
    if (source == none && keepsItsIndex && wanted.shape == old[index].shape &&
        wanted.histogram == old[index].histogram)
      source = index;
    succession.sources.push_back(source);
    if (source != none) taken[source] = true;
  }
  return succession;
}

std::vector<std::size_t> newComponents(std::span<const Component> old,
                                       std::span<const Component> components) {
  const auto first =
      static_cast<std::size_t>(std::ranges::mismatch(old, components).in2 - components.begin());
  if (first == components.size()) return {};
  const ComponentsByPlace byPlace(old);
  std::vector<std::size_t> indices;
  for (std::size_t index = first; index < components.size(); ++index) {
    const auto isSame = [&](std::size_t k) { return old[k] == components[index]; };
    if ((index >= old.size() || !isSame(index)) &&
        byPlace.find(components[index].position, isSame) == Succession::none)
      indices.push_back(index);
  }
  return indices;
}

}  // namespace balls
