#pragma once

#include <span>

#include "core/random.hpp"
#include "geometry/obstacles.hpp"
#include "geometry/occupancy.hpp"
#include "geometry/slabs.hpp"
#include "model/scene.hpp"

namespace balls {

/// Finds places for balls where they overlap nothing placed before. Its work is bounded, so it never hangs.
class Placer {
 public:
  Placer(const Settings& settings, Obstacles obstacles, std::size_t expected, std::uint64_t stream);

  void occupy(std::span<const Ball> balls);
  /// Sets the positions, with each ball wholly inside the region. False if it finds no room for them all.
  /// `more` says that others will follow, and must avoid these.
  bool place(std::span<Ball> balls, const Region& region, Layout layout, bool more);

  /// From now on centres lie within this polygon too, or anywhere if it has no points.
  void confineTo(const Outline& polygon) {
    stencil_ = polygon.points.empty() ? std::nullopt : std::optional(Slabs(polygon));
  }

  /// The largest radius that `count` equal balls could be given in the region.
  [[nodiscard]] double largestRadius(std::uint64_t count, const Region& region) const;

 private:
  bool placeOnLattice(std::span<Ball> balls, const Region& region);
  bool placeAtRandom(std::span<Ball> balls, const Region& region);
  bool seemsTooDense(std::span<const Ball> balls, const Region& region);
  /// Of balls of about one size. Returns the rest: a few, or all that remain when gaps have become rare.
  std::span<Ball*> placeBulk(std::span<Ball*> balls, const Region& region);
  /// Those of so many random centres that have room, tile by tile.
  Points findGaps(const Region& centres, double radius, std::size_t tries);
  /// Puts the ball there, if it has room.
  bool settle(Ball& ball, glm::dvec2 centre);
  bool drop(Ball& ball, const Region& tile, const Region& region, int tries);
  [[nodiscard]] bool hasRoom(glm::dvec2 centre, double radius) const {
    return (!stencil_ || stencil_->holds(centre)) && occupancy_.hasRoom(centre, radius) &&
           obstacles_.hasRoom(centre, radius);
  }
  /// The part of the tile in which a ball lies wholly inside the region. Its size is negative if there is
  /// none.
  [[nodiscard]] Region centresWithin(const Region& tile, const Region& region, double radius) const;
  [[nodiscard]] glm::bvec2 wraps(const Region& region) const;

  Settings settings_;
  Obstacles obstacles_;
  Occupancy occupancy_;
  Random random_;
  std::optional<Slabs> stencil_;
};

}  // namespace balls
