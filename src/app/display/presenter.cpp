#include "app/display/presenter.hpp"

#include "render/gl.hpp"
// GLEW must come first.
#include <GLFW/glfw3.h>

#include "core/stopwatch.hpp"

namespace balls {

Presenter::Presenter(GLFWwindow* window)
    : window_(window), thread_([this] {
        while (awaitOtherThan(Turn::mainLoop) == Turn::presenter) {
          const Stopwatch rendering;
          glfwMakeContextCurrent(window_);
          lastFrame_.keep(pixels_);
          glFinish();
          renderSeconds_ = rendering.seconds();
          glfwSwapBuffers(window_);
          glfwMakeContextCurrent(nullptr);
          pass(Turn::mainLoop);
        }
      }) {}

Presenter::~Presenter() {
  takeContext();
  pass(Turn::end);
  thread_.join();
}

void Presenter::present(glm::ivec2 pixels) {
  pixels_ = pixels;
  glfwMakeContextCurrent(nullptr);
  pass(Turn::presenter);
}

void Presenter::takeContext() {
  awaitOtherThan(Turn::presenter);
  if (glfwGetCurrentContext() != window_) glfwMakeContextCurrent(window_);
}

void Presenter::pass(Turn turn) {
  const std::scoped_lock lock(mutex_);
  turn_ = turn;
  passed_.notify_one();
}

Presenter::Turn Presenter::awaitOtherThan(Turn turn) {
  std::unique_lock lock(mutex_);
  passed_.wait(lock, [&] { return turn_ != turn; });
  return turn_;
}

}  // namespace balls
