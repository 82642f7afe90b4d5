// Every change to a scene that is being run is one of these plain values, applied by Session::apply().
#pragma once

#include "engine/edits.hpp"
#include "io/scene_reader.hpp"
#include "model/keys/item.hpp"

namespace balls {

/// Only what differs between the two is set.
struct BallChange {
  Ball before, after;
};

inline std::vector<std::uint32_t> idsOf(std::span<const BallChange> changes) {
  std::vector<std::uint32_t> ids(changes.size());
  std::ranges::transform(changes, ids.begin(), [](const BallChange& change) { return change.before.id; });
  return ids;
}

inline Ball withChange(Ball ball, const BallChange& change) {
  const auto take = [&](auto... members) {
    ((ball.*members =
          change.before.*members == change.after.*members ? ball.*members : change.after.*members),
     ...);
  };
  take(&Ball::position, &Ball::velocity, &Ball::radius, &Ball::mass, &Ball::spin, &Ball::colour,
       &Ball::charge);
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

/// Removes the newest balls, or adds some like the present ones. All shrink if there is no room. In a scene
/// with a liquid, that is made anew of finer or coarser particles, and the other balls stay.
struct SetCount {
  std::size_t count = 0;
};

/// Pulls one ball, or lets go.
struct SetMouseJoint {
  std::optional<MouseJoint> joint{};
};

/// As an entry of a timeline would make it, and so without starting the run or a group anew where that can be
/// helped.
struct SetInPlace {
  Set set;
};

/// A program's own edit of the balls, which the scene then no longer describes.
struct EditBalls {
  enum class Kind { rewrite, add, remove };
  Kind kind = Kind::rewrite;
  std::vector<Ball> balls;       ///< to rewrite, all of them in order of id. To remove one, its id is enough
  bool hasGroupIndices = false;  ///< their groups are places in the GroupList, and one beyond its end is made
};

/// Likewise, with one for each ball in order of id.
struct SetVelocities {
  std::vector<glm::vec2> velocities;
};

/// One step, which ends early at this time.
struct ShortStep {
  double time = 0;
};

/// The next command, unless it is refused or changes only the view, starts a new step of Undo.
struct BeginUndoStep {};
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

using Command =
    std::variant<Set, Revise, Remove, AddBall, SetCount, Pour, Brush, Place, SetMouseJoint, Hold, SetInPlace,
                 EditBalls, SetVelocities, ShortStep, BeginUndoStep, Undo, Redo, Reset, Open>;

}  // namespace balls
