#include "app/dialogs/gallery.hpp"

#include "app/documents.hpp"
#include "core/embedded.hpp"
#include "io/pictures/picture.hpp"
#include "io/scene_file.hpp"

namespace balls {

void Gallery::load() {
  for (const std::string_view name : builtInSceneNames()) {
    const Scene scene = loadScene(std::string(name));
    Exhibit& exhibit = exhibits_.emplace_back();
    exhibit.name = name;
    exhibit.description = scene.description;
    exhibit.row =
        static_cast<std::size_t>(std::ranges::find(categories_, scene.category) - categories_.begin());
    if (exhibit.row == categories_.size()) categories_.push_back(scene.category);

    const Picture picture = decodePicture(embeddedFile(fmt::format("assets/thumbnails/{}.jpg", name)));
    exhibit.picture.bind();
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, picture.size.x, picture.size.y, 0, GL_RGBA, GL_UNSIGNED_BYTE,
                 picture.pixels.data());
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
  }
}

void Gallery::drawExhibit(Workspace& space, const Exhibit& exhibit, float width) {
  const float height = std::round(width * 9 / 16);
  if (ImGui::InvisibleButton(exhibit.name.c_str(), {width, height + px(20)}))
    space.defer([name = exhibit.name](Workspace& own) { askToOpen(own, name); });
  ImDrawList& canvas = *ImGui::GetWindowDrawList();
  const ImVec2 low = ImGui::GetItemRectMin(), high{low.x + width, low.y + height};
  const bool isLit = ImGui::IsItemHovered() || exhibit.name == space.session.opened().name;
  // NOLINTNEXTLINE(performance-no-int-to-ptr): ImGui names a texture by a pointer, or from 1.91 by a number
  const auto texture = ImTextureID(std::uintptr_t{exhibit.picture.id()});
  canvas.AddImageRounded(texture, low, high, {0, 0}, {1, 1}, IM_COL32_WHITE, px(6));
  canvas.AddRect(low, high, ImGui::GetColorU32(isLit ? ImGuiCol_CheckMark : ImGuiCol_Separator), px(6), 0,
                 px(isLit ? 2 : 1));
  writeAt({low.x + px(2), high.y + px(2)}, exhibit.name);
  tooltip(exhibit.name, exhibit.description);
}

void Gallery::draw(Workspace& space) {
  if (exhibits_.empty()) load();
  std::ptrdiff_t columns = 1;
  for (std::size_t row = 0; row < categories_.size(); ++row)
    columns = std::max(columns, std::ranges::count(exhibits_, row, &Exhibit::row));
  const ImVec2 room = screenSize();
  const float width = std::floor(
      std::clamp(std::min((room.x - px(190)) / static_cast<float>(columns) - px(8),
                          ((room.y - px(84)) / static_cast<float>(categories_.size()) - px(24)) * 16 / 9),
                 px(16), px(256)));
  heading("Scenes");
  for (std::size_t row = 0; row < categories_.size(); ++row) {
    dim(inWords(categories_[row]));
    float x = px(130);
    for (const Exhibit& exhibit : exhibits_) {
      if (exhibit.row != row) continue;
      ImGui::SameLine(std::exchange(x, x + width + px(8)));
      drawExhibit(space, exhibit, width);
    }
  }
}

}  // namespace balls
