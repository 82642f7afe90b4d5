#include "engine/forces/tree.hpp"

#include <bit>

namespace balls {

Tree::Program::Program(Device& device, const std::string& preamble)
    : buildLeaves(device, "distant/build_tree.cl", "buildLeaves", preamble),
      buildLevel(device, "distant/build_tree.cl", "buildLevel", preamble),
      walk(device, "distant/walk_tree.cl", "walkTree", preamble) {}

// A place on the curve is about a diameter wide, so that few balls share one.
void Tree::enqueueOrder(const BallStore& store, const layout::Step& step, const layout::DistantLaw& law) {
  slotBits_ = std::bit_width(store.count());
  const double places = 1 / (2 * store.sizes().minRadius * law.unitsPerMetre);
  const auto bits = std::min<std::uint32_t>(
      {static_cast<std::uint32_t>(std::max(std::log2(places), 1.0)), (64 - slotBits_) / 2, 22});
  order_.resize(store.count());
  placeOnCurve_.run(device_->spread(store.count()), step, store.buffers().positions, law, bits, slotBits_,
                    order_.values());
  order_.run(slotBits_, 2 * bits);
}

void Tree::enqueueSum(const BallStore& store, const layout::DistantLaw& law, bool isOfCharges,
                      ForceLaunch& launch) {
  // In spreads. docs/forces.md has the error that comes of it.
  constexpr float farness = 3.4F;
  Program& program = isOfCharges ? ofCharges_ : ofMasses_;
  const std::uint32_t leaves = (store.count() + LEAF_BALLS - 1) / LEAF_BALLS;
  std::uint32_t span = 1;
  while (span < leaves) span *= 4;
  const std::uint32_t firstLeaf = span / 3, slotMask = (std::uint64_t{1} << slotBits_) - 1;
  nodes_.reserve(*device_, std::size_t{firstLeaf} + leaves);
  points_.reserve(*device_, std::size_t{leaves} * LEAF_BALLS);
  const BallArguments balls = store.buffers().arguments();
  program.buildLeaves.run(device_->spread(leaves), launch.step, balls, law, order_.values(), slotMask,
                          farness, firstLeaf, nodes_, points_);
  for (std::uint32_t first = firstLeaf, children = leaves; first > 0; children = (children + 3) / 4) {
    first /= 4;
    program.buildLevel.run(device_->spread(children / 4), law, farness, first, children, nodes_);
  }
  program.walk.run(pullLaunch(device_->tuning(), store.count()), launch.step, balls, launch.status,
                   launch.load, law, std::exchange(launch.isFirst, 0), order_.values(), slotMask, firstLeaf,
                   span, nodes_, points_);
}

}  // namespace balls
