#include "geometry/occupancy.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <glm/common.hpp>
#include <utility>

namespace balls {

Occupancy::Occupancy(const Settings& settings, std::size_t expected)
    : size_(settings.size),
      period_(settings.isPeriodic(0) ? size_.x : never, settings.isPeriodic(1) ? size_.y : never),
      expected_(expected) {}

// Rounds down by truncating, which is much quicker than floor() without SSE4.
inline Occupancy::Square Occupancy::Tier::squareAt(glm::dvec2 point) const {
  const glm::dvec2 scaled = point * perMetre;
  const Square whole(scaled);
  return whole - Square(glm::lessThan(scaled, glm::dvec2(whole)));
}

inline std::size_t Occupancy::bucketOf(const Tier& tier, Square square) const {
  const auto wrapped = [](std::int64_t at, std::int64_t squares) {
    return at >= 0 && at < squares ? at : (at % squares + squares) % squares;
  };
  // Neighbours in a row stay neighbours in memory.
  return static_cast<std::size_t>(wrapped(square.y, tier.squares.y) * (tier.squares.x | 1) +
                                  wrapped(square.x, tier.squares.x) +
                                  std::int64_t{tier.exponent} * 1'000'003) &
         (buckets_.size() - 1);
}

Occupancy::Tier& Occupancy::tierOf(const Disc& disc) {
  const int exponent = std::ilogb(disc.radius);
  if (const auto found = std::ranges::find(tiers_, exponent, &Tier::exponent); found != tiers_.end())
    return *found;
  const Square squares(glm::clamp(size_ / std::ldexp(8.0, exponent), 1.0, 1e9));
  return tiers_.emplace_back(Tier{exponent, squares, glm::dvec2(squares) / size_});
}

void Occupancy::add(glm::dvec2 centre, double radius) {
  if (buckets_.empty()) {
    buckets_.resize(std::bit_ceil(2 * expected_ + 64));
    discs_.reserve(expected_);
  }
  Disc& disc = discs_.emplace_back(Disc{centre, static_cast<float>(radius), 0});
  Tier& tier = tierOf(disc);
  tier.maxRadius = std::max(tier.maxRadius, radius);
  disc.next = std::exchange(buckets_[bucketOf(tier, tier.squareAt(centre))],
                            static_cast<std::uint32_t>(discs_.size()));
}

void Occupancy::truncate(std::size_t count) {
  for (; discs_.size() > count; discs_.pop_back()) {
    const Disc& last = discs_.back();
    const Tier& tier = tierOf(last);
    buckets_[bucketOf(tier, tier.squareAt(last.centre))] = last.next;
  }
}

inline bool Occupancy::overlaps(const Disc& disc, glm::dvec2 centre, double radius) const {
  const double x = std::abs(disc.centre.x - centre.x), y = std::abs(disc.centre.y - centre.y);
  const glm::dvec2 apart(std::min(x, period_.x - x), std::min(y, period_.y - y));
  return apart.x * apart.x + apart.y * apart.y < (radius + disc.radius) * (radius + disc.radius);
}

inline bool Occupancy::anyOverlaps(const Tier& tier, Square square, glm::dvec2 centre, double radius) const {
  for (auto next = buckets_[bucketOf(tier, square)]; next != 0; next = discs_[next - 1].next) {
    if (overlaps(discs_[next - 1], centre, radius)) return true;
  }
  return false;
}

bool Occupancy::hasRoom(glm::dvec2 centre, double radius) const {
  // In a crowd the answer is mostly no, and mostly found in the centre's own square.
  for (const Tier& tier : tiers_) {
    if (anyOverlaps(tier, tier.squareAt(centre), centre, radius)) return false;
  }
  for (const Tier& tier : tiers_) {
    const Square low = tier.squareAt(centre - radius - tier.maxRadius);
    const Square high = tier.squareAt(centre + radius + tier.maxRadius);
    if (static_cast<std::size_t>((high.x - low.x) * (high.y - low.y)) > discs_.size()) {
      return std::ranges::none_of(discs_, [&](const Disc& disc) { return overlaps(disc, centre, radius); });
    }
    for (Square square = low; square.y <= high.y; ++square.y) {
      for (square.x = low.x; square.x <= high.x; ++square.x) {
        if (anyOverlaps(tier, square, centre, radius)) return false;
      }
    }
  }
  return true;
}

}  // namespace balls
