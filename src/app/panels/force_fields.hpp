// What the inspector says beside charges and fields, so that nobody wonders why they have no effect.
#pragma once

#include "app/workspace.hpp"

namespace balls {

/// Nothing, once charges act on each other.
void offerCoulomb(Workspace& space);
void explainField(const Workspace& space, const ForceField& field);

}  // namespace balls
