#include "model/film/lesson.hpp"

namespace balls {

Fields Control::fields() {
  return {Field("name", &name, "Its caption").required()};
}

void Control::check(const Keys& /*keys*/) const {}

Fields Lesson::fields() {
  return {
      Field("locked", &isLocked, "The window shows only the stage, the plots, the controls, Play and Reset"),
      Field("controls", &controls, "Sliders, switches and buttons", "", {0, 12})};
}

}  // namespace balls
