#include "app/panels/gui.hpp"

#include "render/gl.hpp"
// GLEW must come first.
#include <GLFW/glfw3.h>
#include <backends/imgui_impl_glfw.h>
#include <backends/imgui_impl_opengl3.h>
#include <imgui.h>
#include <imgui_internal.h>

#include <span>
#include <utility>

#include <algorithm>
#include <array>
#include <cmath>

#include "core/embedded.hpp"

namespace balls {
namespace {

void addFont(float pixels) {
  // Latin, Greek, dashes and quotes, and the minus sign.
  static constexpr std::array<ImWchar, 9> ranges{0x20,   0x17F,  0x391,  0x3C9, 0x2013,
                                                 0x2026, 0x2212, 0x2212, 0};
  ImFontConfig config;
  config.SizePixels = std::round(pixels);
  const std::string_view font = embeddedFile("font");
  if (font.empty()) {
    ImGui::GetIO().Fonts->AddFontDefault(&config);
    return;
  }
  config.FontDataOwnedByAtlas = false;
  ImGui::GetIO().Fonts->AddFontFromMemoryTTF(const_cast<char*>(font.data()), static_cast<int>(font.size()),
                                             config.SizePixels, &config, ranges.data());
}

ImGuiStyle makeStyle(float scale, bool light) {
  ImGuiStyle style;
  (light ? ImGui::StyleColorsLight : ImGui::StyleColorsDark)(&style);
  style.WindowPadding = {14, 11};
  style.WindowRounding = 9;
  style.WindowBorderSize = 0;
  style.FrameRounding = style.GrabRounding = style.PopupRounding = 5;
  style.FramePadding = {6, 3};
  style.ItemSpacing = {6, 4};
  style.ScrollbarSize = 9;
  const auto paint = [&](std::initializer_list<ImGuiCol> parts, ImU32 onDark, ImU32 onLight) {
    for (const ImGuiCol part : parts) style.Colors[part] = ImColor(light ? onLight : onDark);
  };
  paint({ImGuiCol_WindowBg, ImGuiCol_PopupBg}, IM_COL32(17, 19, 31, 240), IM_COL32(250, 250, 253, 244));
  paint({ImGuiCol_Text}, IM_COL32(235, 237, 247, 255), IM_COL32(24, 28, 44, 255));
  paint({ImGuiCol_TextDisabled}, IM_COL32(153, 163, 191, 255), IM_COL32(92, 101, 128, 255));
  paint({ImGuiCol_FrameBg, ImGuiCol_Button, ImGuiCol_Header}, IM_COL32(35, 40, 62, 255),
        IM_COL32(226, 230, 241, 255));
  paint({ImGuiCol_FrameBgHovered, ImGuiCol_ButtonHovered, ImGuiCol_HeaderHovered, ImGuiCol_FrameBgActive},
        IM_COL32(50, 58, 90, 255), IM_COL32(208, 215, 234, 255));
  paint({ImGuiCol_ButtonActive, ImGuiCol_HeaderActive, ImGuiCol_SliderGrab, ImGuiCol_SliderGrabActive},
        IM_COL32(62, 104, 214, 255), IM_COL32(142, 174, 250, 255));
  paint({ImGuiCol_ScrollbarBg}, 0, 0);
  style.ScaleAllSizes(scale);
  return style;
}

}  // namespace

Gui::Gui(const Window& window) : window_(&window) {
  ImGui::CreateContext();
  ImGui::GetIO().IniFilename = nullptr;
  ImGui_ImplGlfw_InitForOpenGL(window.handle(), true);
  ImGui_ImplOpenGL3_Init("#version 330 core");
}

Gui::~Gui() {
  ImGui_ImplOpenGL3_Shutdown();
  ImGui_ImplGlfw_Shutdown();
  ImGui::DestroyContext();
}

// Fonts are rasterised at their size in pixels, so that they stay sharp on any display.
void Gui::setScale(float pixelScale, float pixelsPerUnit) {
  pixelScale_ = pixelScale;
  scale_ = pixelScale / pixelsPerUnit;
  ImGui::GetIO().Fonts->Clear();
  addFont(16 * pixelScale);
  addFont(22 * pixelScale);
  ImGui::GetIO().FontGlobalScale = 1 / pixelsPerUnit;
  ImGui_ImplOpenGL3_DestroyDeviceObjects();
}

void Gui::beginFrame(bool light) {
  if (window_->uiScale() != pixelScale_) {
    int width = 0;
    glfwGetWindowSize(window_->handle(), &width, nullptr);
    setScale(window_->uiScale(),
             static_cast<float>(std::max(window_->pixels().x, 1)) / static_cast<float>(std::max(width, 1)));
  }
  ImGui::GetStyle() = makeStyle(scale_, light);
  ImGui_ImplOpenGL3_NewFrame();
  ImGui_ImplGlfw_NewFrame();
#if IMGUI_VERSION_NUM < 18700
  const std::span down(ImGui::GetIO().KeysDown);
  std::erase_if(presses_, [&](int key) {
    return key < 0 || key >= std::ssize(down) || std::exchange(down[key], true);
  });
  ImGui::NewFrame();
  for (const int key : presses_) down[key] = false;
#else
  ImGui::NewFrame();
#endif
  presses_.clear();
}

bool Gui::isTyping() {
  return ImGui::GetIO().WantTextInput;
}

bool Gui::hasOpenList() {
  return !ImGui::GetCurrentContext()->OpenPopupStack.empty();
}

void Gui::closeLists() {
  ImGui::ClosePopupToLevel(0, true);
}

void Gui::draw(bool light, const std::function<void()>& widgets) {
  // ImGui sizes a new card in its first frame, and shows it from the second.
  do {
    beginFrame(light);
    widgets();
    ImGui::Render();
  } while (ImGui::GetFrameCount() < 2);
  ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
}

void Gui::fillWindow() {
  ImDrawList& list = *ImGui::GetBackgroundDrawList();
  const ImVec2 corner = ImGui::GetWindowPos();
  list.PushClipRect(corner, {corner.x + ImGui::GetWindowWidth(), corner.y + ImGui::GetWindowHeight()});
  list.AddCallback(
      [](const ImDrawList* /*list*/, const ImDrawCmd* command) {
        const ImGuiIO& io = ImGui::GetIO();
        const auto across = [&](float x) { return static_cast<int>(x * io.DisplayFramebufferScale.x); };
        const auto up = [&](float y) { return static_cast<int>(y * io.DisplayFramebufferScale.y); };
        const ImVec4 box = command->ClipRect;
        glScissor(across(box.x), up(io.DisplaySize.y - box.w), across(box.z) - across(box.x),
                  up(box.w - box.y));
        const ImVec4 colour = ImGui::GetStyleColorVec4(ImGuiCol_WindowBg);
        glClearColor(colour.x, colour.y, colour.z, 1);
        glClear(GL_COLOR_BUFFER_BIT);
      },
      nullptr);
  list.PopClipRect();
}

}  // namespace balls

// ImGui asks for cursor shapes, which the panel can do without, and GLFW 3.3 crashes on making one under a
// Wayland compositor that has no mouse. The linker sends those calls here.
// NOLINTNEXTLINE(bugprone-reserved-identifier)
extern "C" GLFWcursor* __wrap_glfwCreateStandardCursor(int /*shape*/) {
  return nullptr;
}
