// The plots and tables below the stage.
#pragma once

#include "app/panels/context.hpp"

namespace balls {

void drawDock(Workspace& space);
/// One alone, large, with its title.
void drawPlotPicture(Workspace& space, const PlotSettings& plot);

/// Without its menus, in all the room that is left.
void drawPlot(Workspace& space, const PlotSettings& plot);
/// The tables of histories. A click on a row picks it.
void drawHistories(Workspace& space);

}  // namespace balls
