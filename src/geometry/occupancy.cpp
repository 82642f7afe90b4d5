#include "geometry/occupancy.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <glm/common.hpp>
#include <utility>

namespace balls {

std::size_t Occupancy::bucketOf(int exponent, const Tier& tier, Square square) const {
  for (int axis = 0; axis < 2; ++axis) {
    const std::int64_t squares = tier.squares[axis];
    if (square[axis] < 0 || square[axis] >= squares)
      square[axis] = (square[axis] % squares + squares) % squares;
  }
  // Neighbours in a row stay neighbours in memory.
  return static_cast<std::size_t>(square.y * (tier.squares.x | 1) + square.x +
                                  std::int64_t{exponent} * 1'000'003) &
         (buckets_.size() - 1);
}

std::size_t Occupancy::bucketOf(const Disc& disc) const {
  const int exponent = std::ilogb(disc.radius);
  const Tier& tier = tiers_.at(exponent);
  return bucketOf(exponent, tier, Square(glm::floor(disc.centre * tier.perMetre)));
}

void Occupancy::add(glm::dvec2 centre, double radius) {
  if (buckets_.empty()) buckets_.resize(std::bit_ceil(2 * expected_ + 64));
  Disc disc{centre, static_cast<float>(radius), 0};
  const int exponent = std::ilogb(disc.radius);
  Tier& tier = tiers_[exponent];
  if (tier.maxRadius == 0) {
    tier.squares = Square(glm::clamp(settings_.size / std::ldexp(4.0, exponent), 1.0, 1e9));
    tier.perMetre = glm::dvec2(tier.squares) / settings_.size;
  }
  tier.maxRadius = std::max(tier.maxRadius, radius);
  disc.next = std::exchange(buckets_[bucketOf(disc)], static_cast<std::uint32_t>(discs_.size() + 1));
  discs_.push_back(disc);
}

void Occupancy::truncate(std::size_t count) {
  for (; discs_.size() > count; discs_.pop_back()) buckets_[bucketOf(discs_.back())] = discs_.back().next;
}

bool Occupancy::overlaps(const Disc& disc, glm::dvec2 centre, double radius) const {
  glm::dvec2 apart = glm::abs(disc.centre - centre);
  for (int axis = 0; axis < 2; ++axis) {
    if (settings_.isPeriodic(axis)) apart[axis] = std::min(apart[axis], settings_.size[axis] - apart[axis]);
  }
  return apart.x * apart.x + apart.y * apart.y < (radius + disc.radius) * (radius + disc.radius);
}

bool Occupancy::hasRoom(glm::dvec2 centre, double radius) const {
  for (const auto& [exponent, tier] : tiers_) {
    const Square low(glm::floor((centre - radius - tier.maxRadius) * tier.perMetre));
    const Square high(glm::floor((centre + radius + tier.maxRadius) * tier.perMetre));
    if (static_cast<std::size_t>((high.x - low.x) * (high.y - low.y)) > discs_.size()) {
      return std::ranges::none_of(discs_, [&](const Disc& disc) { return overlaps(disc, centre, radius); });
    }
    for (Square square = low; square.y <= high.y; ++square.y) {
      for (square.x = low.x; square.x <= high.x; ++square.x) {
        for (auto next = buckets_[bucketOf(exponent, tier, square)]; next != 0;
             next = discs_[next - 1].next) {
          if (overlaps(discs_[next - 1], centre, radius)) return false;
        }
      }
    }
  }
  return true;
}

}  // namespace balls
