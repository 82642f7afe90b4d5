#include "app/dialogs/kernel_question.hpp"

#include "render/gl.hpp"
// GLEW must come first.
#include <GLFW/glfw3.h>

#include "app/gui/widgets.hpp"
#include "platform/interrupts.hpp"

namespace balls {
namespace {

struct Choice {
  Consent consent;
  char letter;
  const char* label;
};

std::vector<Choice> choicesFor(const KernelQuestion& question) {
  std::vector<Choice> choices{{Consent::none, 'n', "Do not run it (N)"},
                              {Consent::once, 'y', "Run it this time (Y)"},
                              {Consent::text, 't', "Always run this text (T)"}};
  if (!question.folders.empty()) choices.push_back({Consent::folder, 'f', "Trust its folder (F)"});
  return choices;
}

// Long lines wrap, so that nothing lies out of sight to the right.
void drawTexts(const KernelQuestion& question) {
  ImGui::BeginChild("text", {0, 0}, true);
  ImGui::PushTextWrapPos(0);
  for (const UserKernel& kernel : question.kernels) {
    remark(fmt::format("{}, {} lines", kernel.file, std::ranges::count(trimmed(kernel.source), '\n') + 1));
    plain(printable(kernel.source));
  }
  ImGui::PopTextWrapPos();
  ImGui::EndChild();
}

std::optional<Consent> drawQuestion(const KernelQuestion& question) {
  std::optional<Consent> answer;
  const ImVec2 size = screenSize();
  const float margin = std::max(px(8), (size.x - px(860)) / 2);
  beginPanel("kernel question", {margin, px(8)}, {size.x - margin, size.y - px(8)});
  heading("Run this kernel?");
  remark(fmt::format("{} has a kernel of its own. {}", question.scene, KernelQuestion::risk), errorColour());
  for (const std::filesystem::path& folder : question.folders)
    remark("Its folder is " + onOneLine(folder.string()));
  for (const Choice& choice : choicesFor(question)) {
    if (choice.consent != Consent::none) ImGui::SameLine();
    if (widthLeft() < px(190)) ImGui::NewLine();
    if (button(choice.label, choice.consent == Consent::none, px(190))) answer = choice.consent;
  }
  drawTexts(question);
  ImGui::End();
  return answer;
}

std::optional<Consent> answerOfKey(const InputEvent& event, const KernelQuestion& question) {
  if (event.repeated || event.control) return {};
  if (event.code == GLFW_KEY_ESCAPE) return Consent::none;
  for (const Choice& choice : choicesFor(question)) {
    if (event.character < 128 && std::tolower(static_cast<int>(event.character)) == choice.letter)
      return choice.consent;
  }
  return {};
}

}  // namespace

Consent askInWindow(Display& display, const KernelQuestion& question) {
  Window& window = display.window;
  Gui& gui = display.gui;
  // What was typed before the question was seen is no answer to it.
  glfwPollEvents();
  std::erase_if(window.events, [](const InputEvent& event) { return event.kind != Input::close; });
  window.setTitle(fmt::format("Balls: run the kernel of {}?", question.scene));
  std::optional<Consent> answer;
  for (int quietFrames = 0; !answer && !interrupted(); ++quietFrames) {
    quietFrames > 3 && window.events.empty() ? glfwWaitEventsTimeout(0.2) : glfwPollEvents();
    // ImGui takes one click in a frame.
    for (bool isClick = false; !window.events.empty() && !isClick && !answer; quietFrames = 0) {
      const InputEvent event = window.events.front();
      if (event.kind == Input::close) return Consent::none;  // and it stays for the main loop
      window.events.pop_front();
      isClick = event.kind == Input::press || event.kind == Input::release;
      if (event.kind == Input::key) answer = answerOfKey(event, question);
      if (event.kind == Input::motion || event.kind == Input::wheel ||
          (isClick && event.code == GLFW_MOUSE_BUTTON_LEFT))
        gui.feed(event);
    }
    display.presenter.takeContext();
    glClearColor(0.03F, 0.035F, 0.06F, 1);
    glClear(GL_COLOR_BUFFER_BIT);
    gui.draw([&] { answer = answer ? answer : drawQuestion(question); });
    display.present();
  }
  display.presenter.takeContext();
  return answer.value_or(Consent::none);
}

}  // namespace balls
