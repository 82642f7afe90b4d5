#include "engine/storage/id_order.hpp"

#include <algorithm>
#include <bit>

#include "core/sorted.hpp"

namespace balls {
namespace {

// A ball's place is the number of bits that are set before its own.
void rankByBits(std::vector<std::uint32_t>& ids, std::size_t end) {
  std::vector<std::uint64_t> words(end / 64 + 1);
  for (const std::uint32_t id : ids) {
    if (id != NO_BALL) words[id / 64] |= std::uint64_t{1} << id % 64;
  }
  std::vector<std::uint32_t> before(words.size());
  for (std::size_t k = 1; k < words.size(); ++k) before[k] = before[k - 1] + std::popcount(words[k - 1]);
  for (std::uint32_t& id : ids) {
    if (id != NO_BALL) id = before[id / 64] + std::popcount(words[id / 64] & ~(UINT64_MAX << id % 64));
  }
}

void rankBySorting(std::vector<std::uint32_t>& ids) {
  std::vector<std::uint32_t> rising = ids;
  std::ranges::sort(rising);
  for (std::uint32_t& id : ids) {
    if (id != NO_BALL) id = rankAmong(rising, id);
  }
}

}  // namespace

IdOrder::IdOrder(std::vector<std::uint32_t> ids) : places_(std::move(ids)) {
  std::uint32_t end = 0;
  std::size_t count = 0;
  for (const std::uint32_t id : places_) {
    end = std::max(end, id + 1);  // which wraps to 0 for an empty slot
    count += id != NO_BALL ? 1 : 0;
  }
  balls_ = count;
  if (end == count) return;
  end / 128 < count ? rankByBits(places_, end) : rankBySorting(places_);
}

}  // namespace balls
