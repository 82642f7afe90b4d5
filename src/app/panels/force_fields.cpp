#include "app/panels/force_fields.hpp"

#include "app/panels/field_editor.hpp"

namespace balls {

void offerCoulomb(Workspace& space) {
  if (space.session.scene().settings.coulomb != 0) return;
  FieldEditor editor(space, {"world"});
  remark("Charges feel fields, but not yet each other.");
  if (button("Let charges attract and repel", true, widthLeft()))
    editor.attempt("coulomb", [](Workspace& own) {
      const double constant = usualCoulomb(own.session);
      own.edit(Set("world.coulomb", constant));
      own.note(
          fmt::format("Coulomb's k is now {}. It is in the World tab", quantityText(constant, "N m²/C²")), 8);
    });
  editor.drawRefusal("coulomb");
}

void explainField(const Workspace& space, const ForceField& field) {
  ImGui::Spacing();
  if ((field.electric != glm::dvec2(0) || field.magnetic != 0) && !hasCharges(space.session))
    remark("Nothing here has a charge to feel it. Select a ball, a group or a source, and type its Charge.",
           ImGui::GetColorU32(ImGuiCol_Text));
  if (field.magnetic != 0)
    remark(field.magnetic > 0
               ? "The dots point out of the screen, so a positive charge circles clockwise."
               : "The crosses point into the screen, so a positive charge circles anticlockwise.");
  if (field.drag)
    remark("At the speed v through the wind, a ball of diameter d feels d (linear + quadratic v) v.");
}

}  // namespace balls
