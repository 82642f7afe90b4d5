#pragma once

#include "app/stage/canvas.hpp"
#include "app/workspace.hpp"

namespace balls {

/// The grid, the selection with its handles, and the brush.
void drawToolMarks(const Canvas& canvas, const Workspace& space);

}  // namespace balls
