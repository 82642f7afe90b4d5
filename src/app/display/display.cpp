#include "app/display/display.hpp"

#include "render/gl.hpp"
// GLEW must come first.
#include <GLFW/glfw3.h>

#include "app/gui/widgets.hpp"
#include "core/waiting.hpp"
#include "platform/interrupts.hpp"

namespace balls {

Display::Display(const WindowOptions& options) : window(options) {
  attendant = [this](std::string_view doing) { return attend(doing); };
}

Display::~Display() {
  attendant = {};
}

void Display::noteFrame() {
  if (!std::exchange(isVisible_, true)) glfwShowWindow(window.handle());
  longestGap_ = std::max(longestGap_, std::exchange(sinceFrame_, {}).seconds());
}

void Display::present() {
  noteFrame();
  presenter.present();
  waiting_.reset();
  cancelButton_ = Region::none();
}

bool Display::attend(std::string_view doing) {
  // In s. A shorter wait shows no card, and without input the card needs few frames.
  constexpr double cardDelay = 0.3, frameTime = 0.025, idleFrameTime = 0.06;
  if (!waiting_) waiting_.emplace();
  const bool hasCard = waiting_->seconds() > cardDelay;
  glfwPollEvents();
  if (sinceFrame_.seconds() < (hasCard && window.events.empty() ? idleFrameTime : frameTime) ||
      (!hasCard && !isVisible_))
    return true;
  if (hasCard && scenery.mayCancel() && takeCancel()) return false;
  if (hasCard) scenery.handleInput();

  presenter.takeContext();
  glViewport(0, 0, window.pixels().x, window.pixels().y);
  glClearColor(0.03F, 0.035F, 0.06F, 1);
  glClear(GL_COLOR_BUFFER_BIT);
  scenery.drawStage();
  gui.draw([&] {
    scenery.drawPanels();
    if (hasCard) drawCard(doing, waiting_->seconds());
  });
  noteFrame();
  // The work may be in the middle of its own calls to OpenGL, so the context stays here.
  glfwSwapBuffers(window.handle());
  return true;
}

bool Display::takeCancel() {
  std::deque<InputEvent>& events = window.events;
  bool isTypedAhead = false;  // an Esc that follows other input belongs to that
  for (auto event = events.begin(); event != events.end(); ++event) {
    if (event->kind == Input::close) return true;  // and it stays for the main loop
    if ((event->kind == Input::key && event->code == GLFW_KEY_ESCAPE && !isTypedAhead) ||
        (event->kind == Input::press && cancelButton_.holds(event->pixel))) {
      events.erase(event);
      return true;
    }
    isTypedAhead |= event->kind == Input::key || event->kind == Input::press;
  }
  return interrupted();
}

void Display::drawCard(std::string_view doing, double seconds) {
  beginCard("waiting", {0.5F, 0.5F}, 0);
  plain(doing);
  // How long a driver's compiler will take cannot be known, so the bar only ever nears its end.
  ImGui::ProgressBar(static_cast<float>(seconds / (seconds + 4)), {px(300), 0},
                     fmt::format("{:.1f} s", seconds).c_str());
  if (scenery.mayCancel()) {
    button("Cancel (Esc)", false, px(300));
    const auto pixel = [&](ImVec2 point) {
      const double scale = window.pixelsPerUnit();
      return glm::dvec2(point.x * scale, window.pixels().y - point.y * scale);
    };
    cancelButton_ = Region::none().with(pixel(ImGui::GetItemRectMin())).with(pixel(ImGui::GetItemRectMax()));
  }
  ImGui::End();
}

}  // namespace balls
