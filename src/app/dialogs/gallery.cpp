#include "app/dialogs/gallery.hpp"

#include <imgui_stdlib.h>

#include "app/documents.hpp"
#include "io/scene_file.hpp"

namespace balls {
namespace {

// These come first, here and on the first screen.
const Names showpieces{"rings",    "fountain", "prism",  "galaxy", "race",
                       "dominoes", "blast",    "mosaic", "jelly",  "melody"};
const Names categoryOrder{"play",   "films",  "mechanics", "bodies", "liquids", "forces", "light and beams",
                          "grains", "matter", "gases",     "flows"};

// What is not in the list comes last.
std::ptrdiff_t rankIn(const Names& order, std::string_view name) {
  return std::ranges::find(order, name) - order.begin();
}

}  // namespace

std::vector<Exhibit*> Gallery::inOrder() {
  std::vector<Exhibit*> all;
  for (const std::string_view name : builtInSceneNames()) all.push_back(&exhibit(name));
  std::ranges::stable_sort(all, {}, [](const Exhibit* own) { return rankIn(categoryOrder, own->category); });
  return all;
}

bool Gallery::drawHead(Workspace& space, float width) {
  heading("Scenes", Font::figure);
  gap(20);
  ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, px(10, 7));
  // All that is typed goes to the search. A new window is hidden in its first frame, and takes no focus then.
  if (!ImGui::IsWindowAppearing() && !ImGui::IsAnyItemActive() &&
      !ImGui::IsMouseDown(ImGuiMouseButton_Left)) {
    ImGui::SetWindowFocus();
    ImGui::SetKeyboardFocusHere();
  }
  ImGui::SetNextItemWidth(std::clamp(width - px(220), px(40), px(380)));
  const bool isEntered = ImGui::InputTextWithHint("##search", "Search: water, orbit, friction…", &search_,
                                                  ImGuiInputTextFlags_EnterReturnsTrue);
  enrol("box", "Search", search_);
  if (ImGui::IsItemEdited()) category_.clear();
  ImGui::SameLine(ImGui::GetStyle().WindowPadding.x + width - px(84));
  if (button(icon(0xF00D) + "  Close", false, px(84))) space.defer(closeDialog);
  ImGui::PopStyleVar();
  ImGui::Spacing();
  return isEntered;
}

void Gallery::drawCategories(const std::vector<Exhibit*>& all, float width) {
  ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, px(11, 4));
  ImGui::PushStyleVar(ImGuiStyleVar_FrameRounding, px(12));
  const float right = ImGui::GetCursorScreenPos().x + width;
  if (button("All", category_.empty())) category_.clear();
  std::string last;
  for (const Exhibit* own : all) {
    if (std::exchange(last, own->category) == own->category) continue;
    const std::string text = inWords(last);
    if (ImGui::GetItemRectMax().x + textWidth(text) + px(30) < right) ImGui::SameLine();
    if (button(text, category_ == last)) category_ = last;
  }
  ImGui::PopStyleVar(2);
  ImGui::Dummy(px(0, 4));
}

void Gallery::draw(Workspace& space, bool isNew) {
  if (isNew) search_ = category_ = "";
  const ImVec2 room{std::max(screenSize().x - px(72), px(60)), screenSize().y - px(56)};
  const float top = ImGui::GetCursorPosY();
  const auto before = std::pair(search_, category_);
  std::vector<Exhibit*> shown = inOrder();
  const bool isEntered = drawHead(space, room.x);
  drawCategories(shown, room.x);

  const std::vector<std::string> words = listedWords(lowerCase(search_));
  std::erase_if(shown, [&](const Exhibit* own) {
    return own->match(words) == 0 || (!category_.empty() && own->category != category_);
  });
  std::ranges::stable_sort(shown, {}, [&](const Exhibit* own) {
    return std::tuple(words != std::vector{own->name}, -own->match(words), rankIn(showpieces, own->name));
  });
  if (isEntered && !shown.empty()) shown.front()->open(space);

  ImGui::BeginChild("exhibits", {room.x, std::max(room.y - (ImGui::GetCursorPosY() - top), px(20))}, 0,
                    ImGuiWindowFlags_AlwaysVerticalScrollbar | ImGuiWindowFlags_NoNav);
  if (isNew || before != std::pair(search_, category_)) ImGui::SetScrollY(0);
  // A few results are shown larger.
  const float between = px(12), inner = widthLeft() - px(6) + between;
  const float columns = std::max(1.0F, std::round(inner / px(shown.size() > 12 ? 245 : 300)));
  for (std::size_t k = 0; k < shown.size(); ++k) {
    if (k % static_cast<std::size_t>(columns) > 0) ImGui::SameLine(0, between);
    shown[k]->draw(space, std::floor(inner / columns - between));
  }
  if (shown.empty()) remark("No scene has all those words. Try fewer, or build your own with New.");
  ImGui::EndChild();
}

void Gallery::drawSampler(Workspace& space) {
  const float width = widthLeft();
  const auto names = builtInSceneNames();
  ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, px(8, 6));
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, px(4, 2));
  actionButton(space, fmt::format("{}  All {} scenes", icon(0xF009), names.size()), "Ctrl+G", width / px(1),
               true);
  ImGui::Spacing();
  const float foot = ImGui::GetWindowHeight() - ImGui::GetStyle().WindowPadding.y - ImGui::GetFrameHeight();
  for (const std::string_view name : showpieces) {
    if (ImGui::GetCursorPosY() + Exhibit::heightFor(width) > foot) break;
    if (std::ranges::count(names, name) > 0) exhibit(name).draw(space, width);
  }
  ImGui::SetCursorPosY(foot);
  if (button(icon(0xF1DE) + "  Settings", false, width)) space.layout.isWelcoming = false;
  tooltip("Gravity, bounce, the number of balls, and their look");
  ImGui::PopStyleVar(2);
}

}  // namespace balls
