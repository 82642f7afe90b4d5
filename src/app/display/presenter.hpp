#pragma once

#include <condition_variable>
#include <mutex>
#include <thread>

#include "app/display/frame_copy.hpp"

struct GLFWwindow;

namespace balls {

/// A thread that waits for OpenGL to finish each frame and then shows it, so that the main loop can enqueue
/// steps meanwhile. The two pass the OpenGL context back and forth, and share nothing else.
class Presenter {
 public:
  /// The window's context must be current.
  explicit Presenter(GLFWwindow* window);
  ~Presenter();

  /// Hands over the frame that has been drawn, and the context with it.
  void present(glm::ivec2 pixels);
  /// Waits until that frame has been shown, and makes the context current again.
  void takeContext();
  /// After takeContext(): how long OpenGL needed for that frame, without the wait for the display.
  [[nodiscard]] double renderSeconds() const { return renderSeconds_; }

  /// After takeContext(): that frame's picture.
  [[nodiscard]] const FrameCopy& lastFrame() const { return lastFrame_; }

 private:
  enum class Turn { mainLoop, presenter, end };

  void pass(Turn turn);
  Turn awaitOtherThan(Turn turn);

  GLFWwindow* window_;
  std::mutex mutex_;
  std::condition_variable passed_;
  Turn turn_ = Turn::mainLoop;
  double renderSeconds_ = 0;
  glm::ivec2 pixels_{0};
  FrameCopy lastFrame_;
  std::thread thread_;
};

}  // namespace balls
