// The tools that put instruments on the world.
#include "editor/draft/picking.hpp"
#include "editor/sketch.hpp"

namespace balls {
namespace {

// The first two gates that no stopwatch has are wired to one.
void wireGates(Scene& scene, const Sketch& sketch) {
  std::vector<std::string> free;
  for (const Component& own : scene.apparatus.components) {
    const auto isWired = [&](const Instrument& watch) {
      return watch.start == own.name || watch.stop == own.name;
    };
    if (own.name.starts_with("gate ") && std::ranges::none_of(scene.instruments, isWired))
      free.push_back(own.name);
  }
  if (free.size() < 2) return;
  auto watch = std::ranges::find_if(scene.instruments, [](const Instrument& own) {
    return own.kind == Instrument::Kind::stopwatch && own.start.empty();
  });
  if (watch == scene.instruments.end()) {
    const glm::dvec2 margin = displayPixels * sketch.pixel;
    const glm::dvec2 place = glm::max(scene.settings.size - 1.4 * margin, margin);
    watch = scene.instruments.insert(
        watch, {.kind = Instrument::Kind::stopwatch, .position = {rounded(place.x, 3), rounded(place.y, 3)}});
  }
  *watch = {.name = watch->name,
            .kind = watch->kind,
            .position = watch->position,
            .start = free[0],
            .stop = free[1]};
}

std::unique_ptr<Gesture> gate(Toolbox& tools, const Pointer& pointer) {
  return sketching(tools, pointer, [](Draft& draft, Sketch sketch) {
    if (sketch.isClick) {
      // Across the edge that it is put on, or else upright.
      double slope = 0;
      if (const auto index = componentAt(draft.scene, {sketch.from, 3 * sketch.pixel})) {
        const Component& under = draft.scene.apparatus.components[*index];
        if (std::holds_alternative<Segment>(under.shape))
          slope = under.angle + directionOf(under.outline().points[1] - under.outline().points[0]);
      }
      const glm::dvec2 half = rotated({0, rounded(36 * sketch.pixel, 1)}, slope);
      sketch.to = sketch.from + half;
      sketch.from -= half;
    }
    Component beam{.name = unusedName(draft.scene, "gate"), .shape = Segment(), .surface = Monitor()};
    setEnds(beam, sketch.from, sketch.to);
    draft.scene.apparatus.components.push_back(beam);
    wireGates(draft.scene, sketch);
    return lineText(sketch.to - sketch.from);
  });
}

template <Instrument::Kind kind>
std::unique_ptr<Gesture> instrument(Toolbox& tools, const Pointer& pointer) {
  return sketching(tools, pointer, [](Draft& draft, const Sketch& sketch) {
    Instrument made{.kind = kind};
    if (kind == Instrument::Kind::gauge)
      made = {.name = unusedName(draft.scene, "gauge"), .kind = kind, .region = sketch.box};
    if (made.hasPoints())
      made.points = {sketch.from,
                     sketch.isClick ? draft.within(sketch.from + glm::dvec2(roundStep(80 * sketch.pixel), 0))
                                    : sketch.to};
    if (made.hasPosition()) made.position = sketch.to;
    if (kind == Instrument::Kind::readout) made.quantity = "balls";
    draft.scene.instruments.push_back(made);
    return kind == Instrument::Kind::gauge ? sizeText(sketch.box.size()) : "";
  });
}

std::unique_ptr<Gesture> protractor(Toolbox& tools, const Pointer& pointer) {
  return std::make_unique<Clicks>(tools, pointer, 3, 3, [](Draft& draft, const Points& points, bool) {
    draft.scene.instruments.push_back({.kind = Instrument::Kind::protractor, .points = points});
  });
}

}  // namespace

std::span<const Tool> measuringTools() {
  using enum Tool::Use;
  using Kind = Instrument::Kind;
  static constexpr auto table = std::to_array<Tool>(
      {{"Ruler", 'm', 0xF07E, "Drag from end to end.", instrument<Kind::ruler>, places},
       {"Angle", 'j', 0xF200, "A protractor: click one arm, the corner, and the other arm.", protractor,
        places},
       {"Gate", 'k', 0xF11E, "Click on a ramp, or drag across a path. Two light gates get a stopwatch.", gate,
        places},
       {"Watch", 'd', 0xF017, "Click to place a stopwatch. A click with the Pointer starts and stops it.",
        instrument<Kind::stopwatch>, places},
       {"Gauge", 'i', 0xF0E4, "Drag a box to read the pressure, temperature and count in it.",
        instrument<Kind::gauge>, places},
       {"Readout", 'z', 0xF292, "Click to show any quantity as a large number.", instrument<Kind::readout>,
        places}});
  return table;
}

}  // namespace balls
