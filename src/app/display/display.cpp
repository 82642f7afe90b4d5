#include "app/display/display.hpp"

#include "render/gl.hpp"
// GLEW must come first.
#include <GLFW/glfw3.h>

#include "app/gui/widgets.hpp"
#include "platform/interrupts.hpp"

namespace balls {

namespace {

// In s. The card fades in, so that a short wait makes no flash. Only then can it cancel, so that a click or
// an Esc that was meant for the scene does not.
constexpr double fadeTime = 0.35;

}  // namespace

Display::Display(const WindowOptions& options) : window(options) {
  attendant = &attendant_;
}

Display::~Display() {
  attendant = nullptr;
  presenter.takeContext();
}

void Display::noteFrame() {
  if (!std::exchange(isVisible_, true)) glfwShowWindow(window.handle());
  sinceFrame_ = {};
}

void Display::present() {
  noteFrame();
  presenter.present(window.pixels());
  waiting_.reset();
  typedAhead_.reset();
  cancelButton_ = Region::none();
}

bool Display::attend(std::string_view doing) {
  // In s: a shorter wait shows no card, and the card needs no more frames than this gives.
  constexpr double cardDelay = 0.03, frameTime = 0.05;
  if (!waiting_) {
    waiting_.emplace();
    cardGui.feed({});  // the pointer is not where the last card saw it
  }
  if (waiting_->seconds() < cardDelay || sinceFrame_.seconds() < frameTime) return true;
  glfwPollEvents();
  if (!typedAhead_ && waiting_->seconds() >= fadeTime && (!mayCancel || mayCancel()))
    typedAhead_ = window.events.size();
  if (typedAhead_ && takeCancel()) return false;

  presenter.takeContext();
  const GLuint target = boundFramebuffer();
  glBindFramebuffer(GL_FRAMEBUFFER, 0);
  unfinished_.keep(window.pixels());
  glClearBufferfv(GL_COLOR, 0, std::array{0.03F, 0.035F, 0.06F, 1.0F}.data());
  presenter.lastFrame().putBack(window.pixels());
  cardGui.isLight = gui.isLight;
  cardGui.makeCurrent();
  cardGui.draw([&] { drawCard(doing, waiting_->seconds()); });
  gui.makeCurrent();
  noteFrame();
  // The work may be in the middle of its own calls to OpenGL, so the context stays here.
  glfwSwapBuffers(window.handle());
  unfinished_.putBack(window.pixels());
  glBindFramebuffer(GL_FRAMEBUFFER, target);
  return true;
}

bool Display::takeCancel() {
  std::deque<InputEvent>& events = window.events;
  bool isAfterOthers = false;  // an Esc that follows other input belongs to that
  for (std::size_t k = 0; k < events.size(); ++k) {
    const InputEvent& event = events[k];
    if (event.kind == Input::close) return true;  // and it stays for the main loop
    if (k >= *typedAhead_ && ((event.kind == Input::key && event.code == GLFW_KEY_ESCAPE && !isAfterOthers) ||
                              (event.kind == Input::press && cancelButton_.holds(event.pixel)))) {
      events.erase(events.begin() + static_cast<std::ptrdiff_t>(k));
      return true;
    }
    if (event.kind == Input::motion) cardGui.feed(event);
    isAfterOthers |= event.kind == Input::key || event.kind == Input::press;
  }
  return interrupted();
}

void Display::drawCard(std::string_view doing, double seconds) {
  ImGui::GetStyle().Alpha = static_cast<float>(std::clamp(std::pow(seconds / fadeTime, 2), 0.01, 1.0));
  beginCard("waiting", {0.5F, 0}, 0);
  plain(doing);
  // How long a driver's compiler will take cannot be known, so the bar only ever nears its end.
  ImGui::ProgressBar(static_cast<float>(seconds / (seconds + 4)), {px(300), 0},
                     fmt::format("{:.1f} s", seconds).c_str());
  if (typedAhead_) {
    button("Cancel (Esc)", false, px(110));
    const auto pixel = [&](ImVec2 point) {
      const double scale = window.pixelsPerUnit();
      return glm::dvec2(point.x * scale, window.pixels().y - point.y * scale);
    };
    cancelButton_ = Region::none().with(pixel(ImGui::GetItemRectMin())).with(pixel(ImGui::GetItemRectMax()));
  }
  ImGui::End();
}

}  // namespace balls
