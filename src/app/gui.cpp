#include "app/gui.hpp"

#include <GLFW/glfw3.h>
#include <backends/imgui_impl_glfw.h>
#include <backends/imgui_impl_opengl3.h>
#include <imgui.h>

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
  const auto files = embeddedFiles();
  const auto font = std::ranges::find(files, "font", &EmbeddedFile::path);
  if (font == files.end()) {
    ImGui::GetIO().Fonts->AddFontDefault(&config);
    return;
  }
  config.FontDataOwnedByAtlas = false;
  ImGui::GetIO().Fonts->AddFontFromMemoryTTF(const_cast<char*>(font->contents.data()),
                                             static_cast<int>(font->contents.size()), config.SizePixels,
                                             &config, ranges.data());
}

ImGuiStyle makeStyle(float scale) {
  ImGuiStyle style;
  ImGui::StyleColorsDark(&style);
  style.WindowPadding = {14, 11};
  style.WindowRounding = 9;
  style.WindowBorderSize = 0;
  style.ItemSpacing = {8, 4};
  style.CellPadding = {7, 1};
  style.Colors[ImGuiCol_WindowBg] = {0.035F, 0.04F, 0.07F, 0.84F};
  style.Colors[ImGuiCol_Text] = {0.92F, 0.93F, 0.97F, 1};
  style.Colors[ImGuiCol_TextDisabled] = {0.60F, 0.64F, 0.75F, 1};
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
  ImGui::GetStyle() = makeStyle(scale_);
  ImGui_ImplOpenGL3_DestroyDeviceObjects();
}

void Gui::beginFrame() {
  if (window_->uiScale() != pixelScale_) {
    int width = 0;
    glfwGetWindowSize(window_->handle(), &width, nullptr);
    setScale(window_->uiScale(),
             static_cast<float>(std::max(window_->pixels().x, 1)) / static_cast<float>(std::max(width, 1)));
  }
  ImGui_ImplOpenGL3_NewFrame();
  ImGui_ImplGlfw_NewFrame();
  ImGui::NewFrame();
}

void Gui::endFrame() {
  ImGui::Render();
  ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
}

void Gui::pushLargeFont() {
  ImGui::PushFont(ImGui::GetIO().Fonts->Fonts[1]);
}

}  // namespace balls
