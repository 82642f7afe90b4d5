// The plots and tables below the stage.
#pragma once

#include "app/panels/context.hpp"

namespace balls {

void drawDock(Workspace& space);
/// Shares the room that is left among so many plots, and has each drawn by its index.
void drawSideBySide(std::size_t plots, const std::function<void(std::size_t)>& draw);
/// One alone, large, with its title.
void drawPlotPicture(Workspace& space, const PlotSettings& plot);

/// Without its menus, in all the room that is left.
void drawPlot(Workspace& space, const PlotSettings& plot);
/// Likewise with no window, for any kind but histories.
void drawPlot(const Stage& stage, const PlotSettings& plot);
/// The label of one, or a word for all of them.
std::string nameOfQuantities(const Series& series, std::span<const std::string> keys);
/// The tables of histories. A click on a row picks it.
void drawHistories(Workspace& space);

}  // namespace balls
