#pragma once

#include "app/workspace.hpp"

namespace balls {

/// The inspector's page for the selected balls.
void drawBalls(Workspace& space);

}  // namespace balls
