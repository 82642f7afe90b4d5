// Every change to a scene that is being run is one of these plain values, applied by Session::apply().
#pragma once

#include "engine/edits.hpp"
#include "io/scene_reader.hpp"
#include "session/item.hpp"

namespace balls {

/// Only what differs between the two is set.
struct BallChange {
  Ball before, after;
};

inline Ball withChange(Ball ball, const BallChange& change) {
  const auto take = [&](auto... members) {
    ((ball.*members =
          change.before.*members == change.after.*members ? ball.*members : change.after.*members),
     ...);
  };
  take(&Ball::position, &Ball::velocity, &Ball::radius, &Ball::mass, &Ball::spin, &Ball::colour);
  return ball;
}

/// The scene as it is to be. Its lists may grow, but not shrink. A group that differs has its balls made
/// anew.
struct Revise {
  Scene scene;
  std::vector<BallChange> changed{};
  std::vector<Ball> added{};  ///< they are listed in the scene too, and get new ids. A link names the first
                              ///< as FIRST_OBSTACLE_ID
};

struct Remove {
  Items items;
};

/// Of the usual size and at rest, or smaller if less fits.
struct AddBall {
  glm::dvec2 point{0};
};

/// Removes the newest balls, or adds some like the present ones. All shrink if there is no room.
struct SetCount {
  std::size_t count = 0;
};

/// Pulls one ball, or lets go.
struct SetMouseJoint {
  std::optional<MouseJoint> joint{};
};

/// One step, which ends early at this time.
struct ShortStep {
  double time = 0;
};

/// The next command, unless it is refused or changes only the view, starts a new step of Undo.
struct Checkpoint {};
/// Neither these two nor Reset change the view, unless they lead to another scene.
struct Undo {};
struct Redo {};
/// Back to the start, of the scene as it is now or as it was opened. It is a step of Undo.
struct Reset {
  bool keepsEdits = false;
  bool leavesSnapshot =
      false;  ///< for the start of its scene, where the snapshot's own moment would be the start
};

/// Likewise a step of Undo.
struct Open {
  Scene scene;
  std::string origin{};  ///< the name or the file that would open it again
};

using Command = std::variant<Set, Revise, Remove, AddBall, SetCount, Pour, Brush, Place, SetMouseJoint, Hold,
                             ShortStep, Checkpoint, Undo, Redo, Reset, Open>;

}  // namespace balls
