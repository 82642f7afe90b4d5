// Where things lie on the stage, and which of them is under the pointer.
#pragma once

#include "editor/draft/draft.hpp"

namespace balls {

/// Region::none() if none of them has a place.
Region boundsOf(const Draft& draft, const Items& items, double pixel);

/// Where a field's label lies: inside its upper edge, and below those of others that begin there.
Region labelOfField(const Scene& scene, std::size_t field, double pixel);

/// The uppermost whose region holds the point. One that fills the world is not meant by a click in it.
std::optional<Item> fieldAround(const Scene& shown, glm::dvec2 point);

/// The instrument, joint, component, emitter, source, edge of a group, or label or edge of a field under the
/// pointer, in that order.
std::optional<Item> itemAt(const Scene& shown, const Pointer& pointer);

std::optional<Item> linkAt(const FrameState& frame, const Pointer& pointer);

/// The inside of a hollow shape counts only if it `isToBeHeld`, and is small.
std::optional<std::size_t> componentAt(const Scene& shown, const Pointer& pointer, bool isToBeHeld = false);

}  // namespace balls
