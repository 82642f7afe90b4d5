// Small pieces of interface that Dear ImGui lacks. Users' text is never a label or a format there.
#pragma once

#include <imgui.h>

#include <array>
#include <optional>
#include <span>
#include <string>

#include "app/gui/roster.hpp"
#include "model/plane.hpp"

namespace balls {

inline ImVec2 operator+(ImVec2 a, ImVec2 b) {
  return {a.x + b.x, a.y + b.y};
}
inline ImVec2 operator-(ImVec2 a, ImVec2 b) {
  return {a.x - b.x, a.y - b.y};
}

enum class Font { text, heading, caption, figure };
inline constexpr std::array fontSizes{15.0F, 20.0F, 12.0F, 28.0F};
ImFont* fontOf(Font font);

/// Nominal pixels in ImGui's units.
float px(float nominal);
ImVec2 px(float x, float y);
ImU32 opaque(std::uint32_t hex);
ImU32 errorColour();

/// A glyph of Font Awesome, or `otherwise` in a build without it.
std::string icon(char32_t glyph, std::string_view otherwise = "");
/// As "Rolling resistance" for "rolling-resistance".
std::string inWords(std::string_view key);

/// A fixed, opaque part of the window, from its left and top to its right and bottom. ImGui::End() ends it.
void beginPanel(const char* name, ImVec2 low, ImVec2 high);
/// A floating one that fits its contents. `place` runs from (0, 0) at the top left to (1, 1).
void beginCard(const char* name, ImVec2 place, ImGuiWindowFlags flags = ImGuiWindowFlags_NoInputs);

void plain(std::string_view text);
void dim(std::string_view text);
void heading(std::string_view text, Font font = Font::heading);
/// Dim, and wrapped.
void remark(std::string_view text, std::optional<ImU32> colour = {});
/// A dim label, after which the line goes on at the column of values.
void label(std::string_view text);
void row(std::string_view name, std::string_view value);
/// For the last item.
void tooltip(std::string_view title, std::string_view text = "");
/// Text that takes no room in the layout.
void writeAt(ImVec2 corner, const std::string& text, ImGuiCol colour = ImGuiCol_Text);

/// Of the whole window, or of the picture that is being drawn.
ImVec2 screenSize();
float textWidth(const std::string& text);
/// With an ellipsis for what does not fit.
std::string shortened(std::string text, float width);
/// From the cursor to the end of the line.
float widthLeft();
/// The line goes on after so many nominal pixels.
void gap(float nominal);
/// Moves to where something this wide ends at the right of the line.
void alignRight(float width);

bool button(const std::string& text, bool isLit = false, float width = 0);
/// Returns whether it was changed.
bool tick(const std::string& text, bool& value);
/// A heading that folds. Returns whether what it heads is shown.
bool fold(const std::string& text);
/// A list that drops down. If that is open, ImGui::EndCombo() ends it.
bool beginList(const std::string& id, const std::string& chosen, ImGuiComboFlags flags = 0);
/// Buttons that share a line, with one lit. Returns the one that is pressed.
std::optional<std::size_t> segments(std::span<const std::string_view> names, std::size_t lit);
/// A row of a list.
bool entry(std::string_view text, bool isSelected = false, ImGuiSelectableFlags flags = 0);

/// Returns what has been typed, when Enter is pressed or the box is left. The unit stands at its right end.
std::optional<std::string> textBox(const char* id, const std::string& text, float width,
                                   std::string_view unit = "", std::string_view hint = "");
/// Likewise, and a comma is a decimal mark.
std::optional<std::string> numberBox(const char* id, double value, float width, std::string_view unit = "");
/// It has no number for its handle to hide. One stands in a box beside it.
bool slider(const char* id, double& value, Range range, float width, bool isLogarithmic = false);

/// Colours are 0xRRGGBB.
void colourBar(std::span<const std::uint32_t> stops, Range range, std::string_view unit);
void swatch(std::uint32_t colour, std::string_view text);

}  // namespace balls
