#include "render/apparatus/field_marks.hpp"

namespace balls {
namespace {

enum Effect : std::size_t { acceleration, electric, magnetic, drag, effectCount };

constexpr std::array<std::uint32_t, effectCount> effectsOnDark{0x7FB4FF, 0xFFC45C, 0xC79BFF, 0x5CD9C8},
    effectsOnLight{0x2468D8, 0xC27400, 0x7A3FD0, 0x0B8794};

std::array<bool, effectCount> effectsOf(const ForceField& field) {
  return {field.acceleration != glm::dvec2(0), field.electric != glm::dvec2(0), field.magnetic != 0,
          field.drag.has_value()};
}

class FieldSketch : public Strokes {
 public:
  FieldSketch(const Scene& scene, const Camera& camera, const Style& style)
      : world_(&scene.settings), camera_(&camera), unit_(style.uiScale), isLight_(style.light) {}

  // Its signs keep clear of those of the `others` that overlap it, by taking their own corner of each cell.
  void add(const ForceField& field, std::span<const ForceField> others) {
    const Region region = field.regionIn(*world_);
    const std::array own = effectsOf(field);
    std::array here = own;
    for (const ForceField& other : others) {
      const Region its = other.regionIn(*world_);
      const glm::dvec2 shared = glm::min(its.high, region.high) - glm::max(its.low, region.low);
      if (shared.x > 0 && shared.y > 0)
        std::ranges::transform(here, effectsOf(other), here.begin(), std::logical_or{});
    }
    const Region pixels{camera_->toPixels(region.low), camera_->toPixels(region.high)};
    const float strength = field.enabled ? 1 : 0.35F;
    const auto first = static_cast<std::size_t>(std::ranges::find(own, true) - own.begin());
    if (field.region) shade(pixels, first < effectCount ? colourOf(first) : 0x99A3BF, strength);
    constexpr std::array<glm::dvec2, effectCount> corners{
        {{0.25, 0.25}, {0.75, 0.75}, {0.25, 0.75}, {0.75, 0.25}}};
    const bool isAlone = std::ranges::count(here, true) == 1;
    for (std::size_t effect = 0, place = 0; effect < effectCount; place += here.at(effect++) ? 1 : 0) {
      if (!own.at(effect)) continue;
      const glm::vec4 paint = paintOf(colourOf(effect), 0.4F * strength);
      for (const glm::dvec2 at :
           gridIn(pixels, isAlone ? 58 : 80, isAlone ? glm::dvec2(0.5) : corners.at(place)))
        addSign(field, effect, at, paint);
    }
  }

 private:
  [[nodiscard]] std::uint32_t colourOf(std::size_t effect) const {
    return (isLight_ ? effectsOnLight : effectsOnDark).at(effect);
  }

  void shade(const Region& pixels, std::uint32_t colour, float strength) {
    const Region stage = camera_->stage().grown(4 * unit_);
    const Points corners =
        Region{glm::clamp(pixels.low, stage.low, stage.high), glm::clamp(pixels.high, stage.low, stage.high)}
            .corners();
    for (const std::size_t k : {0, 1, 2, 0, 2, 3}) fill(corners[k], paintOf(colour, 0.06F * strength));
    for (std::size_t k = 0; k < 4; ++k)
      band(corners[k], corners[(k + 1) % 4], -1, 0.5 * unit_, paintOf(colour, 0.35F * strength));
  }

  // A point in each cell that is on the stage. The cells stay with the world, and halve as the zoom doubles.
  [[nodiscard]] Points gridIn(const Region& pixels, double spacing, glm::dvec2 share) const {
    constexpr std::size_t maxVertices = 200'000;
    const double wanted = spacing * unit_ * std::exp2(std::remainder(std::log2(camera_->zoom()), 1));
    const glm::dvec2 count = glm::max(glm::round(pixels.size() / wanted), 1.0), cell = pixels.size() / count;
    if (vertices.size() > maxVertices || std::min(cell.x, cell.y) < 10 * unit_) return {};
    const glm::dvec2 first = glm::max(glm::floor((camera_->stage().low - pixels.low) / cell), 0.0);
    const glm::ivec2 seen = glm::clamp(
        glm::min(glm::ceil((camera_->stage().high - pixels.low) / cell), count) - first, 0.0, 1000.0);
    Points points;
    for (int row = 0; row < seen.y; ++row) {
      for (int column = 0; column < seen.x; ++column)
        points.push_back(pixels.low + (first + glm::dvec2(column, row) + share) * cell);
    }
    return points;
  }

  void addSign(const ForceField& field, std::size_t effect, glm::dvec2 at, glm::vec4 paint) {
    if (effect == magnetic) return addFlux(at, field.magnetic > 0, paint);
    if (effect == drag) return addWave(at, field.drag.value_or(AirDrag()).wind, paint);
    const glm::dvec2 way = unit_ * glm::normalize(effect == electric ? field.electric : field.acceleration);
    band(at - 11.0 * way, at + 10.0 * way, -1, halfWidth(), paint);
    chevron(at + 11.0 * way, 5.0 * way, halfWidth(), paint);
  }

  // The point of an arrow that comes out of the screen, or the feathers of one that goes in.
  void addFlux(glm::dvec2 at, bool comesOut, glm::vec4 paint) {
    band(at, at, 6.5 * unit_ - halfWidth(), 6.5 * unit_ + halfWidth(), paint);
    if (comesOut) return band(at, at, -1, 1.9 * unit_, paint);
    for (const glm::dvec2 arm : {glm::dvec2(3, 3), glm::dvec2(3, -3)})
      band(at - arm * unit_, at + arm * unit_, -1, halfWidth(), paint);
  }

  // Two arcs, which meet in the middle.
  void addWave(glm::dvec2 at, glm::dvec2 wind, glm::vec4 paint) {
    constexpr double radius = 7, halfAngle = 0.8;
    const glm::dvec2 along = wind == glm::dvec2(0) ? glm::dvec2(1, 0) : glm::normalize(wind),
                     up(-along.y, along.x);
    const double halfChord = radius * std::sin(halfAngle) * unit_,
                 depth = radius * std::cos(halfAngle) * unit_;
    if (wind != glm::dvec2(0)) at -= 4 * unit_ * along;
    for (const double side : {-1.0, 1.0}) {
      const glm::dvec2 centre = at + side * (halfChord * along + depth * up);
      band(centre, centre, radius * unit_ - halfWidth(), radius * unit_ + halfWidth(), paint,
           {side * up, std::numbers::pi - halfAngle});
    }
    if (wind == glm::dvec2(0)) return;
    const glm::dvec2 end = at + 2 * halfChord * along, tip = end + 8 * unit_ * along;
    band(end, tip, -1, halfWidth(), paint);
    chevron(tip, 4.5 * unit_ * along, halfWidth(), paint);
  }

  [[nodiscard]] double halfWidth() const { return 0.7 * unit_; }

  const Settings* world_;
  const Camera* camera_;
  double unit_;  // pixels in a nominal one
  bool isLight_;
};

}  // namespace

Strokes marksOfFields(const Scene& scene, const Camera& camera, const Style& style) {
  FieldSketch sketch(scene, camera, style);
  for (const ForceField& field : scene.apparatus.forceFields) sketch.add(field, scene.apparatus.forceFields);
  return {std::move(sketch.vertices)};
}

}  // namespace balls
