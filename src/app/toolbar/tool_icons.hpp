#pragma once

#include <imgui.h>

#include "editor/toolbox.hpp"

namespace balls {

/// A drawing of what the tool makes or, if it has none, its glyph. It fits a square of this side.
void drawToolIcon(const Tool& tool, ImVec2 middle, float side, ImU32 colour);

}  // namespace balls
