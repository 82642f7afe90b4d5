#include "engine/bodies/manifolds.hpp"

#include <algorithm>

namespace balls {
namespace {

std::uint64_t keyOf(layout::uint2 pieces) {
  return std::uint64_t{pieces.x} << 32 | pieces.y;
}

}  // namespace

void Manifolds::renew(const BodyPairs& pairs) {
  const auto last = std::exchange(places_, decltype(places_)(pairs.pairings.size()));
  std::vector<layout::Pairing> inCells(places_.size());
  for (std::uint32_t place = 0; const std::uint32_t index : pairs.partition.order)
    places_[index].second = place++;
  auto old = last.begin();
  for (auto pair = pairs.pairings.begin(); auto& [key, place] : places_) {
    key = keyOf(pair->pieces);
    while (old != last.end() && old->first < key) ++old;
    inCells[place] = *pair++;
    inCells[place].old = old != last.end() && old->first == key ? old->second : NO_SOURCE;
  }

  cellCount_ = static_cast<std::uint32_t>(pairs.partition.cells.size());
  if (count() == 0) return;
  cells_.reserve(*device_, cellCount_);
  cells_.write(pairs.partition.cells);
  if (count() > spare_.size()) spare_ = Buffer<layout::Manifold>(*device_, std::size_t{count()} * 5 / 4);
  pairings_.reserve(*device_, spare_.size());
  pairings_.write(inCells);
  Kernel(*device_, "bodies/renew_manifolds.cl", "renewManifolds")
      .run(device_->spread(count()), count(), pairings_, manifolds_, spare_);
  std::swap(manifolds_, spare_);
}

void Manifolds::restore(const std::vector<layout::Manifold>& manifolds,
                        const std::vector<layout::Cell>& cells) {
  manifolds_ = Buffer(*device_, manifolds);
  cells_ = Buffer(*device_, cells);
  cellCount_ = cells_.count();
  places_.clear();
  for (const layout::Manifold& own : manifolds) places_.emplace_back(keyOf(own.pieces), count());
  std::ranges::sort(places_);
}

}  // namespace balls
