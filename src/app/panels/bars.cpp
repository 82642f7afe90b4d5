#include "app/panels/bars.hpp"

#include "app/documents.hpp"
#include "core/sums.hpp"
#include "editor/presets.hpp"
#include "engine/stepping/step_limit.hpp"

namespace balls {
namespace {

void snapButton(const std::string& text, bool& value, std::string_view title) {
  value ^= button(text, value);
  tooltip(title, "Hold Ctrl to draw freely.");
}

template <typename Kind>
void drawKinds(Kind& kind, const Names& names, float width = -1) {
  const auto now = static_cast<std::size_t>(kind);
  ImGui::SetNextItemWidth(width);
  if (!beginList("##kind", inWords(names[now]))) return;
  for (std::size_t other = 0; other < names.size(); ++other) {
    if (entry(inWords(names[other]), other == now)) kind = static_cast<Kind>(other);
  }
  ImGui::EndCombo();
}

void drawPoured(std::optional<LiquidKind>& liquid) {
  Names names = liquidKindNames;
  names.insert(names.begin(), "balls");
  std::size_t chosen = liquid ? static_cast<std::size_t>(*liquid) + 1 : 0;
  drawKinds(chosen, names, px(84));
  liquid = chosen > 0 ? std::optional(static_cast<LiquidKind>(chosen - 1)) : std::nullopt;
}

// Returns where they begin.
float drawToolDials(Workspace& space) {
  ToolSettings& settings = space.tools.settings;
  const Tool& tool = space.tools.tool();
  const std::string_view name = tool.name;
  double* target = name == "Heat" ? &settings.hot : name == "Cool" ? &settings.cold : nullptr;
  const bool hasList = tool.use == Tool::Use::draws || tool.use == Tool::Use::links ||
                       tool.use == Tool::Use::fields || tool.use == Tool::Use::wets;
  const float width = px(hasList                        ? 160
                         : tool.use != Tool::Use::brush ? 0
                         : target != nullptr            ? 300
                         : name == "Pour"               ? 236
                                                        : 140);
  const float start = ImGui::GetWindowWidth() - px(10) - width;
  if (width == 0) return start;  // ImGui 1.92 aborts if the cursor is moved for nothing
  ImGui::SetCursorPosX(start);
  const auto caption = [](const char* text) {
    ImGui::AlignTextToFramePadding();
    dim(text);
    nameNextItems(text);
    ImGui::SameLine();
  };
  if (target != nullptr) {
    caption("Target kT");
    if (const auto typed = numberBox("##target", *target, px(84), "J"))
      space.attempt([&] { *target = inContext("Target kT", [&] { return parseSum(*typed, 0, 1e15); }); });
    gap(12);
  }
  if (name == "Pour") {
    nameNextItems("Liquid");
    drawPoured(settings.poured);
    tooltip("What is poured");
    gap(12);
  }
  if (tool.use == Tool::Use::brush) {
    caption("Size");
    float& pixels = settings.brushPixels.at(tool.name);
    if (double size = pixels; slider("##size", size, {5, 300}, widthLeft(), true))
      pixels = static_cast<float>(size);
  } else if (tool.use == Tool::Use::draws) {
    caption("Surface");
    ImGui::SetNextItemWidth(-1);
    if (beginList("##finish", settings.finish)) {
      for (const std::string_view finish : finishNames) {
        if (entry(finish, finish == settings.finish)) settings.finish = finish;
      }
      ImGui::EndCombo();
    }
    tooltip("Of the shapes that you draw next");
  } else if (tool.use == Tool::Use::links) {
    caption("Kind");
    drawKinds(settings.link, Link::kindNames);
    tooltip("Of the links that you make next");
  } else if (tool.use == Tool::Use::fields) {
    caption("Kind");
    drawKinds(settings.field, fieldKindNames);
    tooltip("Of the fields that you make next");
  } else if (tool.use == Tool::Use::wets) {
    caption("Liquid");
    drawKinds(settings.liquid, liquidKindNames);
    tooltip("Oil floats on water. Honey is thick, and sinks");
  }
  return start;
}

void drawOffer(Workspace& space) {
  ImGui::AlignTextToFramePadding();
  plain("Balls ended last time with work that was not saved.");
  ImGui::SameLine();
  if (button("Restore it", true)) space.defer(restoreAutosave);
  ImGui::SameLine();
  if (button("Discard it")) space.files.autosave.dropOrphan();
  ImGui::SameLine();
  if (button("Not now")) space.files.autosave.orphan.clear();
}

void drawInvitation() {
  const std::string text = icon(0xF256) + "  Grab a ball, and throw it";
  ImGui::PushFont(fontOf(Font::heading));
  const ImVec2 corner =
      ImGui::GetWindowPos() + ImVec2(std::round((ImGui::GetWindowWidth() - textWidth(text)) / 2), px(4));
  writeAt(corner, text, ImGuiCol_CheckMark);
  enrolAt("text", text, "", corner);
  ImGui::PopFont();
}

// Marks the entries above the scrubber. Returns a line about the one under the pointer, if there is one.
std::string drawEntries(const std::vector<Cue>& cues, Range times, double now) {
  const ImVec2 low = ImGui::GetItemRectMin(), high = ImGui::GetItemRectMax();
  const auto across = [&](double time) {
    return std::lerp(low.x + px(6), high.x - px(6),
                     static_cast<float>(std::clamp((time - times.low) / (times.high - times.low), 0.0, 1.0)));
  };
  ImDrawList& canvas = *ImGui::GetWindowDrawList();
  std::string pointedAt;
  float last = -1;
  for (const Cue& cue : cues) {
    const float x = std::round(across(cue.at));
    if (cue.at + cue.over < times.low || std::exchange(last, x) == x) continue;
    const ImU32 colour = opaque(cue.at <= now ? 0xFFB53D : 0xB9873A);
    canvas.AddTriangleFilled({x - px(4), low.y}, {x + px(4), low.y}, {x, low.y + px(7)}, colour);
    canvas.AddRectFilled({x, low.y}, {across(cue.at + cue.over), low.y + px(2)}, colour);
    if (std::abs(ImGui::GetMousePos().x - x) > px(5)) continue;
    pointedAt += fmt::format("{}At {}: {}", pointedAt.empty() ? "" : "\n", quantityText(cue.at, "s", 4),
                             cue.summary());
  }
  return pointedAt;
}

// With a timeline it reaches to the last entry, and a drag beyond what has been played simulates on.
void drawScrubber(Workspace& space, float width) {
  const History& past = space.session.runner.history();
  const std::vector<Cue>& cues = space.session.scene().timeline.cues();
  Range times{past.first().time, past.last().time};
  for (const Cue& cue : cues) times.high = std::max(times.high, 1.05 * (cue.at + cue.over));
  double time = space.playback.cursor();
  nameNextItems("Time");
  if (slider("##past", time, times, width) && (!past.empty() || !cues.empty())) {
    const double near = px(4) / width * (times.high - times.low);
    const auto entry =
        std::ranges::find_if(cues, [&](const Cue& cue) { return std::abs(cue.at - time) < near; });
    if (entry != cues.end() && ImGui::IsItemActivated()) time = entry->at;
    space.defer([time](Workspace& own) {
      own.tools.cancel();
      own.playback.scrubTo(time);
    });
  }
  if (const std::string entry = times.high > times.low ? drawEntries(cues, times, time) : ""; !entry.empty())
    return tooltip(entry.substr(0, 600));
  tooltip(fmt::format("Drag to go back, as far as {}", quantityText(past.first().time, "s", 4)),
          "Playing on repeats what happened. An edit replaces what came after it.");
}

void addPlot(Workspace& space) {
  const std::vector<PlotSettings>& plots = space.session.scene().plots;
  space.edit(Set(fmt::format("plots.{}.y", plots.size()),
                 plots.empty() ? "energy, kinetic-energy, potential-energy" : "temperature"));
}

}  // namespace

void drawTopBar(Workspace& space) {
  const Session& session = space.session;
  ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, px(8, 5));
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, px(4, 0));
  const auto add = [&](char32_t glyph, std::string_view name, std::string_view key, bool isEnabled = true) {
    actionButton(space,
                 screenSize().x < px(1180) ? std::string(name) : fmt::format("{}  {}", icon(glyph), name),
                 key, 0, false, isEnabled);
    ImGui::SameLine();
  };
  add(0xF009, "Scenes", "Ctrl+G");
  add(0xF016, "New", "Ctrl+N");
  add(0xF07C, "Open", "Ctrl+O");
  add(0xF0C7, "Save", "Ctrl+S");
  actionButton(space, "Save as", "Ctrl+Shift+S");
  gap(18);
  add(0xF0E2, "Undo", "Ctrl+Z", !session.undoStack().done.empty());
  add(0xF01E, "Redo", "Ctrl+Y", !session.undoStack().undone.empty());
  gap(18);
  if (!space.layout.isWelcoming) {
    dim("Snap");
    ImGui::SameLine();
    snapButton("Grid", space.tools.settings.snapsToGrid, "Snap to the grid, and to corners");
    ImGui::SameLine();
    snapButton("Angles", space.tools.settings.snapsToAngles, "Snap to every 15°");
    gap(18);
  }
  const bool isTitled = session.document.source->file.empty() && !session.scene().title.empty();
  plain(shortened(isTitled ? session.scene().title : documentName(session), widthLeft() - px(220)) +
        (session.document.hasUnsavedWork() ? "  •" : ""));
  if (session.document.hasUnsavedWork()) tooltip("There is work that is not saved");
  alignRight(px(4 * 34 + 60));
  actionButton(space, icon(0xF065, "Fit"), "F", 30);
  ImGui::SameLine();
  actionButton(space, icon(0xF030, "P"), "P", 30);
  ImGui::SameLine();
  actionButton(space, icon(0xF03D, "V"), "V", 30, space.capture.film != nullptr);
  ImGui::SameLine();
  actionButton(space, icon(0xF042, "L"), "L", 30);
  ImGui::SameLine();
  actionButton(space, "Help", "H", 60, space.showsHelp);
  ImGui::PopStyleVar(2);
}

void drawStatusLine(Workspace& space) {
  const Note& note = space.status;
  if (!space.files.autosave.orphan.empty() && !note.isShown()) return drawOffer(space);
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  float room = drawToolDials(space) - px(20);
  // The answer to "why is it slow?".
  const bool showsLimit = !note.isShown() && space.playback.lags();
  if (showsLimit) {
    const std::string limit =
        fmt::format("Step limited by {}", space.session.simulation().stepLimit().reason);
    room -= textWidth(limit);
    writeAt(corner + ImVec2(room, px(3)), limit);
    room -= px(16);
  }
  if (space.layout.isWelcoming && !note.isShown() && !showsLimit &&
      space.tools.tool().use == Tool::Use::selects)
    return drawInvitation();
  const std::string text = note.isShown() ? note.text : space.tools.tool().hint;
  const ImU32 colour = !note.isShown() ? ImGui::GetColorU32(ImGuiCol_TextDisabled)
                       : note.isError  ? errorColour()
                                       : ImGui::GetColorU32(ImGuiCol_Text);
  const ImVec2 size = ImGui::CalcTextSize(text.c_str(), nullptr, false, room);
  const ImVec4 line{corner.x, corner.y, corner.x + room, corner.y + px(PanelLayout::status)};
  if (size.y < 2 * ImGui::GetFontSize() || showsLimit)
    return ImGui::GetWindowDrawList()->AddText(nullptr, 0, corner + px(0, 3), colour, text.c_str(), nullptr,
                                               0, &line);
  // Only a long error reaches down over the stage.
  ImDrawList& canvas = *ImGui::GetForegroundDrawList();
  canvas.AddRectFilled(corner - px(10, 0), {corner.x + room + px(6), corner.y + size.y + px(9)},
                       ImGui::GetColorU32(ImGuiCol_WindowBg), px(6), ImDrawFlags_RoundCornersBottomRight);
  canvas.AddText(nullptr, 0, corner + px(0, 3), colour, text.c_str(), nullptr, room);
}

void drawTransport(const PanelContext& context) {
  Workspace& space = context.space;
  const Playback& playback = space.playback;
  const Session& session = space.session;
  ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, px(7, 5));
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, px(4, 0));
  actionButton(space, icon(0xF049, "|<"), "Home", 34);
  ImGui::SameLine();
  actionButton(space, icon(0xF048, "<"), ",", 34, false,
               session.simulation().steps() > session.runner.history().first().step);
  ImGui::SameLine();
  actionButton(space, playback.paused ? icon(0xF04B) + "  Play" : icon(0xF04C) + "  Pause", "Space", 80,
               playback.paused);
  ImGui::SameLine();
  actionButton(space, icon(0xF051, ">"), ".", 34);
  gap(18);
  const bool isWide = ImGui::GetWindowWidth() > px(1180);
  drawScrubber(space, widthLeft() - px(isWide ? 700 : 520));
  gap(10);
  const float clock = ImGui::GetCursorPosX();
  const double time = session.simulation().time() - playback.lag();
  plain(time == 0 || time > 1e-3 ? fmt::format("{:.{}f} s", time, time < 1000 ? 3 : 1)
                                 : quantityText(time, "s"));

  ImGui::SameLine(clock + px(84));
  dim("Speed");
  nameNextItems("Playing speed");
  ImGui::SameLine();
  const double usual = session.opened().view.timeRate;
  if (double rate = playback.timeRate(); slider("##rate", rate, {usual / 30, usual * 10}, px(100), true))
    space.defer([rate](Workspace& own) {
      own.session.apply(Set("view.time-rate", std::clamp(rounded(rate, 2), 1e-9, 1e9)));
    });
  tooltip("Simulated seconds for each real one", "[ and ] halve and double it.");
  ImGui::SameLine();
  if (const auto typed = numberBox("##typed rate", rounded(playback.timeRate(), 3), px(66), "×"))
    space.send(Set("view.time-rate", *typed));
  gap(18);
  if (bool pauses = session.scene().view.pauseAtCollisions; tick("Stop at a touch", pauses))
    space.send(Set("view.pause-at-collisions", pauses));
  tooltip("Pause at each collision, at the moment of touch");
  gap(18);
  if (button(icon(0xF201) + "  Plot")) space.defer(addPlot);
  tooltip("Add a plot or a table");
  if (isWide) {
    const bool lags = playback.lags() && space.dialog == Dialog::none;
    const std::string pace = playback.paused ? "paused"
                             : lags ? fmt::format("at {}", quantityText(playback.achievedRate(), "×", 2))
                                    : fmt::format("{:.0f} fps", context.framesPerSecond);
    const std::string text = fmt::format("{}, {}", ballsText(playback.measurements().balls), pace);
    alignRight(textWidth(text));
    dim(text);
    if (lags)
      tooltip("The device cannot keep up, so time runs slower than asked",
              fmt::format("{:.0f} frames a second", context.framesPerSecond));
  }
  ImGui::PopStyleVar(2);
}

}  // namespace balls
