// The narrow panels. Each fills the present window.
#pragma once

#include "app/panels/context.hpp"

namespace balls {

/// Files, undo, snapping and pictures.
void drawTopBar(Workspace& space);
/// The tool's hint or a note, and the tool's dials.
void drawStatusLine(Workspace& space);
/// The clock and the scrubber.
void drawTransport(const PanelContext& context);

}  // namespace balls
