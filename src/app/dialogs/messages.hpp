#pragma once

#include "app/panels/context.hpp"

namespace balls {

/// In the present window.
void drawUnsavedQuestion(Workspace& space);
/// Every key, from the tables of actions and tools.
void drawHelp();
/// For a window with no room for the panels: the clock, and any note.
void drawSmallReadings(const Workspace& space);

}  // namespace balls
