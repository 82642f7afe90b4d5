#include "app/stage/canvas.hpp"

namespace balls {

Canvas::Canvas(const Camera& camera)
    : camera_(&camera),

      unit_(std::max(screenSize().y, 1.0F) / static_cast<double>(camera.pixels().y)) {
  const Region stage = camera.stage();
  list.PushClipRect(atPixel({stage.low.x, stage.high.y}), atPixel({stage.high.x, stage.low.y}));
}

ImVec2 Canvas::atPixel(glm::dvec2 pixel) const {
  return {static_cast<float>(pixel.x * unit_), static_cast<float>((camera_->pixels().y - pixel.y) * unit_)};
}

void Canvas::line(glm::dvec2 from, glm::dvec2 to, ImU32 colour, float width) const {
  list.AddLine(at(from), at(to), colour, px(width));
}

void Canvas::dashes(const Points& corners, ImU32 colour) const {
  for (std::size_t k = 0; k < corners.size(); ++k) {
    const glm::dvec2 from = corners[k], to = corners[(k + 1) % corners.size()];
    const int count = static_cast<int>(std::clamp(glm::distance(from, to) / (10 * pixel()), 1.0, 200.0));
    for (int dash = 0; dash < count; ++dash)
      line(glm::mix(from, to, (dash + 0.2) / count), glm::mix(from, to, (dash + 0.8) / count), colour, 1);
  }
}

void Canvas::circle(glm::dvec2 centre, double radius, ImU32 colour, float width) const {
  list.AddCircle(at(centre), px(static_cast<float>(radius / pixel())), colour,
                 radius < 12 * pixel() ? 16 : 64, px(width));
}

void Canvas::arrow(glm::dvec2 from, glm::dvec2 way, ImU32 colour, float width) const {
  const double length = glm::length(way);
  if (!(length > 2 * pixel())) return;
  const glm::dvec2 head = way * (std::min(0.6 * length, 4.5 * width * pixel()) / length),
                   side = rotated(head, 90) * 0.45;
  const glm::dvec2 neck = from + way - head;
  line(from, neck, plate, width + 1.6F);
  line(from, neck + 0.2 * head, colour, width);
  list.AddTriangleFilled(at(from + way), at(neck - side), at(neck + side), colour);
}

ImVec2 Canvas::sizeOf(const std::string& text, Font font) {
  const float size = fontSizes.at(static_cast<std::size_t>(font));
  return fontOf(font)->CalcTextSizeA(px(size), FLT_MAX, 0, text.c_str());
}

void Canvas::write(const std::string& text, ImVec2 corner, ImU32 colour, Font font) const {
  const float size = fontSizes.at(static_cast<std::size_t>(font));
  list.AddText(fontOf(font), px(size), {std::round(corner.x), std::round(corner.y)}, colour, text.c_str());
}

ImVec2 Canvas::cornerOf(ImVec2 size, ImVec2 place, ImVec2 pivot) const {
  const ImVec2 low = list.GetClipRectMin(), high = list.GetClipRectMax();
  return {std::round(std::max(low.x, std::min(place.x - pivot.x * size.x, high.x - size.x))),
          std::round(std::max(low.y, std::min(place.y - pivot.y * size.y, high.y - size.y)))};
}

void Canvas::drawTag(const std::string& text, ImVec2 corner, ImVec2 place, ImU32 colour, Font font) const {
  list.AddRectFilled(corner, corner + sizeOf(text, font) + px(12, 6), plate, px(5));
  write(text, corner + px(6, 3), colour, font);
  enrolAt("tag", text, "", place);
}

void Canvas::tag(const std::string& text, glm::dvec2 place, ImVec2 pivot, ImU32 colour, Font font) const {
  if (!view().grown(20 * pixel()).holds(place)) return;
  drawTag(text, cornerOf(sizeOf(text, font) + px(12, 6), at(place), pivot), at(place), colour, font);
}

void Canvas::note(const std::string& text, glm::dvec2 place, ImVec2 pivot, ImU32 colour) const {
  constexpr int maxTries = 40;
  if (!view().grown(20 * pixel()).holds(place)) return;
  const ImVec2 size = sizeOf(text, Font::text) + px(12, 6);
  ImVec2 corner;
  const auto covers = [&](const std::pair<ImVec2, ImVec2>& other) {
    const auto& [low, high] = other;
    return corner.x < high.x && low.x < corner.x + size.x && corner.y < high.y && low.y < corner.y + size.y;
  };
  // Down and up by turns, ever further.
  for (int k = 0; k < maxTries && (k == 0 || std::ranges::any_of(notes_, covers)); ++k) {
    const float shift = static_cast<float>(k % 2 == 0 ? -k : k + 1) * size.y / 8;
    corner = cornerOf(size, at(place) + ImVec2{0, shift}, pivot);
  }
  notes_.emplace_back(corner, corner + size);
  drawTag(text, corner, at(place), colour, Font::text);
}

}  // namespace balls
