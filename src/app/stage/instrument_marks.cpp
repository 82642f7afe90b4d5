#include "app/stage/marks.hpp"
#include "core/quantity_text.hpp"
#include "editor/draft/picking.hpp"
#include "engine/liquid/liquids.hpp"
#include "session/live_events.hpp"

namespace balls {
namespace {

void drawRuler(const Canvas& canvas, glm::dvec2 from, glm::dvec2 to) {
  const double length = glm::distance(from, to);
  if (length == 0) return;
  const glm::dvec2 along = (to - from) / length;
  const glm::dvec2 up = rotated(along, along.x < 0 ? -90 : 90) * canvas.pixel();
  const double step = roundStep(std::max(7 * canvas.pixel(), length / 400));
  canvas.line(from, to, canvas.ink);
  for (int tick = 0; tick * step < length; ++tick) {
    const glm::dvec2 place = from + along * (tick * step);
    canvas.line(place, place - up * (tick % 10 == 0 ? 10.0 : tick % 5 == 0 ? 7.0 : 4.0), canvas.ink, 1);
  }
  canvas.line(to, to - up * 10.0, canvas.ink, 1);
  canvas.tag(quantityText(length, "m", 4), (from + to) / 2.0 - up * 26.0, {0.5F, 0.5F}, canvas.ink);
}

void drawProtractor(const Canvas& canvas, const Points& points) {
  const glm::dvec2 corner = points[1];
  const double start = directionOf(points[0] - corner);
  const double angle = std::remainder(directionOf(points[2] - corner) - start, 360);
  const double radius =
      std::min({56 * canvas.pixel(), glm::distance(points[0], corner), glm::distance(points[2], corner)});
  canvas.line(points[0], corner, canvas.ink);
  canvas.line(corner, points[2], canvas.ink);
  const auto onArc = [&](double share, double out) {
    return corner + rotated({out, 0}, start + angle * share);
  };
  for (int k = 0; k < 24; ++k)
    canvas.line(onArc(k / 24.0, radius), onArc((k + 1) / 24.0, radius), canvas.accent, 2);
  canvas.tag(fmt::format("{:.1f}°", std::abs(angle)), onArc(0.5, radius + 32 * canvas.pixel()), {0.5F, 0.5F},
             canvas.ink);
}

void drawDisplay(const Canvas& canvas, glm::dvec2 centre, const std::string& caption,
                 const std::string& figure) {
  const ImVec2 middle = canvas.at(centre);
  const ImVec2 half{std::max({px(displayPixels.x), Canvas::sizeOf(caption, Font::caption).x / 2 + px(8),
                              Canvas::sizeOf(figure, Font::figure).x / 2 + px(8)}),
                    px(displayPixels.y)};
  const ImVec2 low = middle - half, high = middle + half;
  canvas.list.AddRectFilled(low, high, canvas.plate, px(8));
  canvas.list.AddRect(low, high, canvas.faint, px(8), 0, px(1));
  enrolAt("display", caption, figure, middle);
  const auto write = [&](Font font, const std::string& text, float down, ImU32 colour) {
    canvas.write(text, {middle.x - Canvas::sizeOf(text, font).x / 2, low.y + px(down)}, colour, font);
  };
  write(Font::caption, caption, 5, canvas.faint);
  write(Font::figure, figure, 19, canvas.ink);
}

void drawGauge(const Canvas& canvas, const Stage& stage, const Instrument& gauge) {
  const Scene& scene = stage.tools.shown.scene;
  const Region region =
      cutByPistons(gauge.region, scene.apparatus.components, scene.settings.gravityVector());
  canvas.dashes(region.corners(), canvas.ink);
  const auto read = [&](const char* what, std::string_view unit) {
    return quantityText(stage.recorder.value(gauge.name + what), unit);
  };
  // The particles of a liquid are no molecules, so their count and temperature mean nothing.
  const FrameState& frame = stage.session.simulation();
  const layout::LiquidSums& sums = frame.liquids().sums();
  const bool isInLiquid = frame.hasLiquid() && sums.solid.total.x < 0.05F * sums.liquid.total.x;
  canvas.tag(
      isInLiquid ? fmt::format("{}\nP  {}", gauge.name, read(".pressure", "N/m"))
                 : fmt::format("{}: {} balls\nkT  {}\nP    {}\nV    {}", gauge.name, read(".count", ""),
                               read(".temperature", "J"), read(".pressure", "N/m"), read(".volume", "m²")),
      glm::dvec2(region.low.x, region.high.y) + glm::dvec2(5, -5) * canvas.pixel(), {0, 0}, canvas.ink);
}

bool showsCount(const Component& own) {
  return std::holds_alternative<Monitor>(own.surface) || std::holds_alternative<Drain>(own.surface);
}

std::string labelOf(const Stage& stage, const Scene& scene, std::size_t index) {
  const Component& own = scene.apparatus.components[index];
  if (const auto* wall = std::get_if<Thermal>(&own.surface))
    return fmt::format("{} {}",
                       colourOf(scene, index) == coldColour ? icon(0xF2DC, "cold") : icon(0xF06D, "hot"),
                       quantityText(wall->temperature, "J"));
  const std::vector<ComponentReading>& readings =
      stage.session.showsBeamsAlone() ? stage.session.runner.events().readings() : stage.recorder.counts();
  if (!showsCount(own) || index >= readings.size()) return "";
  // Its ranking says who has passed, and a ball that bounces on it would count twice.
  if (!own.name.empty() && std::ranges::count(scene.instruments, own.name, &Instrument::finish) > 0)
    return own.name;
  const ComponentReading& reading = readings[index];
  if (own.name.starts_with("gate ")) {
    if (!reading.pass) return own.name;
    const std::string passes =
        reading.detected > 2 ? fmt::format("{} passes, last ", withCommas(reading.detected)) : "";
    return fmt::format("{}: {}{:.4f} s, {}", own.name, passes, reading.pass->time,
                       quantityText(reading.pass->speed, "m/s"));
  }
  return fmt::format("{}: {}", own.name.empty() ? kindOf(own.surface).name : own.name,
                     withCommas(reading.detected));
}

std::string labelOf(const ForceField& field) {
  std::vector<std::string> parts;
  const auto add = [&](std::string_view what, double size, std::string_view unit) {
    if (size != 0) parts.push_back(fmt::format("{} {}", what, quantityText(size, unit)));
  };
  add("a =", glm::length(field.acceleration), "m/s²");
  add("E =", glm::length(field.electric), "N/C");
  add("B =", field.magnetic, "T");
  if (field.drag) add("wind", glm::length(field.drag->wind), "m/s");
  if (field.drag && field.drag->wind == glm::dvec2(0)) parts.emplace_back("drag");
  if (parts.empty()) parts.emplace_back("no field");
  return fmt::format("{}{}", fmt::join(parts, ", "), field.enabled ? "" : " (off)");
}

}  // namespace

bool hasLabels(const Scene& scene) {
  const auto isLabelled = [](const Component& own) {
    return showsCount(own) || std::holds_alternative<Thermal>(own.surface);
  };
  return scene.view.outlines && (!scene.apparatus.forceFields.empty() ||
                                 std::ranges::any_of(scene.apparatus.components, isLabelled));
}

void drawLabels(const Canvas& canvas, const Stage& stage) {
  constexpr std::size_t maxLabels = 40;
  const Scene& scene = stage.tools.shown.scene;
  if (!stage.showsLabels || !scene.view.outlines) return;
  for (std::size_t index = 0, labels = 0; index < scene.apparatus.components.size() && labels < maxLabels;
       ++index) {
    const std::string text = labelOf(stage, scene, index);
    if (text.empty()) continue;
    labels++;
    const Component& own = scene.apparatus.components[index];
    const Region bounds = own.bounds();
    const bool isGate = own.name.starts_with("gate ");
    // A gate's goes to its upper end, clear of the path through it.
    glm::dvec2 place{bounds.centre().x, bounds.high.y};
    for (const glm::dvec2 point : isGate ? own.outline().points : Points()) {
      if (own.toWorld(point).y >= bounds.centre().y) place = own.toWorld(point);
    }
    const ImU32 colour =
        stage.isLight ? canvas.ink : opaque(colourOf(scene, index) | (own.colour != 0 ? 0x606060 : 0));
    canvas.tag(text, stage.tools.shown.within(place) + glm::dvec2(0, 6 * canvas.pixel()),
               {isGate ? 0.1F : 0.5F, 1}, colour);
  }
  const std::vector<ForceField>& fields = scene.apparatus.forceFields;
  for (std::size_t index = 0; index < std::min(fields.size(), maxLabels); ++index)
    canvas.tag(labelOf(fields[index]), labelOfField(scene, index, canvas.pixel()).centre(), {0.5F, 0.5F},
               fields[index].enabled ? canvas.ink : canvas.faint, Font::caption);
  if (stage.isFilm) return;
  for (const Emitter& emitter : scene.apparatus.emitters)
    canvas.arrow(emitter.region.centre(), rotated({22 * canvas.pixel(), 0}, emitter.direction),
                 IM_COL32(108, 184, 255, 230));
  for (const Source& source : scene.optics.sources) {
    const glm::dvec2 half = rotated({0, std::max(source.width / 2, 7 * canvas.pixel())}, source.direction);
    canvas.line(source.position - half, source.position + half, opaque(0xFFCB47), 4);
  }
}

void drawInstruments(const Canvas& canvas, const Stage& stage) {
  for (const Instrument& own : stage.tools.shown.scene.instruments) {
    using enum Instrument::Kind;
    if (own.kind == ruler) drawRuler(canvas, own.points[0], own.points[1]);
    if (own.kind == protractor) drawProtractor(canvas, own.points);
    if (own.kind == gauge) drawGauge(canvas, stage, own);
    if (own.kind == stopwatch) {
      const std::string gates = own.start.empty()
                                    ? (stage.isFilm ? "stopwatch" : "click to start or stop")
                                    : fmt::format("{} to {}", own.start, own.stop.empty() ? "now" : own.stop);
      drawDisplay(canvas, own.position, own.name.empty() ? gates : own.name,
                  fmt::format("{:.4f} s", stage.recorder.readingOf(own)));
    }
    if (own.kind != readout) continue;
    const Column column = columnOf(stage.session.series, own.quantity);
    drawDisplay(canvas, own.position, own.name.empty() ? column.label : own.name,
                quantityText(stage.recorder.value(own.quantity), column.unit, 4));
  }
}

}  // namespace balls
