#include "app/toolbar/tool_bar.hpp"

#include "app/toolbar/tool_icons.hpp"

namespace balls {
namespace {

struct ToolGroup {
  std::string name;
  std::uint32_t onDark, onLight;
  Names members;
  std::vector<const Tool*> tools{};

  [[nodiscard]] std::size_t rows() const { return (tools.size() + 1) / 2; }
};

constexpr std::size_t playGroup = 0, buildGroup = 1;

// The last also takes any tool that none names.
const std::vector<ToolGroup>& toolGroups() {
  static const std::vector<ToolGroup> groups = [] {
    std::vector<ToolGroup> all{
        {"Play", 0xFF9E57, 0xC2570A, {"Pour", "Erase", "Attract", "Repel", "Heat", "Cool"}},
        {"Build",
         0x6FB1FF,
         0x1F62CF,
         {"Ball", "Fill", "Wall", "Polyline", "Box", "Polygon", "Circle", "Arc", "Block", "Jelly", "Source",
          "Lamp"}},
        {"Connect", 0x5FDB95, 0x12804A, {"Link", "Hinge", "Motor", "Pulley"}},
        {"Forces, water", 0x4AD9E8, 0x087C8F, {"Field", "Orbit", "Water", "Tap"}},
        {"Measure", 0xFFD65A, 0x8F6B00, {"Ruler", "Angle", "Gate", "Watch", "Gauge", "Readout"}},
        {"Text, races", 0xF08CE0, 0xB0309C, {"Text", "Finish", "Ranking"}}};
    for (const Tool& tool : toolTable().subspan(1)) {
      const auto names = [&](const ToolGroup& group) {
        return std::ranges::count(group.members, tool.name) > 0;
      };
      std::find_if(all.begin(), all.end() - 1, names)->tools.push_back(&tool);
    }
    for (ToolGroup& group : all)
      std::ranges::stable_sort(group.tools, {}, [&](const Tool* tool) {
        return std::ranges::find(group.members, tool->name) - group.members.begin();
      });
    return all;
  }();
  return groups;
}

ImU32 washOf(ImU32 colour, unsigned alpha) {
  return (colour & ~IM_COL32_A_MASK) | alpha << IM_COL32_A_SHIFT;
}

// A wide one has its name beside its icon, and any other beneath.
void drawTool(Workspace& space, const Tool& tool, ImVec2 size, ImU32 colour) {
  const bool isChosen = &tool == &space.tools.tool(), isWide = size.x > 2 * size.y;
  if (ImGui::InvisibleButton(tool.name, size))
    space.defer([&tool](Workspace& own) { own.tools.choose(tool.name); });
  enrol("tool", tool.name, isChosen ? "on" : "off");
  ImDrawList& canvas = *ImGui::GetWindowDrawList();
  const ImVec2 low = ImGui::GetItemRectMin(), high = ImGui::GetItemRectMax();
  if (isChosen || ImGui::IsItemHovered())
    canvas.AddRectFilled(low, high, washOf(colour, isChosen ? 64 : 28), px(7));
  if (isChosen) canvas.AddRect(low, high, colour, px(7), 0, px(1.5));
  const ImVec2 middle = isWide ? ImVec2(px(20), size.y / 2) : ImVec2(size.x / 2, (size.y - px(13)) / 2);
  drawToolIcon(tool, low + middle, std::min(px(24), size.y - px(18)), colour);
  ImGui::PushFont(fontOf(isWide ? Font::text : Font::caption));
  const ImVec2 text = ImGui::CalcTextSize(tool.name);
  const ImVec2 corner = low + (isWide ? ImVec2(px(36), (size.y - text.y) / 2)
                                      : ImVec2((size.x - text.x) / 2, size.y - text.y - px(3)));
  writeAt({std::round(corner.x), std::round(corner.y)}, tool.name);
  ImGui::PopFont();
  tooltip(fmt::format("{}  ({})", tool.name, tool.keyName()), tool.hint);
}

// Returns whether it was pressed. The tools of a closed group are listed as lying behind its heading.
bool drawGroupHeading(const ToolGroup& group, ImVec2 size, ImU32 colour, bool isOpen) {
  const bool isPressed = ImGui::InvisibleButton(("group " + group.name).c_str(), size);
  const ImVec2 low = ImGui::GetItemRectMin() + px(0, 3), high = ImGui::GetItemRectMax() - px(0, 1);
  ImGui::GetWindowDrawList()->AddRectFilled(
      low, high, washOf(colour, isOpen || ImGui::IsItemHovered() ? 52 : 26), px(7));
  const float top = std::round((low.y + high.y - ImGui::GetFontSize()) / 2);
  ImGui::GetWindowDrawList()->AddText({std::round(low.x + (size.x - textWidth(group.name)) / 2), top}, colour,
                                      group.name.c_str());
  if (isOpen) return isPressed;
  Names names;
  for (const Tool* tool : group.tools) {
    names.emplace_back(tool->name);
    enrolAt("tool", tool->name, "off", {low.x + size.x / 2, top}, false);
  }
  tooltip(fmt::format("{}", fmt::join(names, ", ")));
  return isPressed;
}

}  // namespace

void ToolBar::draw(Workspace& space) {
  const std::vector<ToolGroup>& groups = toolGroups();
  if (std::exchange(documents_, space.documents) != space.documents)
    open_ = space.session.scene().view.paused ? buildGroup : playGroup;
  const Tool* chosen = &space.tools.tool();
  const bool isNew = std::exchange(lastTool_, chosen) != chosen;
  std::size_t rows = 0;
  for (std::size_t k = 0; k < groups.size(); ++k) {
    if (isNew && std::ranges::count(groups[k].tools, chosen) > 0) open_ = k;
    rows += groups[k].rows();
  }
  const ImVec2 room = ImGui::GetContentRegionAvail();
  const float pointer = px(38);
  const auto rowHeight = [&](float heading, std::size_t count) {
    return std::floor((room.y - pointer - heading * static_cast<float>(groups.size())) /
                      static_cast<float>(count));
  };
  const bool showsAll = rowHeight(px(28), rows) >= px(38);
  const float heading = px(showsAll || room.y < px(560) ? 28 : 36);
  const float height = std::min(px(52), rowHeight(heading, showsAll ? rows : groups[buildGroup].rows()));
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, 0});
  drawTool(space, toolTable().front(), {room.x, pointer}, ImGui::GetColorU32(ImGuiCol_CheckMark));
  const std::size_t shown = open_;
  for (std::size_t k = 0; k < groups.size(); ++k) {
    const ToolGroup& group = groups[k];
    const ImU32 colour = opaque(space.style.light ? group.onLight : group.onDark);
    const bool isOpen = showsAll || k == shown;
    if (drawGroupHeading(group, {room.x, heading}, colour, isOpen)) open_ = k;
    for (std::size_t place = 0; isOpen && place < group.tools.size(); ++place) {
      if (place % 2 == 1) ImGui::SameLine();
      drawTool(space, *group.tools[place], {room.x / 2, height}, colour);
    }
  }
  ImGui::PopStyleVar();
}

}  // namespace balls
