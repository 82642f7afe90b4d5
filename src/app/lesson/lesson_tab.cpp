#include "app/lesson/lesson_tab.hpp"

namespace balls {

void drawSceneControls(Workspace& /*space*/) {}
void drawLessonTab(Workspace& /*space*/) {}

}  // namespace balls
