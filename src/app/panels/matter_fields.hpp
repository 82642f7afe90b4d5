// The inspector's pages for pairs and links, and the buttons that make them from a group.
#pragma once

#include "app/panels/field_editor.hpp"

namespace balls {

/// Revises the scene to `next`, with a new pair between a group and itself, which is then selected.
void addPair(Workspace& space, Scene next, const std::string& group);

void drawPair(Workspace& space, FieldEditor& editor, const PairRule& rule, const Fields& fields);
void drawLink(Workspace& space, FieldEditor& editor, const Link& link, const Fields& fields);
/// With a mass, it shows the density that follows from that.
void drawDensity(FieldEditor& editor, const BallSizes& sizes, Field field);
/// The stiffness and damping of the springs that make this group a jelly, if it is one.
void drawSprings(Workspace& space, const std::string& group);
/// For the one group or emitter that is selected.
void drawMatterButtons(Workspace& space);
/// One of the `fields` of the selected groups or emitters. A liquid has its own together, and lacks those
/// that only ordinary balls heed.
void drawMatterField(Workspace& space, FieldEditor& editor, const BallMaterial& material,
                     const Fields& fields, const Field& field);

}  // namespace balls
