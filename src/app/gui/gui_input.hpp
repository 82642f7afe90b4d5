#pragma once

#include "app/display/window.hpp"

namespace balls {

/// The mouse and the keys as Dear ImGui is to see them in its next frame. It takes no input from GLFW itself:
/// `Controls` decides what is meant for the panels, and when.
class GuiInput {
 public:
  /// A frame takes any number of characters, but one other key, and one change of the button.
  void add(const InputEvent& event);
  /// Just before ImGui::NewFrame(), for a window so many pixels high.
  void deliver(int height, float unitsPerPixel);

 private:
  InputEvent last_{.pixel = {-1e6, 0}};
  int key_ = 0;  // GLFW's
  bool isButtonDown_ = false;
  float wheel_ = 0;
};

}  // namespace balls
