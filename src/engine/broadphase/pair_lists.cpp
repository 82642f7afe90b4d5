#include "engine/broadphase/pair_lists.hpp"

#include <algorithm>
#include "layouts/step.h"

namespace balls {
namespace {

struct ListRooms {
  float perBall, maxPerBall;
  std::uint32_t spare, empty;
};

// A ball in a gas touches another in every other step, and may have strayed into an empty tile. One in a
// pile owns about three near pairs, which are listed right after a sort.
ListRooms roomsFor(Listing listing) {
  return listing == Listing::touched ? ListRooms{0.25F * PLACES_OF_TOUCH, 1.5F * PLACES_OF_TOUCH,
                                                 16 * PLACES_OF_TOUCH, 16 * PLACES_OF_TOUCH}
                                     : ListRooms{3.1F, 6, 16, 0};
}

bool isSameGrid(const layout::Level& a, const layout::Level& b) {
  return std::tie(a.columns, a.rows, a.halfColumns, a.tileRows, a.maxRadius, a.foldsX, a.foldsY) ==
         std::tie(b.columns, b.rows, b.halfColumns, b.tileRows, b.maxRadius, b.foldsX, b.foldsY);
}

}  // namespace

PairLists::PairLists(Device& device) : device_(&device), outliers_(device, USUAL_OUTLIERS + STRUCK_OUTLIERS) {
  for (const std::string listing : {"#define TOUCHED\n", ""}) {
    for (const char* levels : {"#define ONE_PLAIN_LEVEL\n", ""})
      finders_.emplace_back(device, "broadphase/find_pairs.cl", "findPairs", listing + levels);
  }
}

bool PairLists::setGrid(const GridPartition& grid, std::uint32_t ballCount, Listing listing) {
  const bool changes = listing != listing_ || !std::ranges::equal(levels_, grid.levels, isSameGrid);
  if (changes) {
    if (std::exchange(listing_, listing) != listing) {
      pairs_ = {};
      sinces_ = {};
    }
    levels_ = grid.levels;
    const ListRooms rooms = roomsFor(listing);
    for (layout::Level& level : levels_) {
      // A larger ball has neighbours in proportion to its rim.
      const float ratio = level.maxRadius / levels_.front().maxRadius;
      level.roomPerBall = rooms.perBall * (2 * ratio - 1);
      level.spareRoom = rooms.spare;
      level.emptyRoom = rooms.empty;
    }
    tiles_ = Buffer(*device_, grid.tiles);
    tileOfHalf_ = Buffer(*device_, grid.tileOfHalf);
  }
  // A first guess, which takes the tiles that have balls to be full ones.
  const double tiles = static_cast<double>(grid.tiles.size());
  double room = levels_.front().emptyRoom * tiles +
                levels_.front().spareRoom * std::min(tiles, ballCount / 200.0) * (listing == Listing::near);
  for (std::size_t index = 0; index < levels_.size(); ++index)
    room += levels_[index].roomPerBall *
            static_cast<double>(std::min<std::uint64_t>(grid.ballCounts[index], ballCount));
  reserve(room);
  return changes;
}

void PairLists::reserve(double room) {
  if (room >= UINT32_MAX)
    throw Error("the balls have too many near neighbours to list. Use fewer, or overlap them less");
  if (!pairs_.empty() && room <= static_cast<double>(pairs_.size())) return;
  // The constant lets a small scene grow for a while, ball by ball.
  const auto size = static_cast<std::size_t>(std::min(1.02 * room + 1024, double{UINT32_MAX}));
  pairs_ = {};
  sinces_ = {};
  pairs_ = Buffer<layout::uint2>(*device_, size);
  if (listing_ == Listing::touched) sinces_ = Buffer<float>(*device_, size);
}

void PairLists::find(Listing listing, const layout::Step& step, const BallArguments& balls,
                     const StatusBuffer& status, const Bins& bins, const layout::Search& search,
                     BufferRef sortedPositions, std::uint32_t side) {
  // A batch should just fill the queue of candidates, and the batches should fill the device.
  const DeviceTuning& tuning = device_->tuning();
  const std::size_t fullDevice =
      std::size_t{device_->info().computeUnits} * tuning.groupsPerUnit / 2 * tuning.groupSize;
  const std::uint32_t maxRounds =
      listing == Listing::touched ? tuning.searchRounds : std::max(128 / tuning.groupSize, 1U);
  const auto batch = tuning.groupSize * static_cast<std::uint32_t>(
                                            std::clamp<std::size_t>(step.count / fullDevice, 1, maxRounds));
  const Launch launch{std::min<std::size_t>(step.count / batch + 1, device_->spread(step.count).groups),
                      tuning.groupSize};
  const bool isPlain = levels_.size() == 1 && levels_.front().foldsX + levels_.front().foldsY == 0;
  finders_.at((listing == Listing::near ? 2 : 0) + (isPlain ? 0 : 1))
      .run(launch, step, balls, status, bins.arguments(search, sortedPositions), tileOfHalf_, tiles_, pairs_,
           outliers_, side, batch);
}

// What one tile lacks, others like it soon will, so all get more. One that is unlike the rest gets its own.
void PairLists::grow(std::uint32_t outliersFound) {
  constexpr std::uint32_t maxSpare = 64;
  constexpr std::uint32_t manyBalls = 64;
  if (outliersFound > outlierRoom())
    outliers_ = Buffer<layout::Outlier>(*device_, 2UL * outliersFound + STRUCK_OUTLIERS);
  std::vector<layout::Tile> tiles = tiles_.read();
  for (layout::Tile& tile : tiles) {
    layout::Level& level = levels_[tile.level];
    if (tile.size <= roomOf(tile, level)) continue;
    const std::uint32_t lack = tile.size - roomOf(tile, level) + 8;
    const float perBall =
        level.roomPerBall + static_cast<float>(lack) / static_cast<float>(std::max(tile.balls, 1U));
    if (tile.balls >= manyBalls && perBall <= roomsFor(listing_).maxPerBall) {
      level.roomPerBall = perBall;
    } else if (tile.balls > 0 && level.spareRoom + lack <= maxSpare) {
      level.spareRoom += lack;
    } else {
      tile.minRoom = tile.size + tile.size / 2;
    }
  }
  tiles_.write(tiles);
  double room = 0;
  for (const layout::Tile& tile : tiles) room += roomOf(tile, levels_[tile.level]) + (tile.balls > 0 ? 1 : 0);
  reserve(room);
}

}  // namespace balls
