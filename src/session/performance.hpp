// Commands as entries of a timeline, and back.
#pragma once

#include "core/chain.hpp"
#include "session/command.hpp"
#include "timeline/view_script.hpp"

namespace balls {

/// What a user has done since a scene started.
struct Performance {
  std::shared_ptr<const Scene> start;
  Chain<Cue> cues{};
  std::optional<std::pair<double, ViewSettings>> lastView{};  ///< with its time

  /// In each frame. What the scene's own script has done to the view is left to it.
  void noteView(ViewSettings view, double time, const ViewScript& script);
  /// With a timeline that does it all again, and a film that lasts until this simulated time.
  [[nodiscard]] Scene asScene(double end, bool hasSound) const;
};

/// For a command that changes a run, and is about to be made. Played at the same step, it has the same
/// result.
Cue cueOf(const Command& command, const Scene& scene, const FrameState& frame);

/// The balls of the entry's `add-balls` and `change-balls` go into the revision.
void takeBalls(const Cue& cue, const FrameState& frame, Revise& revision);

/// For its `remove`, and its gestures.
std::vector<Command> laterCommands(const Cue& cue, Scene scene);

}  // namespace balls
