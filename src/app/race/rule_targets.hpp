// The rows of a rule that name other parts. They change the rules of all the selected components.
#pragma once

#include "app/panels/field_editor.hpp"

namespace balls {

/// The components that it shatters, and a list to add one from.
void drawRemovals(Workspace& space, FieldEditor& editor, const HitRule& rule);
/// The keys that it sets, with their values, and a list to add one from.
void drawSettings(Workspace& space, FieldEditor& editor, const HitRule& rule);

}  // namespace balls
