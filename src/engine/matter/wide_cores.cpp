#include "engine/matter/wide_cores.hpp"

#include "core/waiting.hpp"
#include "engine/overlaps.hpp"
#include "engine/storage/ball_kernel.hpp"
#include "engine/system.hpp"

namespace balls {

bool hasWideCores(const FrameState& frame) {
  return frame.count() > 1 && frame.materials().attraction().widestCore > 2 * frame.sizes().minRadius;
}

void partWideCores(System& system, double tolerance) {
  constexpr const char* kernels = "forces/part_cores.cl";
  constexpr int patience = 50, maxRounds = 2000;
  const FrameState frame(system);
  const double core = frame.materials().attraction().widestCore;
  // No centre may cross a thin component.
  const double longestShift = frame.components().empty() ? core / 4 : frame.sizes().minRadius / 2;
  const Buffer<layout::float2> shifts(frame.device(), frame.count());
  const Buffer<float> deepest(frame.device(), 1);
  system.sort();
  double best = never;
  for (int round = 0, lastGain = 0; round < std::min(lastGain + patience, maxRounds); ++round) {
    attend("Moving the balls apart");
    deepest.clear();
    runOnBalls(frame, kernels, "findCoreShifts", frame.broadphase().bins().arguments({}, {}),
               frame.materials().table(), static_cast<float>(core), static_cast<float>(longestShift), shifts,
               deepest);
    const double worst = deepest.get(0);
    if (worst <= tolerance) return;
    if (worst < 0.99 * best) std::tie(best, lastGain) = std::tie(worst, round);
    runOnBalls(frame, kernels, "applyCoreShifts", shifts);
    moveApart(system, tolerance);  // from the surfaces and from hard balls; it ends with a sort
  }
}

}  // namespace balls
