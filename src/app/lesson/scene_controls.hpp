#pragma once

#include "app/panels/context.hpp"

namespace balls {

/// The scene's own sliders, switches and buttons.
void drawSceneControls(Workspace& space);

}  // namespace balls
