// What the selected body or joint is doing at this instant.
#pragma once

#include "app/panels/context.hpp"

namespace balls {

/// Draws nothing unless one body is selected.
void drawBodyReadings(const Workspace& space);
void drawJointReadings(const Workspace& space, const Joint& joint);

}  // namespace balls
