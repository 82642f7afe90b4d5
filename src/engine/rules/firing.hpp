// The rules that the host fires. The kernels list the hits, the host collects them after each batch of steps,
// and it fires the rules in their order when the epoch ends. So nothing depends on the order of the
// work-items, or on how the steps fall into batches.
#pragma once

#include <optional>
#include <span>

#include "engine/frame_state.hpp"
#include "engine/goal.hpp"

namespace balls {

class Simulation;

/// Before a batch of steps.
void prepareRules(System& system);
/// After it. `first` is the place of its first step in the epoch.
void collectHits(System& system, std::span<const Interval> steps, std::uint32_t first);
/// Between two epochs, and before applyDeferredEdits(), which takes away what these have broken. Returns
/// whether any ball's motion has changed.
bool fireRules(System& system);

/// A rule that has fired, and has a `set`, which only a session can carry out.
struct RuleSetting {
  std::size_t component = 0;
  double time = 0;
};

/// Each is given once, the earliest first.
std::optional<RuleSetting> takeRuleSetting(Simulation& simulation);

}  // namespace balls
