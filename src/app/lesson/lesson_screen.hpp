#pragma once

#include "app/panels/context.hpp"

namespace balls {

/// All that a pupil has beside the stage: the scene's controls and plots, Play and Reset.
void drawLesson(Workspace& space);

/// Whether this key works in a lesson.
bool isForPupils(const Action& action);

}  // namespace balls
