#include "app/dialogs/gallery.hpp"

#include "app/documents.hpp"
#include "core/embedded.hpp"
#include "io/pictures/picture.hpp"
#include "io/scene_file.hpp"

namespace balls {
namespace {

// It stands close to its first picture, and level with that.
void drawCategory(const std::string& category, float width) {
  const std::string name = inWords(category);
  const ImVec2 size = ImGui::CalcTextSize(name.c_str(), nullptr, false, width - px(14));
  ImGui::Dummy({width, 1});
  const ImVec2 corner =
      ImGui::GetItemRectMin() + ImVec2(width - size.x - px(2), (width * 9 / 16 - size.y) / 2);
  ImGui::GetWindowDrawList()->AddText(nullptr, 0, {std::round(corner.x), std::round(corner.y)},
                                      ImGui::GetColorU32(ImGuiCol_CheckMark), name.c_str(), nullptr,
                                      width - px(14));
}

}  // namespace

void Gallery::load() {
  for (const std::string_view name : builtInSceneNames()) {
    const Scene scene = loadScene(std::string(name));
    Exhibit& exhibit = exhibits_.emplace_back();
    exhibit.name = name;
    exhibit.description = scene.description;
    exhibit.category =
        static_cast<std::size_t>(std::ranges::find(categories_, scene.category) - categories_.begin());
    if (exhibit.category == categories_.size()) categories_.push_back(scene.category);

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
  enrol("button", exhibit.name);
  ImDrawList& canvas = *ImGui::GetWindowDrawList();
  const ImVec2 low = ImGui::GetItemRectMin(), high{low.x + width, low.y + height};
  const bool isLit = ImGui::IsItemHovered() || exhibit.name == space.session.opened().name;
  // NOLINTNEXTLINE(performance-no-int-to-ptr): ImGui names a texture by a pointer, or from 1.91 by a number
  const auto texture = ImTextureID(std::uintptr_t{exhibit.picture.id()});
  canvas.AddImageRounded(texture, low, high, {0, 0}, {1, 1}, IM_COL32_WHITE, px(6));
  canvas.AddRect(low, high, ImGui::GetColorU32(isLit ? ImGuiCol_CheckMark : ImGuiCol_Separator), px(6), 0,
                 px(isLit ? 2 : 1));
  ImGui::PushFont(fontOf(textWidth(exhibit.name) < width ? Font::text : Font::caption));
  writeAt({low.x + px(2), high.y + px(2)}, exhibit.name);
  ImGui::PopFont();
  tooltip(exhibit.name, exhibit.description);
}

// A category takes a place for its name and one for each scene, on the first shelf that has room.
void Gallery::draw(Workspace& space) {
  if (exhibits_.empty()) load();
  const auto placesOf = [&](std::size_t category) {
    return 1 + std::ranges::count(exhibits_, category, &Exhibit::category);
  };
  std::ptrdiff_t columns = 1;
  for (std::size_t category = 0; category < categories_.size(); ++category)
    columns = std::max(columns, placesOf(category) + 1);
  struct Shelf {
    std::ptrdiff_t taken = 0;
    std::vector<std::size_t> categories{};
  };
  std::vector<Shelf> shelves;
  for (std::size_t category = 0; category < categories_.size(); ++category) {
    const auto roomy = std::ranges::find_if(
        shelves, [&](const Shelf& own) { return own.taken + placesOf(category) <= columns; });
    Shelf& shelf = roomy != shelves.end() ? *roomy : shelves.emplace_back();
    shelf.taken += placesOf(category);
    shelf.categories.push_back(category);
  }
  const ImVec2 room = screenSize();
  const float width = std::floor(
      std::clamp(std::min((room.x - px(60)) / static_cast<float>(columns) - px(8),
                          ((room.y - px(84)) / static_cast<float>(shelves.size()) - px(24)) * 16 / 9),
                 px(16), px(256)));
  heading("Scenes");
  for (const Shelf& shelf : shelves) {
    for (const std::size_t category : shelf.categories) {
      if (category != shelf.categories.front()) gap(8);
      drawCategory(categories_[category], width);
      for (const Exhibit& exhibit : exhibits_) {
        if (exhibit.category != category) continue;
        gap(8);
        drawExhibit(space, exhibit, width);
      }
    }
  }
}

}  // namespace balls
