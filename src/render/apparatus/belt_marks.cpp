#include "render/apparatus/belt_marks.hpp"

namespace balls {
namespace {

// In nominal pixels: between two chevrons, and from the surface to them.
constexpr double chevronPeriod = 26, chevronInset = 6;

// Each ring or line of an outline. A ring ends where it began.
std::vector<Points> linesOf(const Outline& outline) {
  constexpr int chords = 72;
  std::vector<Points> lines(1);
  for (int k = 0; outline.points.empty() && k <= chords; ++k)
    lines.back().push_back(rotated({outline.radius, 0}, outline.gap / 2 + (360 - outline.gap) * k / chords));
  for (std::size_t k = 0; k < outline.edges(); ++k) {
    if (!lines.back().empty() && lines.back().back() != outline.points[k]) lines.emplace_back();
    if (lines.back().empty()) lines.back().push_back(outline.points[k]);
    lines.back().push_back(outline.after(k));
  }
  return lines;
}

}  // namespace

void BeltMarks::run(const Points& path, double speed, double toLeft) {
  constexpr double mostOnAnEdge = 400;
  if (speed == 0) return;
  const double unit = style_.uiScale, period = chevronPeriod * unit;
  const glm::vec4 paint = paintOf(style_.light ? 0xC27400 : 0xFFB53D, 0.85F);
  double next = std::fmod(speed * time_ * camera_->pixelsPerMetre(), period);
  if (next < 0) next += period;
  for (std::size_t k = 1; k < path.size(); ++k) {
    const glm::dvec2 from = camera_->toPixels(path[k - 1]), to = camera_->toPixels(path[k]);
    const double length = glm::distance(from, to);
    if (length == 0) continue;
    const glm::dvec2 along = (to - from) / length, start = from + glm::dvec2(-along.y, along.x) * toLeft;
    // Close up, only a stretch of an edge is on the stage.
    const double nearest = glm::dot(camera_->stage().centre() - from, along);
    const double first = std::max(0.0, std::floor((nearest - next) / period - mostOnAnEdge / 2));
    for (int mark = 0; mark < mostOnAnEdge && next + (first + mark) * period < length; ++mark) {
      const glm::dvec2 at = start + along * (next + (first + mark) * period);
      if (camera_->stage().holds(at))
        strokes_->chevron(at, along * std::copysign(3.5 * unit, speed), 0.8 * unit, paint);
    }
    next = std::fmod(std::fmod(next - length, period) + period, period);
  }
}

// A belt runs clockwise round a shape, and so forwards on the left side of any line.
void BeltMarks::add(const Component& component) {
  const Outline outline = component.outline();
  const double speed = component.belt(), half = outline.thickness / 2 * camera_->pixelsPerMetre();
  const double beside = half + chevronInset * style_.uiScale;
  const bool isRing = outline.isPolygon() || outline.isCircle();
  const double inward = outline.points.empty() || outline.signedArea() > 0 ? 1 : -1;
  for (const glm::dvec2 offset : outline.copies.offsets()) {
    for (Points line : linesOf(outline)) {
      for (glm::dvec2& point : line) point = component.toWorld(point + offset);
      if (isRing && outline.fill != Fill::flat) {
        run(line, (outline.fill == Fill::solid ? -inward : inward) * speed, inward * beside);
        continue;
      }
      run(line, speed, beside);
      run(line, -speed, -beside);
    }
  }
}

void BeltMarks::addWalls(const Settings& world) {
  const WallBelts belts = world.belts();
  const double inside = chevronInset * style_.uiScale;
  const glm::dvec2 size = world.size;
  run({{0, 0}, {size.x, 0}}, belts.floor, inside);
  run({{0, size.y}, size}, belts.ceiling, -inside);
  run({{0, 0}, {0, size.y}}, belts.left, -inside);
  run({{size.x, 0}, size}, belts.right, inside);
}

}  // namespace balls
