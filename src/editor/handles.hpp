#pragma once

#include "editor/draft/snap.hpp"

namespace balls {

/// A point on the selection that can be dragged.
struct Handle {
  enum class Kind { size, turn, arrow };

  glm::dvec2 at{0};
  /// Changes a draft as if the handle were at this point, and returns what to show beside the pointer.
  std::function<std::string(Draft&, glm::dvec2, const Snap&)> drag;
  Kind kind = Kind::size;
  glm::dvec2 stem{0};  ///< what one that turns or points is joined to
};

/// An arrow is as long as the way that its ball goes in `arrowSeconds`.
std::vector<Handle> handlesOf(const Draft& draft, const Items& selection, double pixel, double arrowSeconds);

/// At most two digits, and along an axis or a round angle if it is near one.
glm::dvec2 roundedVelocity(glm::dvec2 velocity, const Snap& snap);

}  // namespace balls
