#include "render/component_renderer.hpp"

#include "geometry/pieces.hpp"
#include "geometry/slabs.hpp"
#include "render/apparatus/belt_marks.hpp"

#include <algorithm>
#include <glm/geometric.hpp>
#include <glm/vec3.hpp>
#include <glm/vec4.hpp>

namespace balls {
namespace {

// The balls are shown a little before the simulation's time, and so must their surroundings be.
Component earlierBy(Component own, double seconds) {
  if (own.turns()) own.angle -= 360 * own.frequency() * seconds;
  if (auto* swing = std::get_if<Oscillation>(&own.motion)) swing->phase -= 360 * swing->frequency * seconds;
  if (auto* piston = std::get_if<Piston>(&own.motion); piston != nullptr && own.givesWay())
    piston->travel -= piston->speed * seconds;
  if (const Body* body = own.body()) {
    own.position -= body->velocity * seconds;
    own.angle -= body->spin * seconds * 180 / std::numbers::pi;
  }
  if (own.glide && glm::distance(own.glide->to, own.position) > 0.01 * own.glide->speed * seconds)
    own.position -= glm::normalize(own.glide->to - own.position) * own.glide->speed * seconds;
  return own;
}

// Whether Sketch::stroke() draws it as an unbroken line of one colour.
bool isPlain(const Component& component) {
  return !std::holds_alternative<Drain>(component.surface) &&
         !std::holds_alternative<Monitor>(component.surface);
}

class Sketch : public Strokes {
 public:
  Sketch(const Camera& camera, const Style& style)
      : camera_(&camera), line_(style.uiScale), isLight_(style.light) {}

  void add(const Component& component, std::uint32_t colour) {
    const Outline outline = component.outline();
    glm::vec4 edge = paintOf(colour, component.actsAtCentre() ? 0.75F : 1);
    if (isLight_ && component.colour == 0) edge *= glm::vec4(glm::vec3(0.8F), 1);
    const bool isClear = component.interface() != nullptr;
    const glm::vec4 body =
        isClear ? paintOf(colour, 0.08F) : glm::vec4(glm::vec3(edge) * 0.42F + (isLight_ ? 0.52F : 0), 1);
    const bool filled = isClear || (outline.fill == Fill::solid && !component.actsAtCentre() &&
                                    outline.kernel.source.empty());
    const Points& points = outline.points;
    const glm::dvec2 origin = component.origin();
    const Points triangles = filled ? Slabs(outline).triangles() : Points();
    const double scale = camera_->pixelsPerMetre();
    const glm::dvec2 turn = rotated({1, 0}, component.angle);
    for (const glm::dvec2 offset : outline.copies.offsets()) {
      const auto pixel = [&](glm::dvec2 point) {
        point += offset;
        return camera_->toPixels(origin + turn.x * point + turn.y * glm::dvec2(-point.y, point.x));
      };
      const double half = std::max(line_, scale * outline.thickness / 2);
      if (outline.isArc() && isPlain(component)) {
        const double radius = outline.radius * scale;
        band(pixel({0, 0}), pixel({0, 0}), radius - half, radius + half, edge,
             {turn, outline.gap * std::numbers::pi / 360});
        continue;
      }
      if (outline.isArc()) {
        // Chords that stray from it by a tenth of a pixel at most.
        const int chords = static_cast<int>(std::clamp(7 * std::sqrt(outline.radius * scale), 8.0, 4000.0));
        Points path;
        for (int k = 0; k <= chords; ++k)
          path.push_back(
              pixel(rotated({outline.radius, 0}, outline.gap / 2 + (360 - outline.gap) * k / chords)));
        stroke(component, path, half, edge);
        continue;
      }
      if (points.empty()) {
        addCircle(outline, component.turns() || component.body() != nullptr, pixel({0, 0}),
                  pixel({outline.radius, 0}), filled ? body : glm::vec4(0), edge);
        continue;
      }
      for (const glm::dvec2 corner : triangles) fill(pixel(corner), body);
      Points path;
      for (std::size_t k = 0; k < outline.edges(); ++k) {
        if (path.empty()) path.push_back(pixel(points[k]));
        path.push_back(pixel(outline.after(k)));
        if (k + 1 == outline.edges() || outline.after(k) != points[k + 1])
          stroke(component, std::exchange(path, {}), half, edge);
      }
    }
  }

  // At a body's centre of mass.
  void addSign(const Component& component) {
    const Bulk bulk = bulkOf(component);
    const glm::dvec2 at = camera_->toPixels(component.toWorld(bulk.centre));
    const double half = std::min(8 * line_, 0.4 * bulk.size * camera_->pixelsPerMetre());
    const glm::vec4 paint = paintOf(isLight_ ? 0x181C2C : 0xF2F5FF);
    if (half < 2 * line_) return;
    band(at - glm::dvec2(half, 0), at + glm::dvec2(half, 0), -1, half / 5, paint);
    if (component.body()->charge > 0)
      band(at - glm::dvec2(0, half), at + glm::dvec2(0, half), -1, half / 5, paint);
  }

  void add(const Emitter& emitter) {
    const Points corners =
        Region{camera_->toPixels(emitter.region.low), camera_->toPixels(emitter.region.high)}.corners();
    for (std::size_t k = 0; k < 4; ++k)
      band(corners[k], corners[(k + 1) % 4], -1, 0.5 * line_, paintOf(0x6CB8FF, 0.45F));
  }

  // A hinge is a pin, a slider a slot, and a weld a cross. A motor has a ring round it.
  void add(const Joint& joint, glm::dvec2 place, double angle) {
    const glm::dvec2 at = camera_->toPixels(place);
    const glm::vec4 rim = paintOf(joint.motor ? 0xFFB53D
                                  : isLight_  ? 0x3A4260
                                              : 0xF2F5FF),
                    core = paintOf(isLight_ ? 0xFFFFFF : 0x171A28);
    const glm::dvec2 half = joint.kind == Joint::Kind::slider ? joint.direction * (9 * line_) : glm::dvec2(0);
    band(at - half, at + half, -1, (joint.motor ? 7 : 5) * line_, rim);
    if (joint.kind != Joint::Kind::weld)
      band(at - half, at + half, -1, (joint.motor ? 4 : 2.5) * line_, core);
    for (int arm = 0; arm < (joint.kind == Joint::Kind::weld ? 2 : joint.motor ? 1 : 0); ++arm) {
      const glm::dvec2 way = rotated({4 * line_, 0}, angle + 45 + 90 * arm);
      band(at - way, at + way, -1, line_, joint.motor ? rim : core);
    }
  }

 private:
  // What heats or cools glows, what lets through is dashed, and what removes is a dark slot.
  void stroke(const Component& component, const Points& path, double half, glm::vec4 colour) {
    const auto line = [&](double width, glm::vec4 paint) {
      for (std::size_t k = 1; k < path.size(); ++k) band(path[k - 1], path[k], -1, width, paint);
    };
    if (std::holds_alternative<Thermal>(component.surface) && path.size() < 8) {
      for (const double reach : {7, 4, 2}) line(half + reach * line_, {glm::vec3(colour), 0.14F});
    }
    if (std::holds_alternative<Drain>(component.surface) && component.colour == 0) {
      line(std::max(half, 3.5 * line_), colour);
      return line(std::max(half, 3.5 * line_) - 1.3 * line_, paintOf(0x0A0B12));
    }
    if (!std::holds_alternative<Monitor>(component.surface)) return line(half, colour);
    double gone = 0;
    for (std::size_t k = 1; k < path.size(); ++k) {
      const double length = glm::distance(path[k - 1], path[k]);
      const double period = std::max(11 * line_, length / 500);
      for (double from = -std::fmod(gone, period); from < length;) {
        const auto at = [&](double along) {
          return glm::mix(path[k - 1], path[k], std::clamp(along / length, 0.0, 1.0));
        };
        if (from + period / 2 > 0) band(at(from), at(from + period / 2), -1, line_, colour);
        from += period;
      }
      gone += length;
    }
  }

  void addCircle(const Outline& outline, bool turns, glm::dvec2 centre, glm::dvec2 rim, glm::vec4 body,
                 glm::vec4 edge) {
    const double radius = std::max(line_, glm::distance(centre, rim));
    const double inner = outline.fill == Fill::interior ? radius : radius - 2 * line_;
    if (!outline.isCircle()) edge.a *= 0.4F;  // only its bounds are known
    if (body.a > 0 && radius < 6 * line_) return band(centre, centre, -1, radius, edge);
    if (body.a > 0) band(centre, centre, -1, radius - line_, body);
    band(centre, centre, inner, inner + 2 * line_, edge);
    // Studs show that it turns.
    for (int stud = 0; turns && stud < 12; ++stud) {
      const glm::dvec2 at =
          centre + rotated(rim - centre, 30 * stud) * (inner + (inner < radius ? -3 : 5) * line_) / radius;
      band(at, at, -1, 3 * line_, edge);
    }
  }

  const Camera* camera_;
  double line_;  // half the width of a line, in pixels
  bool isLight_;
};

}  // namespace

void ComponentRenderer::draw(const Scene& scene, const Camera& camera, const Style& style, double time,
                             double lag) {
  const Apparatus& apparatus = scene.apparatus;
  Sketch sketch(camera, style);
  for (const Emitter& emitter : apparatus.emitters) {
    if (emitter.enabled && scene.view.outlines) sketch.add(emitter);
  }
  BeltMarks belts(sketch, camera, style, time);
  if (scene.view.outlines) belts.addWalls(scene.settings);
  ComponentColours colours(scene);
  for (std::size_t index = 0; index < apparatus.components.size(); ++index) {
    if (!apparatus.components[index].enabled) continue;
    const Component own = earlierBy(apparatus.components[index], lag);
    sketch.add(own, colours(index));
    if (own.belt() != 0) belts.add(own);
    if (own.body() != nullptr && own.body()->charge != 0) sketch.addSign(own);
  }
  const ComponentNames names(apparatus.joints.empty() ? std::span<const Component>() : apparatus.components);
  for (const Joint& joint : apparatus.joints) {
    const std::optional<glm::dvec2> place = placeOf(joint, names);
    const Component* first = place ? names.named(joint.components.front()) : nullptr;
    if (first == nullptr || !first->enabled) continue;
    const Component shown = earlierBy(*first, lag);
    sketch.add(joint, shown.toWorld(first->toFrame(*place)), shown.angle);
  }
  strokes_.draw(sketch, camera, scene.settings, style);
}

}  // namespace balls
