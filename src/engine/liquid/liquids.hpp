// What the liquids of a scene have in common: how stiff they are made, and so what they ask of the step.
#pragma once

#include <memory>
#include <optional>

#include "engine/archive.hpp"
#include "engine/frame_state.hpp"
#include "layouts/liquid.h"

namespace balls {

struct Activity;
struct LiquidLoad;
struct StepLimit;

/// It holds nothing, and costs nothing, in a scene that has no liquid.
class Liquids {
 public:
  /// What the kernels of one step hand to each other. Copies of a simulation share it.
  struct Scratch {
    Buffer<std::uint8_t> shoreCounts;
    Buffer<layout::Shore> shores;
  };

  /// After an edit, once the balls have their marks.
  void survey(const FrameState& frame);
  [[nodiscard]] bool isUnplanned() const { return hasParticles() && modulus_ == 0; }
  /// Before an epoch. Chooses the speed of sound, and returns nothing while there is no particle.
  std::optional<LiquidLoad> plan(const FrameState& frame, const Activity& activity);

  /// For steps of this length.
  [[nodiscard]] layout::LiquidLaw law(const FrameState& frame, double h) const;
  /// Whether all particles have one size, mass and material.
  [[nodiscard]] bool areAlike(const FrameState& frame) const;
  /// In m/s, in the lightest liquid.
  [[nodiscard]] double soundSpeed() const;
  /// In J: what they could gain by making good the volume that a violent flow has lost.
  [[nodiscard]] double mostStrain() const;
  [[nodiscard]] const layout::LiquidSums& sums() const { return sums_; }
  [[nodiscard]] const Scratch& scratch(const FrameState& frame) const;

  void transfer(const FrameState& frame, const Archive& archive);

 private:
  [[nodiscard]] bool hasParticles() const { return sums_.liquid.total.x > 0; }
  [[nodiscard]] double spacing() const { return LIQUID_SPACING * sums_.liquid.least.x; }
  [[nodiscard]] double expectedPressure(const FrameState& frame, const Activity& activity) const;
  [[nodiscard]] StepLimit longestStep(const Activity& activity) const;
  [[nodiscard]] SizeStatistics solids() const;

  layout::LiquidSums sums_{};
  double modulus_ = 0;
  double exposure_ = 0;  // as in Drive, of bodies and balls
  std::shared_ptr<Scratch> scratch_ = std::make_shared<Scratch>();
};

}  // namespace balls
