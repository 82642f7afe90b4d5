#pragma once

#include "app/lesson/scene_controls.hpp"

namespace balls {

/// Where the scene's own controls are made.
void drawLessonTab(Workspace& space);

}  // namespace balls
