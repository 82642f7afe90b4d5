#include "app/panels/dock.hpp"

#include "app/documents.hpp"
#include "editor/export.hpp"
#include "io/files.hpp"

namespace balls {
namespace {

using PlotKind = PlotSettings::Kind;

constexpr std::array kindTitles{"",
                                "Speeds",
                                "Density by height",
                                "Counters",
                                "Table of balls",
                                "Histories",
                                "Orbits: T² and a³",
                                "Profile",
                                "Range against angle",
                                "Bars of energy"};

std::string subjectOf(const Series& series, const PlotSettings& plot) {
  if (plot.kind != PlotKind::curves) return kindTitles.at(static_cast<std::size_t>(plot.kind));
  return nameOfQuantities(series, plot.curves());
}

void replacePlot(Workspace& space, std::size_t index, const PlotSettings& plot) {
  Scene next = space.session.scene();
  next.plots[index] = plot;
  next.plots[index].isFilmed = plot.isFilmed && plot.kind != PlotKind::histories;
  next.view.paths |= plot.kind == PlotKind::ranges || plot.kind == PlotKind::orbits;
  space.send(Revise{next});
}

std::vector<Column> profilesIn(const Scene& scene) {
  std::vector<Column> all;
  for (const Instrument& gauge : scene.instruments)
    std::ranges::copy(profileColumns(gauge), std::back_inserter(all));
  return all;
}

void drawProfileMenu(Workspace& space, std::size_t index, const PlotSettings& plot) {
  const std::vector<Column> all = profilesIn(space.session.scene());
  const auto chosen = std::ranges::find(all, plot.y, &Column::key);
  if (!beginList("##profile", chosen != all.end() ? chosen->label : "", ImGuiComboFlags_HeightLarge)) return;
  for (const Column& column : all) {
    if (entry(column.label, column.key == plot.y))
      replacePlot(space, index, {.kind = plot.kind, .y = column.key, .isFilmed = plot.isFilmed});
  }
  ImGui::EndCombo();
}

// A quantity takes the place of the others, unless its box is ticked.
void drawSubjectMenu(Workspace& space, std::size_t index, PlotSettings plot) {
  const std::vector<Column> columns = space.recorder.columns();
  const PlotSettings before = plot;
  std::vector<std::string> keys = plot.kind == PlotKind::curves ? plot.curves() : std::vector<std::string>();
  constexpr std::size_t rows = 16;
  const auto count = static_cast<int>(std::min<std::size_t>((columns.size() + rows - 1) / rows, 4));
  if (!ImGui::BeginTable("menu", count + 1)) return;
  for (int k = 0; k <= count; ++k)
    ImGui::TableSetupColumn("", ImGuiTableColumnFlags_WidthFixed, px(k < count ? 200 : 150));
  ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {0, 0});
  for (std::size_t k = 0; k < columns.size(); ++k) {
    if (k % rows == 0 && k / rows < 4) ImGui::TableNextColumn();
    const std::string& key = columns[k].key;
    bool isShown = std::ranges::count(keys, key) > 0;
    const bool isTicked = tick(fmt::format("##{}", k), isShown);
    tooltip("Show it with the others");
    ImGui::SameLine();
    const bool isPicked = entry(columns[k].label);
    if (!isTicked && !isPicked) continue;
    if (isPicked) keys.clear();
    if (std::erase(keys, key) == 0) keys.push_back(key);
    plot = {.x = plot.x, .y = fmt::format("{}", fmt::join(keys, ", "))};
  }
  ImGui::PopStyleVar();
  ImGui::TableNextColumn();
  for (std::size_t kind = 1; kind < kindTitles.size(); ++kind) {
    if (!entry(kindTitles.at(kind), kind == static_cast<std::size_t>(plot.kind))) continue;
    const std::vector<std::uint32_t> ids = ballsAmong(space.tools.selection);
    plot = {.kind = static_cast<PlotKind>(kind)};
    if (plot.kind == PlotKind::table) plot.balls.assign(ids.begin(), ids.end());
    if (const std::vector<Column> all = profilesIn(space.session.scene());
        plot.kind == PlotKind::profile && !all.empty())
      plot.y = all.front().key;
  }
  ImGui::Separator();
  plot.isFilmed = before.isFilmed;
  if (plot.kind != PlotKind::histories) tick("Show it in films", plot.isFilmed);
  ImGui::EndTable();
  if (plot != before) replacePlot(space, index, plot);
}

void clearPlot(Workspace& space, std::size_t index, const PlotSettings& plot) {
  if (plot.kind == PlotKind::ranges) return space.tools.paths.forgetEarlier();
  if (plot.kind == PlotKind::table)
    return replacePlot(space, index, {.kind = plot.kind, .isFilmed = plot.isFilmed});
  space.session.series.rows.clear();
  space.recorder.forgetEarlier();
}

void drawHeader(Workspace& space, std::size_t index, const PlotSettings& plot) {
  const Series& series = space.session.series;
  const bool isCurves = plot.kind == PlotKind::curves;
  const bool hasTwoMenus = isCurves || plot.kind == PlotKind::profile;
  const bool isRoomy = widthLeft() > px(380);
  const bool canClear = isCurves || plot.kind == PlotKind::table || plot.kind == PlotKind::ranges;
  const float buttons = px(!isRoomy ? 58 : canClear ? 162 : 112);
  const float menu =
      std::min(px(170), (widthLeft() - buttons - px(hasTwoMenus ? 32 : 6)) / (hasTwoMenus ? 2 : 1));
  ImGui::SetNextItemWidth(menu);
  ImGui::SetNextWindowSizeConstraints({0, 0}, {FLT_MAX, px(460)});
  nameNextItems("Plot");
  if (beginList("##y", subjectOf(series, plot))) {
    drawSubjectMenu(space, index, plot);
    ImGui::EndCombo();
  }
  tooltip("What to show");
  if (plot.kind == PlotKind::profile) {
    ImGui::SameLine();
    ImGui::SetNextItemWidth(menu);
    drawProfileMenu(space, index, plot);
  }
  if (isCurves) {
    ImGui::SameLine();
    dim("vs");
    ImGui::SameLine();
    ImGui::SetNextItemWidth(menu);
    ImGui::SetNextWindowSizeConstraints(px(190, 0), {FLT_MAX, px(460)});
    nameNextItems("Against");
    if (beginList("##x", columnOf(series, plot.x).label)) {
      if (bool fit = plot.fit; tick("Fit a straight line", fit))
        replacePlot(space, index,
                    {.name = plot.name, .x = plot.x, .y = plot.y, .fit = fit, .isFilmed = plot.isFilmed});
      for (const Column& column : space.recorder.columns()) {
        if (entry(column.label, column.key == plot.x))
          replacePlot(space, index,
                      {.x = column.key, .y = plot.y, .fit = plot.fit, .isFilmed = plot.isFilmed});
      }
      ImGui::EndCombo();
    }
    tooltip("What to plot it against, and a line of best fit");
  }
  alignRight(buttons);
  const auto drawButtons = [&] {
    const auto press = [&](const char* name, float width, std::string_view help) {
      if (!isRoomy) return entry(help);
      const bool pressed = button(name, false, px(width));
      tooltip(help);
      gap(2);
      return pressed;
    };
    const char* clearing = isCurves                        ? "Start all curves anew"
                           : plot.kind == PlotKind::ranges ? "Forget the earlier shots"
                                                           : "Empty the table";
    if (canClear && press("Clear", 48, clearing)) clearPlot(space, index, plot);
    if (press("CSV", 42, "Export the numbers as CSV")) {
      space.defer([plot](Workspace& own) {
        const std::filesystem::path path = unusedFileName("plot", ".csv");
        writeFile(path, plotCsv(own.recorder, own.tools.paths, plot));
        own.announce(path);
      });
    }
    if (press("PNG", 42, "Export a large picture as PNG")) space.capture.plot = index;
  };
  if (isRoomy) drawButtons();
  if (!isRoomy && button(icon(0xF019, "..."), false, px(30))) ImGui::OpenPopup("more");
  if (ImGui::BeginPopup("more")) {
    ImGui::Dummy(px(190, 0));
    drawButtons();
    ImGui::EndPopup();
  }
  if (!isRoomy) gap(2);
  if (button(icon(0xF00D, "x"), false, px(24))) space.send(Remove{{{Item::Kind::plot, index}}});
  tooltip("Close");
}

void drawSplitter(Workspace& space) {
  ImGui::InvisibleButton("splitter", {-1, px(8)});
  const ImVec2 middle{(ImGui::GetItemRectMin().x + ImGui::GetItemRectMax().x) / 2,
                      ImGui::GetItemRectMin().y + px(5)};
  const bool isLit = ImGui::IsItemHovered() || ImGui::IsItemActive();
  ImGui::GetWindowDrawList()->AddRectFilled(
      middle - px(24, 1.5), middle + px(24, 1.5),
      ImGui::GetColorU32(isLit ? ImGuiCol_CheckMark : ImGuiCol_TextDisabled, isLit ? 1 : 0.6F), px(2));
  tooltip("Drag to make the plots larger");
  if (ImGui::IsItemActive() && ImGui::IsMouseDragging(ImGuiMouseButton_Left))
    space.layout.wantedDock = (screenSize().y - ImGui::GetMousePos().y) / px(1) - PanelLayout::transport + 4;
}

}  // namespace

void drawSideBySide(std::size_t plots, const std::function<void(std::size_t)>& draw) {
  const auto count = static_cast<float>(plots);
  const ImVec2 room = ImGui::GetContentRegionAvail();
  for (std::size_t index = 0; index < plots; ++index) {
    if (index > 0) gap(16);
    ImGui::BeginChild(static_cast<ImGuiID>(index + 1),
                      {(room.x - (count - 1) * px(16)) / count, room.y - px(3)}, false,
                      ImGuiWindowFlags_NoScrollbar);
    draw(index);
    ImGui::EndChild();
  }
}

void drawDock(Workspace& space) {
  drawSplitter(space);
  const std::vector<PlotSettings>& plots = space.session.scene().plots;
  drawSideBySide(plots.size(), [&](std::size_t index) {
    drawHeader(space, index, plots[index]);
    drawPlot(space, plots[index]);
  });
}

void drawPlotPicture(Workspace& space, const PlotSettings& plot) {
  const Series& series = space.session.series;
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, px(36, 26));
  beginPanel("picture", {0, 0}, screenSize());
  ImGui::PopStyleVar();
  const std::string against =
      plot.kind == PlotKind::curves ? " against " + columnOf(series, plot.x).label : "";
  heading(plot.name.empty() ? subjectOf(series, plot) + against : plot.name, Font::figure);
  remark(documentName(space.session));
  ImGui::Dummy(px(0, 10));
  ImGui::PushFont(fontOf(Font::heading));
  drawPlot(space, plot);
  ImGui::PopFont();
  ImGui::End();
}

}  // namespace balls
