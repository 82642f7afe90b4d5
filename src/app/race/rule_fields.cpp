#include "app/race/rule_fields.hpp"

namespace balls {

bool isOfRule(const Field& field) {
  return field.key == "on-hit" || field.key == "notes" || field.key == "scale";
}

void drawRule(Workspace& /*space*/, FieldEditor& editor, const Fields& fields) {
  for (const Field& field : fields) {
    if (isOfRule(field)) editor.draw(field);
  }
}

}  // namespace balls
