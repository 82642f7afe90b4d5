#include "app/race/racer_fields.hpp"

namespace balls {

void drawRacerFields(Workspace& /*space*/) {}

}  // namespace balls
