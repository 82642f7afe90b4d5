#pragma once

#include "app/panels/field_editor.hpp"

namespace balls {

/// The page of a component that has its rule and its notes.
void drawRule(Workspace& space, FieldEditor& editor, const Fields& fields);
/// Whether the field belongs there.
bool isOfRule(const Field& field);

}  // namespace balls
