#pragma once

#include "editor/toolbox.hpp"
#include "fixture.hpp"
#include "io/scene_file.hpp"

namespace balls::test {

/// One ball at (4, 4), and a peg at (12, 4). A pixel is 0.02 m, so the grid is 0.2 m.
class Tools : public testing::Test {
 protected:
  void open(Scene scene) {
    session.apply(Open{std::move(scene)});
    playback.paused = session.scene().view.paused;
    playback.play(0, never);
    tools.suitScene();
  }
  void frame(const Pointer& pointer) {
    tools.update(pointer, 0.02);
    playback.play(0.02, never);
    tools.refresh();
  }
  /// With the button still down.
  Pointer pull(std::string_view tool, glm::dvec2 from, glm::dvec2 to, int frames = 10) {
    if (tool != tools.tool().name) tools.choose(tool);
    Pointer pointer{from, pixel, 0};
    tools.press(pointer);
    for (int k = 1; k <= frames; ++k) {
      pointer = {from + (to - from) * (1.0 * k / frames), pixel, k / 50.0};
      tools.move(pointer);
      frame(pointer);
    }
    return pointer;
  }
  void drag(std::string_view tool, glm::dvec2 from, glm::dvec2 to, int frames = 10) {
    tools.release(pull(tool, from, to, frames));
  }
  void click(std::string_view tool, glm::dvec2 point) { drag(tool, point, point, 1); }
  /// Until a component that has been let go has got there.
  void settle() {
    while (tools.gesture() != nullptr) frame({{}, pixel});
  }
  [[nodiscard]] std::vector<Ball> balls() const { return session.simulation().balls(); }
  [[nodiscard]] const std::vector<Component>& components() const {
    return session.scene().apparatus.components;
  }

  Playback playback{device(), parseScene(R"(balls = [{ table = "x,y,radius\n4,4,0.1" }]
    components = [{ name = "peg", shape = "circle", position = [12, 4], radius = 1 }])",
                                         "tools")};
  Session& session = playback.session;
  Toolbox tools{playback};
  double pixel = 0.02;
};

}  // namespace balls::test
