#include "app/display/window.hpp"

#include "render/gl.hpp"
// GLEW must come first.
#include <GLFW/glfw3.h>

#include <glm/common.hpp>

#include "core/error.hpp"
#include "platform/advice.hpp"
#include "platform/gl_context.hpp"

#ifdef _WIN32
// On a laptop with two GPUs, OpenGL gets the integrated one unless the program exports these. OpenCL takes
// the other, and the two could then share nothing.
extern "C" {
__declspec(dllexport) unsigned long NvOptimusEnablement = 1;
__declspec(dllexport) int AmdPowerXpressRequestHighPerformance = 1;
}
#endif

namespace balls {
namespace {

// GLFW 3.4's. A build against 3.3 may run with either, and 3.3 ignores them.
constexpr int waylandAppIdHint = 0x26001, scaleFramebufferHint = 0x2200D;

#ifdef __APPLE__
constexpr int commandKey = GLFW_MOD_CONTROL | GLFW_MOD_SUPER;
#else
constexpr int commandKey = GLFW_MOD_CONTROL;
#endif

std::string lastGlfwError() {
  const char* description = nullptr;
  glfwGetError(&description);
  return description != nullptr ? description : "no reason given";
}

Window& owner(GLFWwindow* window) {
  return *static_cast<Window*>(glfwGetWindowUserPointer(window));
}

GLFWmonitor* monitorUnder(glm::ivec2 point) {
  int count = 0;
  GLFWmonitor** monitors = glfwGetMonitors(&count);
  for (int index = 0; index < count; ++index) {
    glm::ivec2 corner;
    glfwGetMonitorPos(monitors[index], &corner.x, &corner.y);
    const GLFWvidmode* mode = glfwGetVideoMode(monitors[index]);
    const glm::ivec2 within = point - corner;
    if (within.x >= 0 && within.y >= 0 && within.x < mode->width && within.y < mode->height)
      return monitors[index];
  }
  return glfwGetPrimaryMonitor();
}

}  // namespace

Window::Window(const WindowOptions& options) : options_(options) {
  if (glfwInit() == GLFW_FALSE) {
    throw Error("there is no display to open a window on ({}). Use `balls run` to simulate without one",
                lastGlfwError());
  }
  glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
  glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
  glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
  glfwWindowHint(GLFW_OPENGL_FORWARD_COMPAT, GLFW_TRUE);
  glfwWindowHint(GLFW_DEPTH_BITS, 0);
  glfwWindowHint(GLFW_STENCIL_BITS, 0);
  glfwWindowHint(GLFW_VISIBLE, GLFW_FALSE);
  glfwWindowHint(GLFW_SCALE_TO_MONITOR, options.resolution ? GLFW_FALSE : GLFW_TRUE);
  glfwWindowHintString(GLFW_X11_CLASS_NAME, "balls");
  glfwWindowHintString(GLFW_X11_INSTANCE_NAME, "balls");
  glfwWindowHintString(waylandAppIdHint, "balls");
  for (const int hint : {scaleFramebufferHint, GLFW_COCOA_RETINA_FRAMEBUFFER})
    glfwWindowHint(hint, options.resolution ? GLFW_FALSE : GLFW_TRUE);
  const glm::ivec2 size = options.resolution.value_or(glm::ivec2(1280, 720));
  window_ = glfwCreateWindow(size.x, size.y, "Balls", nullptr, nullptr);
  if (window_ == nullptr) {
    const std::string reason = lastGlfwError();
    glfwTerminate();
    throw Error("cannot open an OpenGL 3.3 window ({}). {}. `balls run` needs none", reason, advice::openGl);
  }
  glfwMakeContextCurrent(window_);
  loadOpenGl();
  isOnWayland_ = isWaylandWindow();
  // Wayland never tears, and would keep a minimised window waiting for its turn until it was shown again.
  glfwSwapInterval(isOnWayland_ ? 0 : 1);
  if (GLFWmonitor* monitor = glfwGetPrimaryMonitor()) {
    const GLFWvidmode* mode = glfwGetVideoMode(monitor);
    if (mode != nullptr && mode->refreshRate > 60) refreshRate_ = mode->refreshRate;
  }
  listen();
}

Window::~Window() {
  glfwTerminate();
}

void Window::listen() {
  glfwSetWindowUserPointer(window_, this);
  glfwGetCursorPos(window_, &cursor_.x, &cursor_.y);
  glfwGetWindowSize(window_, &size_.x, &size_.y);
  glfwGetFramebufferSize(window_, &pixels_.x, &pixels_.y);
  glfwSetWindowSizeCallback(window_, [](GLFWwindow* window, int x, int y) { owner(window).size_ = {x, y}; });
  glfwSetFramebufferSizeCallback(window_, [](GLFWwindow* window, int x, int y) {
    owner(window).pixels_ = {x, y};
    owner(window).record({Input::exposure});
  });
  glfwSetKeyCallback(window_, [](GLFWwindow* window, int key, int /*scancode*/, int action, int modifiers) {
    // A modifier's own event has them as they were before it.
    const int own = key == GLFW_KEY_LEFT_CONTROL || key == GLFW_KEY_RIGHT_CONTROL ? GLFW_MOD_CONTROL
                    : key == GLFW_KEY_LEFT_SHIFT || key == GLFW_KEY_RIGHT_SHIFT   ? GLFW_MOD_SHIFT
                                                                                  : 0;
    owner(window).modifiers_ = action == GLFW_RELEASE ? modifiers & ~own : modifiers | own;
    if (action == GLFW_RELEASE || own != 0) return;
    // GLFW names keys by their place on a US keyboard. With Ctrl nothing is typed, so the layout is asked.
    const char* name = key == GLFW_KEY_UNKNOWN || key >= GLFW_KEY_KP_0 ? nullptr : glfwGetKeyName(key, 0);
    if ((modifiers & commandKey) != 0 && name != nullptr && name[1] == 0) key = std::toupper(name[0]);
    owner(window).record({.kind = Input::key, .code = key, .repeated = action == GLFW_REPEAT});
  });
  // A key and its character are one event, so that they cannot both act.
  glfwSetCharCallback(window_, [](GLFWwindow* window, unsigned character) {
    std::deque<InputEvent>& queue = owner(window).events;
    const bool isOfKey = !queue.empty() && queue.back().kind == Input::key && queue.back().character == 0 &&
                         (queue.back().code < GLFW_KEY_ESCAPE || queue.back().code >= GLFW_KEY_KP_0);
    if (!isOfKey) owner(window).record({Input::key});
    queue.back().character = character;
  });
  glfwSetMouseButtonCallback(window_, [](GLFWwindow* window, int button, int action, int modifiers) {
    owner(window).modifiers_ = modifiers;
    owner(window).record({action == GLFW_PRESS ? Input::press : Input::release, button});
  });
  glfwSetWindowCloseCallback(window_, [](GLFWwindow* window) { owner(window).record({Input::close}); });
  glfwSetWindowRefreshCallback(window_, [](GLFWwindow* window) { owner(window).record({Input::exposure}); });
  glfwSetCursorPosCallback(window_, [](GLFWwindow* window, double x, double y) {
    owner(window).cursor_ = {x, y};
    owner(window).record({Input::motion});
  });
  glfwSetDropCallback(window_, [](GLFWwindow* window, int count, const char** paths) {
    if (count > 0) owner(window).record({.kind = Input::drop, .path = paths[0]});
  });
  glfwSetScrollCallback(window_, [](GLFWwindow* window, double /*sideways*/, double clicks) {
    owner(window).record({.kind = Input::wheel, .wheel = clicks});
  });
}

// The cursor comes in window coordinates, which on some displays are not pixels.
void Window::record(InputEvent event) {
  const glm::dvec2 fraction = (cursor_ + 0.5) / glm::dvec2(glm::max(size_, 1));
  event.pixel = glm::dvec2(fraction.x, 1 - fraction.y) * glm::dvec2(pixels());
  event.time = glfwGetTime();
  event.control = (modifiers_ & commandKey) != 0;
  event.shift = (modifiers_ & GLFW_MOD_SHIFT) != 0;
  events.push_back(event);
}

bool Window::isHidden() const {
  return glfwGetWindowAttrib(window_, GLFW_ICONIFIED) != 0 || glfwGetWindowAttrib(window_, GLFW_VISIBLE) == 0;
}

void Window::setTitle(const std::string& title) {
  if (std::exchange(title_, title) != title) glfwSetWindowTitle(window_, title.c_str());
}

void Window::toggleFullScreen() {
  if (glfwGetWindowMonitor(window_) != nullptr) {
    glfwSetWindowMonitor(window_, nullptr, windowedPosition_.x, windowedPosition_.y, windowedSize_.x,
                         windowedSize_.y, 0);
    return;
  }
  glfwGetWindowPos(window_, &windowedPosition_.x, &windowedPosition_.y);
  glfwGetWindowSize(window_, &windowedSize_.x, &windowedSize_.y);
  if (GLFWmonitor* monitor = monitorUnder(windowedPosition_ + windowedSize_ / 2)) {
    const GLFWvidmode* mode = glfwGetVideoMode(monitor);
    glfwSetWindowMonitor(window_, monitor, 0, 0, mode->width, mode->height, GLFW_DONT_CARE);
  }
}

// Rounded to Wayland's steps, so that it stays the same as the window is resized.
float Window::pixelsPerUnit() const {
  if (pixels_.x <= 0 || size_.x <= 0) return 1;
  return std::round(120.0F * static_cast<float>(pixels_.x) / static_cast<float>(size_.x)) / 120;
}

float Window::uiScale() const {
  float scale = 1;
  glfwGetWindowContentScale(window_, &scale, nullptr);
  if (isOnWayland_) scale = pixelsPerUnit();  // with --resolution the compositor does the scaling
  // A desktop that is not scaled would leave the text tiny in a window of 4K.
  scale = std::max(scale, static_cast<float>(std::min(pixels_.x / 480, pixels_.y / 270)) / 4);
  return magnification * static_cast<float>(options_.uiScale.value_or(scale));
}

}  // namespace balls
