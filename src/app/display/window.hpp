#pragma once

#include <deque>
#include <string>
#include <utility>

#include "render/options.hpp"

struct GLFWwindow;

namespace balls {

enum class Input { key, press, release, motion, wheel, drop, close, exposure };

struct InputEvent {
  Input kind = Input::motion;
  int code = 0;            ///< GLFW's key or mouse button
  char32_t character = 0;  ///< that the key types in the user's layout, if any
  bool control = false, shift = false;
  bool repeated = false;
  glm::dvec2 pixel{0};  ///< the cursor, from the picture's lower left
  double wheel = 0;
  double time = 0;     ///< s
  std::string path{};  ///< of a dropped file
};

/// A GLFW window with a current OpenGL 3.3 context.
class Window {
 public:
  explicit Window(const WindowOptions& options);
  Window(const Window&) = delete;
  Window& operator=(const Window&) = delete;
  ~Window();

  void setTitle(const std::string& title);
  void toggleFullScreen();

  /// Minimised or unmapped. Asking may take a frame's time.
  [[nodiscard]] bool isHidden() const;
  /// 0x0 while minimised.
  [[nodiscard]] glm::ivec2 pixels() const { return pixels_; }
  /// Of the window's own coordinates: 2 on a dense display under Wayland or macOS, and elsewhere 1.
  [[nodiscard]] float pixelsPerUnit() const;
  /// Pixels for each nominal pixel of text and lines.
  [[nodiscard]] float uiScale() const;
  [[nodiscard]] const WindowOptions& options() const { return options_; }
  [[nodiscard]] double refreshRate() const { return refreshRate_; }
  [[nodiscard]] GLFWwindow* handle() const { return window_; }

  float magnification = 1;        ///< of all text and lines
  std::deque<InputEvent> events;  ///< that GLFW has brought, and that are still to be handled

 private:
  void listen();
  void record(InputEvent event);

  GLFWwindow* window_ = nullptr;
  WindowOptions options_;
  double refreshRate_ = 60;
  bool isOnWayland_ = false;

  std::string title_;
  glm::ivec2 windowedPosition_{0};
  glm::ivec2 windowedSize_{0};
  // Asking an X server for these would wait until it has shown the last frame.
  glm::ivec2 size_{0};
  glm::ivec2 pixels_{0};
  glm::dvec2 cursor_{0};
  int modifiers_ = 0;
};

}  // namespace balls
