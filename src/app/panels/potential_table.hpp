#pragma once

#include "app/panels/field_editor.hpp"

namespace balls {

/// A pair's potential: a box that turns it on, its curve, and a row for each point.
void drawPotential(FieldEditor& editor, const Points& points);

}  // namespace balls
