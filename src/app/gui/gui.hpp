#pragma once

#include <functional>

#include "app/display/window.hpp"
#include "app/gui/gui_input.hpp"
#include "io/pictures/png.hpp"

struct ImGuiContext;

namespace balls {

/// Dear ImGui for one window: its lifetime, input, fonts, style and scale.
class Gui {
 public:
  explicit Gui(const Window& window);
  Gui(const Gui&) = delete;
  Gui& operator=(const Gui&) = delete;
  ~Gui();

  /// All else here, and all widgets, work on the Gui that was last made or made current.
  void makeCurrent() const;
  void draw(const std::function<void()>& widgets);
  /// Draws other widgets off the screen, in the light theme and an area of so many nominal pixels.
  Image picture(glm::ivec2 size, const std::function<void()>& widgets);
  /// An opaque background for the present window. A CPU takes a fifth of a frame to blend ImGui's own.
  static void fillWindow();

  /// For the current context, which may be a film's.
  static void loadFonts(float pixelScale);
  static void useStyle(float scale, bool light);

  /// For the next frame.
  void feed(const InputEvent& event) { input_.add(event); }

  static bool isTyping();
  static bool hasOpenList();
  static void closeLists();

  bool isLight;

 private:
  void beginFrame(bool light, std::optional<glm::ivec2> size = {});

  const Window* window_;
  ImGuiContext* context_;
  GuiInput input_;
  float pixelScale_ = 0;
  float scale_ = 1;  // ImGui's units for each nominal pixel
};

}  // namespace balls
