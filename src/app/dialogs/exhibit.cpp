#include "app/dialogs/exhibit.hpp"

#include "app/documents.hpp"
#include "core/embedded.hpp"
#include "io/pictures/picture.hpp"
#include "io/scene_file.hpp"

namespace balls {
namespace {

constexpr float titleHeight = 26;

}  // namespace

Exhibit::Exhibit(std::string_view sceneName) : name(sceneName) {
  const Scene scene = loadScene(name);
  title = scene.title.empty() ? inWords(name) : scene.title;
  description = scene.description;
  category = scene.category;
}

float Exhibit::heightFor(float width) {
  return std::round(width * 9 / 16 + px(titleHeight));
}

void Exhibit::open(Workspace& space) const {
  space.defer([own = name](Workspace& into) { askToOpen(into, own); });
}

int Exhibit::match(const std::vector<std::string>& words) const {
  const auto holdsAll = [&](const std::string& text) {
    return std::ranges::all_of(words, [lower = lowerCase(text)](const std::string& word) {
      return lower.find(word) != std::string::npos;
    });
  };
  const std::string heading = title + " " + name;
  return holdsAll(heading) ? 2 : holdsAll(fmt::format("{} {} {}", heading, category, description)) ? 1 : 0;
}

void Exhibit::drawPicture(ImVec2 low, ImVec2 high) {
  ImDrawList& canvas = *ImGui::GetWindowDrawList();
  if (!picture_) {
    const std::string_view file = embeddedFile(fmt::format("assets/thumbnails/{}.jpg", name));
    if (file.empty()) return canvas.AddRectFilled(low, high, ImGui::GetColorU32(ImGuiCol_FrameBg), px(8));
    const Picture picture = decodePicture(file);
    picture_.emplace().bind();
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, picture.size.x, picture.size.y, 0, GL_RGBA, GL_UNSIGNED_BYTE,
                 picture.pixels.data());
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    for (const GLenum axis : {GL_TEXTURE_WRAP_S, GL_TEXTURE_WRAP_T})
      glTexParameteri(GL_TEXTURE_2D, axis, GL_CLAMP_TO_EDGE);
  }
  // NOLINTNEXTLINE(performance-no-int-to-ptr): ImGui names a texture by a pointer, or from 1.91 by a number
  const auto texture = ImTextureID(std::uintptr_t{picture_->id()});
  canvas.AddImageRounded(texture, low, high, {0, 0}, {1, 1}, IM_COL32_WHITE, px(8));
}

void Exhibit::draw(Workspace& space, float width) {
  if (ImGui::InvisibleButton(name.c_str(), {width, heightFor(width)})) open(space);
  enrol("button", name, title);
  if (!ImGui::IsItemVisible()) return;
  const ImVec2 low = ImGui::GetItemRectMin(), high = ImGui::GetItemRectMax() - px(0, titleHeight);
  const bool isLit = ImGui::IsItemHovered() || name == space.session.opened().name;
  drawPicture(low, high);
  ImGui::GetWindowDrawList()->AddRect(low, high,
                                      ImGui::GetColorU32(isLit ? ImGuiCol_CheckMark : ImGuiCol_Separator),
                                      px(8), 0, px(isLit ? 2.5F : 1));
  ImGui::PushFont(fontOf(textWidth(title) < width ? Font::text : Font::caption));
  writeAt({std::round(low.x + px(2)), std::round(high.y + px(4))}, title,
          isLit ? ImGuiCol_CheckMark : ImGuiCol_Text);
  ImGui::PopFont();
  tooltip(title, description);
}

}  // namespace balls
