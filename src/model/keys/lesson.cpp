#include "model/film/lesson.hpp"

#include <regex>

namespace balls {

Fields Control::fields() {
  return {
      Field("name", &name, "Its caption").required(),
      Field("kind", choice(kind, kindNames), ""),
      Field("key", &key,
            "Any key of --set, or a listed ball's, such as `ball 0.speed`. A vector's also takes `.size` or "
            "`.angle`")
          .required(kind != Kind::button),
      Field("range", &range, "Of a slider").required().onlyIf(kind == Kind::slider),
      Field("step", maybe(step, "auto"), "Between a slider's values", "", {1e-30, 1e30})
          .onlyIf(kind == Kind::slider),
      Field("on", &on, "The value that a switch gives when it is on").onlyIf(kind == Kind::toggle),
      Field("off", &off, "Likewise").onlyIf(kind == Kind::toggle),
      Field("value", &value, "That a button gives. It also plays").onlyIf(kind == Kind::button),
      Field("restarts", &restarts, "It goes back to the start first, as a ball's key always does")};
}

void Control::check(const Keys& keys) const {
  static const std::regex ofBall(R"(ball \d{1,9}\.[a-z]+(\.[01])?)");
  if (key.size() > 500 || (!key.empty() && key.find_first_not_of(".[]\"' ") == std::string::npos) ||
      (key.starts_with("ball ") && !std::regex_match(key, ofBall)))
    keys.fail("key", "expected a key such as `world.gravity` or `ball 0.speed`");
  if (key.starts_with("lesson") || key.starts_with("controls"))
    keys.fail("key", "a control cannot change the lesson itself");
  if (kind == Kind::slider && range.low == range.high) keys.fail("range", "expected [least, greatest]");
  if (kind == Kind::toggle && on == off) keys.fail("on", "a switch needs two different values");
}

Fields Lesson::fields() {
  return {Field("locked", &isLocked, "The window opens as a lesson, and has no button to edit it")};
}

}  // namespace balls
