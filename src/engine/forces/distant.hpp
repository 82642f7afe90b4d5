#pragma once

#include "engine/forces/force_launch.hpp"
#include "engine/frame_state.hpp"

namespace balls {

class Tree;

/// Gravitation and charge among the balls: pair by pair among a few, and else through a tree.
class DistantForces {
 public:
  explicit DistantForces(Device& device) : device_(&device) {}

  [[nodiscard]] static bool act(const FrameState& frame);
  void enqueue(const FrameState& frame, ForceLaunch& launch);

 private:
  Device* device_;
  Kernel sumMasses_{*device_, "distant/sum_directly.cl", "sumDirectly"};
  Kernel sumCharges_{*device_, "distant/sum_directly.cl", "sumDirectly", "#define CHARGES"};
  std::shared_ptr<Tree> tree_;  // copies share its memory
};

/// See DistantLaw.
inline double unitsPerMetre(const Settings& world) {
  return 1 / std::max(world.size.x, world.size.y);
}

}  // namespace balls
