#include "app/gui/gui_input.hpp"

#include <GLFW/glfw3.h>
#include <imgui.h>

#include <algorithm>
#include <array>

namespace balls {

void GuiInput::add(const InputEvent& event) {
  const glm::dvec2 pixel = event.kind == Input::key ? last_.pixel : event.pixel;
  last_ = event;
  last_.pixel = pixel;
  if (event.kind == Input::press || event.kind == Input::release) isButtonDown_ = event.kind == Input::press;
  wheel_ += static_cast<float>(event.wheel);
  if (event.character != 0) ImGui::GetIO().AddInputCharacter(event.character);
  if (event.kind == Input::key && event.character == 0) key_ = std::max(event.code, 0);
}

void GuiInput::deliver(int height, float unitsPerPixel) {
  ImGuiIO& io = ImGui::GetIO();
  const ImVec2 mouse{static_cast<float>(last_.pixel.x) * unitsPerPixel,
                     static_cast<float>(height - last_.pixel.y) * unitsPerPixel};
  const bool control = last_.control && last_.character == 0;
#if IMGUI_VERSION_NUM < 18900
  io.MousePos = mouse;
  std::ranges::fill(io.MouseDown, false);
  io.MouseDown[0] = isButtonDown_;
  io.MouseWheel = wheel_;
  std::ranges::fill(io.KeysDown, false);
  io.KeysDown[key_] = true;
  io.KeyCtrl = control;
  io.KeyShift = last_.shift;
#else
  constexpr std::array<std::pair<int, ImGuiKey>, 17> editingKeys{{{GLFW_KEY_TAB, ImGuiKey_Tab},
                                                                  {GLFW_KEY_LEFT, ImGuiKey_LeftArrow},
                                                                  {GLFW_KEY_RIGHT, ImGuiKey_RightArrow},
                                                                  {GLFW_KEY_HOME, ImGuiKey_Home},
                                                                  {GLFW_KEY_END, ImGuiKey_End},
                                                                  {GLFW_KEY_INSERT, ImGuiKey_Insert},
                                                                  {GLFW_KEY_DELETE, ImGuiKey_Delete},
                                                                  {GLFW_KEY_BACKSPACE, ImGuiKey_Backspace},
                                                                  {GLFW_KEY_ENTER, ImGuiKey_Enter},
                                                                  {GLFW_KEY_KP_ENTER, ImGuiKey_KeypadEnter},
                                                                  {GLFW_KEY_ESCAPE, ImGuiKey_Escape},
                                                                  {GLFW_KEY_A, ImGuiKey_A},
                                                                  {GLFW_KEY_C, ImGuiKey_C},
                                                                  {GLFW_KEY_V, ImGuiKey_V},
                                                                  {GLFW_KEY_X, ImGuiKey_X},
                                                                  {GLFW_KEY_Y, ImGuiKey_Y},
                                                                  {GLFW_KEY_Z, ImGuiKey_Z}}};
  io.ConfigInputTrickleEventQueue = false;  // or it would keep some of this for later frames
  io.AddMousePosEvent(mouse.x, mouse.y);
  io.AddMouseButtonEvent(0, isButtonDown_);
  io.AddMouseWheelEvent(0, wheel_);
  io.AddKeyEvent(ImGuiMod_Ctrl, control);
  io.AddKeyEvent(ImGuiMod_Shift, last_.shift);
  for (const auto& [code, key] : editingKeys) io.AddKeyEvent(key, code == key_);
#endif
  wheel_ = 0;
  key_ = 0;
}

}  // namespace balls
