#pragma once

#include "compute/radix_sort.hpp"
#include "engine/forces/force_launch.hpp"
#include "engine/storage/ball_store.hpp"

namespace balls {

/// Sums an inverse-square law over many balls. See TreeNode. It is built anew in each step, from the
/// positions alone, and so holds no state.
class Tree {
 public:
  explicit Tree(Device& device) : device_(&device) {}

  /// Puts the balls in their order along the curve.
  void enqueueOrder(const BallStore& store, const layout::Step& step, const layout::DistantLaw& law);
  /// After that, for each law.
  void enqueueSum(const BallStore& store, const layout::DistantLaw& law, bool isOfCharges,
                  ForceLaunch& launch);

 private:
  struct Program {
    Program(Device& device, const std::string& preamble);

    Kernel buildLeaves, buildLevel, walk;
  };

  Device* device_;
  Kernel placeOnCurve_{*device_, "distant/build_tree.cl", "placeOnCurve"};
  Program ofMasses_{*device_, ""}, ofCharges_{*device_, "#define CHARGES"};
  RadixSort order_{*device_};
  std::uint32_t slotBits_ = 0;
  Buffer<layout::TreeNode> nodes_;
  Buffer<layout::float4> points_;
};

/// For a kernel that sums the pulls on so many balls.
inline Launch pullLaunch(const DeviceTuning& tuning, std::uint32_t count) {
  return {count / tuning.pulledPerGroup + 1, tuning.groupSize};
}

}  // namespace balls
