#pragma once

#include <cstdint>
#include <vector>

#include "core/parallel.hpp"
#include "layouts/balls.h"

namespace balls {

/// Where each slot's ball comes when the balls are put in order of id.
class IdOrder {
 public:
  /// One for each slot.
  explicit IdOrder(std::vector<std::uint32_t> ids);

  /// Without the empty slots.
  [[nodiscard]] std::size_t balls() const { return balls_; }

  /// NO_BALL for an empty one.
  [[nodiscard]] std::uint32_t placeOf(std::size_t slot) const { return places_[slot]; }

  /// Calls `visit(k, place)` for the ball in each slot `first + k`, on all the host's cores.
  template <typename Visit>
  void forEach(std::size_t first, std::size_t count, const Visit& visit) const {
    forRanges(count, 1 << 16, [&](std::size_t from, std::size_t end) {
      for (std::size_t k = from; k < end; ++k) {
        if (const std::size_t place = places_[first + k]; place != NO_BALL) visit(k, place);
      }
    });
  }

 private:
  std::vector<std::uint32_t> places_;
  std::size_t balls_ = 0;
};

}  // namespace balls
