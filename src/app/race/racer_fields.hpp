#pragma once

#include "app/panels/context.hpp"

namespace balls {

/// The name and the picture of the selected balls, or of those of the selected groups.
void drawRacerFields(Workspace& space);

/// To all the selected balls. An empty name takes their pictures away.
void givePicture(Workspace& space, const std::string& file);

}  // namespace balls
