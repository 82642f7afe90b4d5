#pragma once

#include "engine/bodies/blueprint.hpp"
#include "engine/broadphase/partition.hpp"

namespace balls {

/// The movers' convex pieces. The bodies' come first.
struct Hulls {
  Hulls() = default;
  /// There are none unless some body is free.
  Hulls(const FrameState& frame, const Blueprint& plan);

  std::vector<layout::Piece> pieces;
  std::vector<layout::float4> corners;
  std::vector<std::uint32_t> owners;
  std::size_t ofFreeBodies = 0;
  Range masses{never, 0};  ///< of the bodies
  std::vector<BallMaterial> materials;
  std::vector<std::uint32_t> materialOf;  ///< of each mover
  std::vector<bool> isFree;               ///< likewise. A piston meets only those
};

/// The host's partition of the contacts between movers.
struct BodyPairs {
  std::vector<layout::Pairing> pairings;  ///< by rising pieces
  LinkPartition partition;                ///< no body comes twice in a cell
};

/// Has the movers count their way from here, and gives each as much room as it needs for an epoch of steps
/// `h`.
void allowForMotion(std::span<layout::Mover> movers, const Hulls& hulls, double h);
/// Whether one of them has used up too much of that.
bool needsNewPairs(std::span<const layout::Mover> movers, const Ticks& ticks, double h);

/// For each piece, all that it may cover within its allowance.
std::vector<Region> boxesOf(const Hulls& hulls, std::span<const layout::Mover> movers, const Settings& world);

/// The pairs of pieces whose boxes overlap.
BodyPairs listPairs(const Blueprint& plan, const Hulls& hulls, std::span<const Region> boxes,
                    const Settings& world);

}  // namespace balls
