#include "app/gui/widgets.hpp"

#include <fmt/format.h>
#include <imgui_internal.h>
#include <imgui_stdlib.h>

#include <map>

#include "app/gui/gui.hpp"
#include "core/embedded.hpp"
#include "core/quantity_text.hpp"

namespace balls {
namespace {

bool isEscapePressed() {
#if IMGUI_VERSION_NUM < 18900
  return ImGui::IsKeyPressed(ImGui::GetKeyIndex(ImGuiKey_Escape));
#else
  return ImGui::IsKeyPressed(ImGuiKey_Escape);
#endif
}

// In pixels, as it was added.
float sizeOf(const ImFont& font) {
#if IMGUI_VERSION_NUM < 19200
  return font.FontSize;
#else
  return font.LegacySize;
#endif
}

constexpr float valueColumn = 135;
// Around a box's text and its unit.
constexpr float boxMargins = 13;

// At the right end of the last box, whose text is so wide. It gets smaller for a long text, and at last
// covers its end.
void writeUnit(const std::string& unit, float taken) {
  if (unit.empty()) return;
  const ImVec2 low = ImGui::GetItemRectMin(), high = ImGui::GetItemRectMax();
  const float room = high.x - low.x - taken - px(boxMargins);
  ImGui::PushFont(fontOf(textWidth(unit) < room ? Font::text : Font::caption));
  const ImVec2 corner{high.x - textWidth(unit) - px(4),
                      std::round((low.y + high.y - ImGui::GetFontSize()) / 2)};
  if (textWidth(unit) > room)
    ImGui::GetWindowDrawList()->AddRectFilled({corner.x - px(2), low.y}, high,
                                              ImGui::GetColorU32(ImGuiCol_FrameBg),
                                              ImGui::GetStyle().FrameRounding, ImDrawFlags_RoundCornersRight);
  writeAt(corner, unit, ImGuiCol_TextDisabled);
  ImGui::PopFont();
}

}  // namespace

ImFont* fontOf(Font font) {
  return ImGui::GetIO().Fonts->Fonts[static_cast<int>(font)];
}

float px(float nominal) {
  return nominal * sizeOf(*fontOf(Font::heading)) * ImGui::GetIO().FontGlobalScale / fontSizes[1];
}

ImVec2 px(float x, float y) {
  return {px(x), px(y)};
}

ImU32 opaque(std::uint32_t hex) {
  return IM_COL32(hex >> 16 & 255, hex >> 8 & 255, hex & 255, 255);
}

ImU32 errorColour() {
  return ImGui::GetColorU32(ImGuiCol_PlotLinesHovered);
}

std::string icon(char32_t glyph, std::string_view otherwise) {
  static const bool hasIcons = !embeddedFile("icons").empty();
  std::array<char, 5> bytes{};
  ImTextCharToUtf8(bytes.data(), glyph);
  return std::string(hasIcons ? bytes.data() : otherwise);
}

std::string inWords(std::string_view key) {
  std::string words(key);
  std::ranges::replace(words, '-', ' ');
  if (words.size() > 2) words[0] = static_cast<char>(std::toupper(words[0]));
  return words;
}

void beginPanel(const char* name, ImVec2 low, ImVec2 high) {
  ImGui::SetNextWindowPos(low);
  ImGui::SetNextWindowSize(high - low);
  ImGui::Begin(
      name, nullptr,
      ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoMove |
          ImGuiWindowFlags_NoNav | ImGuiWindowFlags_NoBackground | ImGuiWindowFlags_NoBringToFrontOnFocus |
          ImGuiWindowFlags_NoFocusOnAppearing |
          (high.y - low.y < px(60) ? ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse : 0));
  Gui::fillWindow();
  ImGui::GetBackgroundDrawList()->AddRect({low.x - 1, low.y - 1}, high,
                                          ImGui::GetColorU32(ImGuiCol_Separator));
}

void beginCard(const char* name, ImVec2 place, ImGuiWindowFlags flags) {
  const ImVec2 size = screenSize();
  const float margin = px(14);
  ImGui::SetNextWindowPos(
      {margin + place.x * (size.x - 2 * margin), margin + place.y * (size.y - 2 * margin)}, ImGuiCond_Always,
      place);
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, px(16, 12));
  ImGui::PushStyleVar(ImGuiStyleVar_WindowBorderSize, 1);
  ImGui::Begin(name, nullptr,
               ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_AlwaysAutoResize | ImGuiWindowFlags_NoMove |
                   ImGuiWindowFlags_NoNav | flags |
                   ((flags & ImGuiWindowFlags_NoMouseInputs) != 0 ? ImGuiWindowFlags_NoFocusOnAppearing : 0));
  ImGui::PopStyleVar(2);
}

void plain(std::string_view text) {
  ImGui::TextUnformatted(std::string(text).c_str());
}

void dim(std::string_view text) {
  ImGui::TextDisabled("%s", std::string(text).c_str());
}

void heading(std::string_view text, Font font) {
  ImGui::PushFont(fontOf(font));
  plain(text);
  ImGui::PopFont();
}

void remark(std::string_view text, std::optional<ImU32> colour) {
  ImGui::PushTextWrapPos(0);
  ImGui::PushStyleColor(ImGuiCol_Text, colour.value_or(ImGui::GetColorU32(ImGuiCol_TextDisabled)));
  plain(text);
  enrol("text", text);
  ImGui::PopStyleColor();
  ImGui::PopTextWrapPos();
}

void label(std::string_view text) {
  ImGui::AlignTextToFramePadding();
  dim(text);
  nameNextItems(text);
  ImGui::SameLine(std::max(px(valueColumn), ImGui::GetItemRectMax().x - ImGui::GetWindowPos().x + px(6)));
}

void row(std::string_view name, std::string_view value) {
  dim(name);
  ImGui::SameLine(px(valueColumn));
  plain(value);
  enrol("text", name, value);
}

void tooltip(std::string_view title, std::string_view text) {
  if (!ImGui::IsItemHovered(ImGuiHoveredFlags_AllowWhenDisabled) || ImGui::IsAnyItemActive()) return;
  ImGui::PushStyleVar(ImGuiStyleVar_Alpha, 1);
  ImGui::PushStyleVar(ImGuiStyleVar_WindowBorderSize, 1);
  // At the foot of the window it would cover the clock.
  if (const float top = ImGui::GetItemRectMin().y; top > screenSize().y - px(40)) {
    const float share = ImGui::GetMousePos().x / screenSize().x;
    ImGui::SetNextWindowPos({ImGui::GetMousePos().x, top - px(12)}, ImGuiCond_Always, {share, 1});
  }
  ImGui::BeginTooltip();
  ImGui::PushTextWrapPos(px(330));
  plain(title);
  if (!text.empty()) dim(text);
  ImGui::PopTextWrapPos();
  ImGui::EndTooltip();
  ImGui::PopStyleVar(2);
}

void writeAt(ImVec2 corner, const std::string& text, ImGuiCol colour) {
  ImGui::GetWindowDrawList()->AddText(corner, ImGui::GetColorU32(colour), text.c_str());
}

ImVec2 screenSize() {
  return ImGui::GetIO().DisplaySize;
}

float textWidth(const std::string& text) {
  return ImGui::CalcTextSize(text.c_str()).x;
}

std::string shortened(std::string text, float width) {
  if (textWidth(text) <= width) return text;
  const char* end = nullptr;
  ImGui::GetFont()->CalcTextSizeA(ImGui::GetFontSize(), std::max(0.0F, width - textWidth("…")), 0,
                                  text.c_str(), nullptr, &end);
  text.resize(static_cast<std::size_t>(end - text.c_str()));
  return text + "…";
}

float widthLeft() {
  return ImGui::GetContentRegionAvail().x;
}

void gap(float nominal) {
  ImGui::SameLine(0, px(nominal));
}

void alignRight(float width) {
  ImGui::SameLine();
  ImGui::SetCursorPosX(ImGui::GetCursorPosX() + widthLeft() - width);
}

bool button(const std::string& text, bool isLit, float width) {
  const ImVec4 lit = ImGui::GetStyleColorVec4(ImGuiCol_ButtonActive);
  if (isLit) ImGui::PushStyleColor(ImGuiCol_Button, lit);
  if (isLit) ImGui::PushStyleColor(ImGuiCol_ButtonHovered, lit);
  const bool pressed = ImGui::Button(text.c_str(), {width, 0});
  if (isLit) ImGui::PopStyleColor(2);
  const std::size_t key = text.find("###");
  enrol("button", text, key == std::string::npos ? "" : text.substr(key + 3));
  return pressed;
}

bool tick(const std::string& text, bool& value) {
  const bool isChanged = ImGui::Checkbox(text.c_str(), &value);
  enrol("tick", text, value ? "on" : "off");
  return isChanged;
}

bool fold(const std::string& text) {
  const bool isOpen = ImGui::CollapsingHeader(text.c_str());
  enrol("button", text);
  return isOpen;
}

bool beginList(const std::string& id, const std::string& chosen, ImGuiComboFlags flags) {
  const bool isOpen = ImGui::BeginCombo(id.c_str(), chosen.c_str(), flags);
  if (!isOpen) enrol("list", id, chosen);
  return isOpen;
}

std::optional<std::size_t> segments(std::span<const std::string_view> names, std::size_t lit) {
  // Each has its text's width, and an equal share of what is over.
  float spare = widthLeft() + px(2);
  for (const std::string_view name : names) spare -= textWidth(std::string(name)) + px(2);
  spare /= static_cast<float>(names.size());
  std::optional<std::size_t> pressed;
  ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {0, ImGui::GetStyle().FramePadding.y});
  for (std::size_t k = 0; k < names.size(); ++k) {
    if (k > 0) gap(2);
    if (const std::string name(names[k]); button(name, k == lit, textWidth(name) + spare)) pressed = k;
  }
  ImGui::PopStyleVar();
  return pressed;
}

bool entry(std::string_view text, bool isSelected, ImGuiSelectableFlags flags) {
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  ImGui::PushID(static_cast<int>(ImGui::GetCursorPosY() + 4096 * ImGui::GetCursorPosX()));
  ImGui::PushStyleColor(ImGuiCol_Header, ImGui::GetStyleColorVec4(ImGuiCol_ButtonActive));
  const bool pressed = ImGui::Selectable("##entry", isSelected, flags);
  ImGui::PopStyleColor();
  ImGui::PopID();
  writeAt(corner, std::string(text));
  enrol("entry", text);
  return pressed;
}

std::optional<std::string> textBox(const char* id, const std::string& text, float width,
                                   std::string_view unit, std::string_view hint) {
  // What is being typed must outlast a value that changes meanwhile, and the frame in which another box takes
  // over.
  struct Typing {
    std::string first, now;
  };
  static std::map<ImGuiID, Typing> typing;
  const ImGuiID own = ImGui::GetID(id);
  const auto begun = typing.find(own);
  std::string shown = begun != typing.end() ? begun->second.now : text;
  ImGui::SetNextItemWidth(width);
  const bool isEntered =
      ImGui::InputTextWithHint(id, std::string(hint).c_str(), &shown,
                               ImGuiInputTextFlags_AutoSelectAll | ImGuiInputTextFlags_EnterReturnsTrue);
  enrol("box", id, shown);
  const ImGuiInputTextState* state = ImGui::GetInputTextState(own);
  if (ImGui::IsItemActive() && state != nullptr) {
    typing.try_emplace(own, Typing{text}).first->second.now = state->TextA.Data;
    return {};
  }
  writeUnit(std::string(unit), textWidth(shown.empty() ? std::string(hint) : shown));
  if (begun == typing.end()) return {};
  const bool hasChanged = shown != begun->second.first && ImGui::IsItemDeactivated() && !isEscapePressed();
  const bool isSame = shown == text;
  typing.erase(begun);
  return (isEntered && !isSame) || hasChanged ? std::optional(shown) : std::nullopt;
}

std::optional<std::string> numberBox(const char* id, double value, float width, std::string_view unit) {
  // Digits give way to the unit.
  ImGui::PushFont(fontOf(Font::caption));
  const float room = width - textWidth(std::string(unit)) - px(boxMargins);
  ImGui::PopFont();
  std::string text = fmt::format("{:.6g}", value + 0.0);
  for (int digits = 5; digits > 1 && textWidth(text) > room; --digits) {
    if (std::string fewer = fmt::format("{:.{}g}", value + 0.0, digits); fewer.size() < text.size())
      text = std::move(fewer);
  }
  std::optional<std::string> typed = textBox(id, text, width, unit);
  if (typed) std::ranges::replace(*typed, ',', '.');
  return typed;
}

bool slider(const char* id, double& value, Range range, float width, bool isLogarithmic) {
  const auto scaled = [&](double own) { return isLogarithmic ? std::log(std::max(own, range.low)) : own; };
  const double low = scaled(range.low), high = scaled(range.high);
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  const float height = ImGui::GetFrameHeight(), knob = px(6), length = width - 2 * knob;
  ImGui::InvisibleButton(id, {width, height});
  enrol("slider", id, fmt::format("{}", value));
  double share = high != low ? std::clamp((scaled(value) - low) / (high - low), 0.0, 1.0) : 1;
  const bool isMoved =
      ImGui::IsItemActivated() || (ImGui::IsItemActive() && ImGui::GetIO().MouseDelta.x != 0);
  if (isMoved) {
    share = std::clamp((ImGui::GetMousePos().x - corner.x - knob) / length, 0.0F, 1.0F);
    value = isLogarithmic ? std::exp(std::lerp(low, high, share)) : std::lerp(low, high, share);
  }
  ImDrawList& canvas = *ImGui::GetWindowDrawList();
  const ImVec2 at{corner.x + knob + static_cast<float>(share) * length, corner.y + height / 2};
  const ImVec2 start{corner.x + knob, at.y - px(2)};
  canvas.AddRectFilled(start, {corner.x + width - knob, at.y + px(2)},
                       ImGui::GetColorU32(ImGuiCol_FrameBgHovered), px(2));
  canvas.AddRectFilled(start, at + px(0, 2), ImGui::GetColorU32(ImGuiCol_SliderGrab), px(2));
  canvas.AddCircleFilled(at, knob + (ImGui::IsItemHovered() || ImGui::IsItemActive() ? px(1) : 0),
                         ImGui::GetColorU32(ImGuiCol_CheckMark));
  return isMoved;
}

void colourBar(std::span<const std::uint32_t> stops, Range range, std::string_view unit) {
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  const ImVec2 size{widthLeft(), 0.5F * ImGui::GetFontSize()};
  const float part = size.x / static_cast<float>(stops.size() - 1);
  for (std::size_t k = 0; k + 1 < stops.size(); ++k) {
    const float x = corner.x + part * static_cast<float>(k);
    ImGui::GetWindowDrawList()->AddRectFilledMultiColor({x, corner.y}, {x + part, corner.y + size.y},
                                                        opaque(stops[k]), opaque(stops[k + 1]),
                                                        opaque(stops[k + 1]), opaque(stops[k]));
  }
  ImGui::Dummy(size);
  const std::string high = quantityText(range.high, unit);
  const float right = ImGui::GetCursorPosX() + size.x - textWidth(high);
  dim(quantityText(range.low, unit));
  ImGui::SameLine(right);
  dim(high);
}

void swatch(std::uint32_t colour, std::string_view text) {
  const float size = ImGui::GetFontSize();
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  ImGui::GetWindowDrawList()->AddCircleFilled({corner.x + 0.3F * size, corner.y + 0.55F * size}, 0.28F * size,
                                              opaque(colour));
  ImGui::Dummy({0.45F * size, size});
  ImGui::SameLine();
  dim(text);
}

}  // namespace balls
