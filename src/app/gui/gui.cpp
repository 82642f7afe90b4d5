#include "app/gui/gui.hpp"

#include "render/gl.hpp"
// GLEW must come first.
#include <GLFW/glfw3.h>
#include <backends/imgui_impl_glfw.h>
#include <backends/imgui_impl_opengl3.h>
#include <imgui.h>
#include <imgui_internal.h>

#include <array>
#include <cmath>

#include "app/gui/widgets.hpp"
#include "core/embedded.hpp"

namespace balls {
namespace {

void addFont(float pixels) {
  // Latin, Greek, Cyrillic, dashes and quotes, subscripts, and the minus sign. Then Font Awesome's own range.
  static constexpr std::array<ImWchar, 11> ranges{0x20,   0x17F,  0x391,  0x45F,  0x2013, 0x2026,
                                                  0x2080, 0x2089, 0x2212, 0x2212, 0};
  static constexpr std::array<ImWchar, 3> iconRanges{0xF000, 0xF2E0, 0};
  ImFontAtlas& atlas = *ImGui::GetIO().Fonts;
  ImFontConfig config;
  config.SizePixels = std::round(pixels);
  const auto add = [&](std::string_view font, float size, const ImWchar* glyphs) {
    config.FontDataOwnedByAtlas = false;
    atlas.AddFontFromMemoryTTF(const_cast<char*>(font.data()), static_cast<int>(font.size()), size, &config,
                               glyphs);
  };
  const std::string_view letters = embeddedFile("font"), icons = embeddedFile("icons");
  if (letters.empty()) {
    atlas.AddFontDefault(&config);
  } else {
    add(letters, config.SizePixels, ranges.data());
  }
  config.MergeMode = true;
  config.OversampleH = 1;
  if (!icons.empty()) add(icons, std::round(0.86F * pixels), iconRanges.data());
}

ImGuiStyle makeStyle(float scale, bool light) {
  ImGuiStyle style;
  (light ? ImGui::StyleColorsLight : ImGui::StyleColorsDark)(&style);
  style.WindowPadding = {10, 8};
  style.WindowRounding = 9;
  style.GrabMinSize = 9;
  style.CellPadding = {6, 1};
  style.WindowBorderSize = 0;
  style.FrameRounding = style.GrabRounding = style.PopupRounding = 5;
  style.FramePadding = {6, 3};
  style.ItemSpacing = {6, 4};
  style.ScrollbarSize = 9;
  const auto paint = [&](std::initializer_list<ImGuiCol> parts, std::uint32_t onDark, std::uint32_t onLight) {
    for (const ImGuiCol part : parts) style.Colors[part] = ImColor(opaque(light ? onLight : onDark));
  };
  paint({ImGuiCol_WindowBg, ImGuiCol_PopupBg}, 0x141724, 0xFAFAFD);
  paint({ImGuiCol_Text}, 0xEBEDF7, 0x181C2C);
  paint({ImGuiCol_TextDisabled}, 0x99A3BF, 0x5C6580);
  paint({ImGuiCol_FrameBg, ImGuiCol_Button, ImGuiCol_Header}, 0x23283E, 0xE2E6F1);
  paint({ImGuiCol_FrameBgHovered, ImGuiCol_ButtonHovered, ImGuiCol_HeaderHovered, ImGuiCol_FrameBgActive},
        0x323A5A, 0xD0D7EA);
  paint({ImGuiCol_ButtonActive, ImGuiCol_HeaderActive, ImGuiCol_SliderGrab, ImGuiCol_SliderGrabActive},
        0x3E68D6, 0x8EAEFA);
  paint({ImGuiCol_Separator, ImGuiCol_Border, ImGuiCol_TableBorderLight, ImGuiCol_TableBorderStrong},
        0x2C324C, 0xD0D6E5);
  paint({ImGuiCol_CheckMark}, 0x80AAFF, 0x285CD0);
  paint({ImGuiCol_PlotLinesHovered}, 0xFF8A80, 0xBE2424);  // errors
  style.Colors[ImGuiCol_ScrollbarBg] = {0, 0, 0, 0};
  style.ScaleAllSizes(scale);
  style.WindowMinSize = {1, 1};  // which a scale below 1 would round to nothing
  return style;
}

}  // namespace

void Gui::loadFonts(float pixelScale) {
  ImGui::GetIO().Fonts->Clear();
  for (const float fontSize : fontSizes) addFont(fontSize * pixelScale);
}

void Gui::useStyle(float scale, bool light) {
  ImGui::GetStyle() = makeStyle(scale, light);
}

Gui::Gui(const Window& window)
    : isLight(window.options().light), window_(&window), context_(ImGui::CreateContext()) {
  makeCurrent();
  ImGui::GetIO().IniFilename = nullptr;
  ImGui::GetIO().ConfigMacOSXBehaviors = false;  // the Window has made Command into Ctrl
  ImGui_ImplGlfw_InitForOpenGL(window.handle(), false);
  ImGui_ImplOpenGL3_Init("#version 330 core");
}

Gui::~Gui() {
  makeCurrent();
  ImGui_ImplOpenGL3_Shutdown();
  ImGui_ImplGlfw_Shutdown();
  ImGui::DestroyContext();
}

void Gui::makeCurrent() const {
  ImGui::SetCurrentContext(context_);
}

void Gui::beginFrame(bool light, std::optional<glm::ivec2> size) {
  const float pixelScale = window_->uiScale(), pixelsPerUnit = window_->pixelsPerUnit();
  // Fonts are rasterised at their size in pixels, so that they stay sharp on any display.
  if (pixelScale != pixelScale_ || pixelScale / pixelsPerUnit != scale_) {
    pixelScale_ = pixelScale;
    scale_ = pixelScale / pixelsPerUnit;
    loadFonts(pixelScale);
    ImGui::GetIO().FontGlobalScale = 1 / pixelsPerUnit;
    // Version 1.86 draws nothing after its objects alone are made anew, since it keeps their old sizes.
    ImGui_ImplOpenGL3_Shutdown();
    ImGui_ImplOpenGL3_Init("#version 330 core");
  }
  useStyle(scale_, light);
  ImGui_ImplOpenGL3_NewFrame();
  ImGui_ImplGlfw_NewFrame();
  input_.deliver(window_->pixels().y, scale_ / pixelScale_);
  if (size)
    ImGui::GetIO().DisplaySize = {static_cast<float>(size->x) * scale_, static_cast<float>(size->y) * scale_};
  ImGui::NewFrame();
}

bool Gui::isTyping() {
  const ImGuiContext& context = *ImGui::GetCurrentContext();
  return context.ActiveId != 0 && context.ActiveId == context.InputTextState.ID;
}

bool Gui::hasOpenList() {
  return !ImGui::GetCurrentContext()->OpenPopupStack.empty();
}

void Gui::closeLists() {
  ImGui::ClosePopupToLevel(0, true);
}

void Gui::draw(const std::function<void()>& widgets) {
  // ImGui sizes a new card in its first frame, and shows it from the second.
  do {
    beginFrame(isLight);
    widgets();
    ImGui::Render();
  } while (ImGui::GetFrameCount() < 2);
  ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
}

Image Gui::picture(glm::ivec2 size, const std::function<void()>& widgets) {
  const glm::ivec2 pixels = glm::vec2(size) * pixelScale_;
  GlFramebuffer target;
  target.resize(pixels, GL_RGBA8);
  for (int pass = 0; pass < 3; ++pass) {  // tables size their columns in the first two
    beginFrame(true, size);
    ImGui::GetIO().MousePos = {-FLT_MAX, -FLT_MAX};
    widgets();
    ImGui::Render();
  }
  ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
  Image image = readPixels(pixels);
  glBindFramebuffer(GL_FRAMEBUFFER, 0);
  return image;
}

void Gui::fillWindow() {
  ImDrawList& list = *ImGui::GetBackgroundDrawList();
  const ImVec2 corner = ImGui::GetWindowPos();
  list.PushClipRect(corner, corner + ImGui::GetWindowSize());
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
