#pragma once

#include "app/panels/context.hpp"

namespace balls {

/// The name and the picture of the selected balls.
void drawRacerFields(Workspace& space);

}  // namespace balls
