// The host's side of the forces on balls: whether there are any, their kernels, and what they ask of the
// step. docs/physics.md gives the accuracy that comes of it.
#pragma once

#include "engine/liquid/liquid_kernels.hpp"
#include "engine/stepping/attraction.hpp"

namespace balls {

/// Whether ForceKernels has any work. The balls then get their array of forces.
bool needsForces(const FrameState& frame);

/// Launches the kernels that find the force on each ball. It holds only for as long as nothing is edited.
class ForceKernels {
 public:
  explicit ForceKernels(System& system);

  /// With a `displacement`, in m, each ball searches that much further than it reaches, and uses no list.
  void enqueue(const layout::Step& step, const Buffer<layout::EpochStatus>& status,
               std::optional<double> displacement = {});

 private:
  FrameState frame_;
  Links& links_;
  FarForces& far_;
  AttractionKernels attraction_;
  std::optional<LiquidKernels> liquid_;
  layout::ForceLoad mostLoad_;
};

/// In 1/s²: how hard links may press their balls on others, over the mass and the diameter of those balls.
double squeezeOfLinks(const Settings& settings, const SizeStatistics& sizes, const Activity& activity);

/// Adds their bounds. Verlet's method keeps the energy only while the step stays the same, so it is the
/// `last` one for as long as that will do.
void limitForForces(StepLimit& limit, const Settings& settings, const SizeStatistics& sizes,
                    const Activity& activity, double last);

}  // namespace balls
