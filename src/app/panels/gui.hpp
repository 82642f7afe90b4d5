#pragma once

#include <functional>

#include "app/window.hpp"

namespace balls {

/// Dear ImGui for one window: its lifetime, fonts, style and scale.
class Gui {
 public:
  explicit Gui(const Window& window);
  Gui(const Gui&) = delete;
  Gui& operator=(const Gui&) = delete;
  ~Gui();

  void draw(bool light, const std::function<void()>& widgets);
  /// An opaque background for the present window. A CPU takes a fifth of a frame to blend ImGui's own.
  static void fillWindow();

  /// Before 1.87, ImGui would miss a key that is pressed and released within one frame.
  void notePress(int key) { presses_.push_back(key); }

  static bool isTyping();
  static bool hasOpenList();
  static void closeLists();

  /// ImGui's units for each nominal pixel.
  [[nodiscard]] float scale() const { return scale_; }

 private:
  void beginFrame(bool light);
  void setScale(float pixelScale, float pixelsPerUnit);

  const Window* window_;
  std::vector<int> presses_;
  float pixelScale_ = 0;
  float scale_ = 1;
};

}  // namespace balls
