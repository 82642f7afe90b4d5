#pragma once

#include "app/gui/widgets.hpp"
#include "model/shapes.hpp"
#include "render/camera.hpp"

namespace balls {

/// Draws over the world, in metres, and within the stage for as long as it lives. Widths are in nominal
/// pixels.
class Canvas {
 public:
  explicit Canvas(const Camera& camera);
  Canvas(const Canvas&) = delete;
  ~Canvas() { list.PopClipRect(); }

  [[nodiscard]] ImVec2 at(glm::dvec2 point) const { return atPixel(camera_->toPixels(point)); }
  /// In m: a nominal pixel.
  [[nodiscard]] double pixel() const { return px(1) / (unit_ * camera_->pixelsPerMetre()); }
  /// The part of the plane that shows.
  [[nodiscard]] Region view() const { return camera_->seen(); }

  void line(glm::dvec2 from, glm::dvec2 to, ImU32 colour, float width = 1.5F) const;
  void dashes(const Points& corners, ImU32 colour) const;
  void circle(glm::dvec2 centre, double radius, ImU32 colour, float width = 1.5F) const;
  void arrow(glm::dvec2 from, glm::dvec2 way, ImU32 colour, float width = 2) const;
  /// Text on a plate. `pivot` is the point of it that lies at `place`, from (0, 0) at its top left to (1, 1).
  void tag(const std::string& text, glm::dvec2 place, ImVec2 pivot, ImU32 colour,
           Font font = Font::text) const;
  /// A small tag, which moves up or down until it is clear of the others of its kind.
  void note(const std::string& text, glm::dvec2 place, ImVec2 pivot, ImU32 colour) const;
  /// Bare text, in ImGui's units.
  [[nodiscard]] static ImVec2 sizeOf(const std::string& text, Font font);
  void write(const std::string& text, ImVec2 corner, ImU32 colour, Font font) const;

  ImDrawList& list = *ImGui::GetBackgroundDrawList();
  const ImU32 ink = ImGui::GetColorU32(ImGuiCol_Text, 0.9F);
  const ImU32 faint = ImGui::GetColorU32(ImGuiCol_TextDisabled, 0.8F);
  const ImU32 accent = ImGui::GetColorU32(ImGuiCol_CheckMark);
  const ImU32 plate = ImGui::GetColorU32(ImGuiCol_WindowBg, 0.88F);

 private:
  [[nodiscard]] ImVec2 atPixel(glm::dvec2 pixel) const;
  /// The top left of a plate of this size, within the stage.
  [[nodiscard]] ImVec2 cornerOf(ImVec2 size, ImVec2 place, ImVec2 pivot) const;
  void drawTag(const std::string& text, ImVec2 corner, ImVec2 place, ImU32 colour, Font font) const;

  const Camera* camera_;
  mutable std::vector<std::pair<ImVec2, ImVec2>> notes_;  // their corners
  double unit_;                                           // ImGui's for each pixel
};

}  // namespace balls
