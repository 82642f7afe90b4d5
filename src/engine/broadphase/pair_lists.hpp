#pragma once

#include "engine/broadphase/bins.hpp"

namespace balls {

/// Which pairs a search lists.
enum class Listing {
  touched,  ///< in this step
  near      ///< within the search's reach
};

/// The tiles, and the list of pairs that each holds. How much room the lists have changes no result.
class PairLists {
 public:
  explicit PairLists(Device& device);

  /// `listing` is what the steps will ask for. Returns whether the levels or their rooms have changed.
  bool setGrid(const GridPartition& grid, std::uint32_t ballCount, Listing listing);
  /// With their rooms.
  [[nodiscard]] const std::vector<layout::Level>& levels() const { return levels_; }

  [[nodiscard]] Allotment allotment() const { return {tiles_, tiles_.count(), pairs_.count()}; }
  /// `side` is the one of each ball's two chains of contacts that is to start anew, or 2 for neither.
  void find(Listing listing, const layout::Step& step, const BallArguments& balls, const StatusBuffer& status,
            const Bins& bins, const layout::Search& search, BufferRef sortedPositions, std::uint32_t side);
  /// Makes room for a search that ran out of it. The levels change, and Bins::allot() must follow.
  void grow(std::uint32_t outliersFound);

  [[nodiscard]] const Buffer<layout::Tile>& tiles() const { return tiles_; }
  [[nodiscard]] const Buffer<layout::uint2>& pairs() const { return pairs_; }
  [[nodiscard]] const Buffer<float>& sinces() const { return sinces_; }
  [[nodiscard]] const Buffer<layout::Outlier>& outliers() const { return outliers_; }
  [[nodiscard]] std::uint32_t outlierRoom() const { return outliers_.count() - STRUCK_OUTLIERS; }

 private:
  void reserve(double room);

  Device* device_;
  std::vector<Kernel> finders_;  // for each Listing, for one level and for more
  Listing listing_ = Listing::touched;
  std::vector<layout::Level> levels_;
  Buffer<layout::Tile> tiles_;
  Buffer<std::uint32_t> tileOfHalf_;
  Buffer<layout::uint2> pairs_;
  Buffer<float> sinces_;
  Buffer<layout::Outlier> outliers_;
};

}  // namespace balls
