#include "app/gui/chart.hpp"
#include "app/stage/marks.hpp"
#include "core/quantity_text.hpp"
#include "geometry/pieces.hpp"

namespace balls {
namespace {

// Up to the time that is shown, and from there to the ball, if it is given.
void drawLine(const Canvas& canvas, const Path& path, double until, std::optional<glm::dvec2> head,
              ImU32 colour) {
  const auto stroke = [&] { canvas.list.PathStroke(colour, 0, px(1.5)); };
  glm::dvec2 last(never);
  for (const Path::Point& point : path.points()) {
    if (point.way == Path::Point::Way::wrapped) {
      stroke();
      if (point.time > until) return;
    }
    if (point.time > until) break;
    if (glm::distance(point.position, last) < 3 * canvas.pixel()) continue;
    canvas.list.PathLineTo(canvas.at(last = point.position));
  }
  if (head && glm::distance(*head, last) > canvas.pixel()) canvas.list.PathLineTo(canvas.at(*head));
  stroke();
}

ImU32 fainter(ImU32 colour, float opacity) {
  ImColor own(colour);
  own.Value.w *= opacity;
  return own;
}

void drawFlashes(const Canvas& canvas, const Path& path, double until, ImU32 colour) {
  const std::optional<Component>& body = path.ball().body;
  if (path.flashes().empty()) return;
  const Outline outline = body ? body->outline() : Outline();
  const glm::dvec2 centre = body ? bulkOf(*body).centre : glm::dvec2(0);
  const double radius = std::max(body ? outline.radius : path.ball().radius, 2.5 * canvas.pixel());
  for (const Flash& flash : path.flashes()) {
    if (flash.time > until) break;
    enrolAt("flash", fmt::format("{:.9g}", flash.time),
            fmt::format("{:.9g} {:.9g}", flash.position.x, flash.position.y), canvas.at(flash.position));
    if (outline.points.empty()) {
      canvas.list.AddCircleFilled(canvas.at(flash.position), px(static_cast<float>(radius / canvas.pixel())),
                                  fainter(colour, 0.22F));
      canvas.circle(flash.position, radius, fainter(colour, 0.8F), 1);
      continue;
    }
    std::size_t next = 0;
    for (const glm::dvec2 point : outline.points) {
      canvas.list.PathLineTo(canvas.at(flash.position + rotated(point - centre, flash.angle)));
      if (++next == outline.points.size() || std::ranges::count(outline.ringEnds, next) > 0)
        canvas.list.PathStroke(fainter(colour, 0.7F), outline.isPolygon() ? ImDrawFlags_Closed : 0, px(1));
    }
  }
}

void markPeak(const Canvas& canvas, const Peak& peak, glm::dvec2 up, double radius, ImU32 colour) {
  const glm::dvec2 foot = peak.position - up * peak.height, side = rotated(up, 90) * canvas.pixel();
  canvas.line(peak.position, foot, fainter(colour, 0.45F), 1);
  canvas.line(foot - 5.0 * side, foot + 5.0 * side, fainter(colour, 0.45F), 1);
  canvas.line(peak.position - 12.0 * side, peak.position + 12.0 * side, colour);
  canvas.list.AddCircleFilled(canvas.at(peak.position), px(3), colour);
  canvas.note("peak " + quantityText(peak.height, "m", 4),
              peak.position + up * (std::min(radius, 20 * canvas.pixel()) + 5 * canvas.pixel()), {0.5F, 1},
              colour);
}

void markRange(const Canvas& canvas, const Shot& shot, glm::dvec2 up, ImU32 colour) {
  const glm::dvec2 end = shot.landing.position;
  const glm::dvec2 start = shot.launch.position - up * glm::dot(shot.launch.position - end, up);
  const glm::dvec2 middle = (start + end) / 2.0;
  if (shot.range < 20 * canvas.pixel()) return;
  canvas.arrow(middle, start - middle, colour, 1.5F);
  canvas.arrow(middle, end - middle, colour, 1.5F);
  canvas.note("range " + quantityText(shot.range, "m", 4), middle + up * (4 * canvas.pixel()), {0.5F, 1},
              colour);
}

void labelDeflection(const Canvas& canvas, const Path& path, ImU32 colour) {
  const Path::Point* end = path.flightEnd();
  if (path.ball().charge != 0 && end != nullptr && std::abs(end->turn) < 180.5)
    canvas.note(fmt::format("{:.1f}°", std::abs(end->turn)),
                end->position + glm::dvec2(path.ball().radius + 28 * canvas.pixel(), 0), {0.5F, 0.5F},
                colour);
}

void labelPresent(const Canvas& canvas, const Stage& stage, const Path& path, bool showsFlight) {
  if (const std::optional<Lap> lap = path.lap())
    return canvas.note(fmt::format("T = {}, {} = {}", quantityText(lap->period, "s"),
                                   lap->isCircle ? "r" : "a", quantityText(lap->semiMajor, "m")),
                       lap->top + glm::dvec2(0, 11 * canvas.pixel()), {0.5F, 0.5F}, canvas.ink);
  labelDeflection(canvas, path, canvas.ink);
  if (!showsFlight) return;
  const glm::dvec2 up = stage.session.scene().settings.upwards();
  const double now = stage.playback.shownTime();
  if (const Peak* peak = path.peak(); peak != nullptr && peak->time <= now)
    markPeak(canvas, *peak, up, path.ball().radius, canvas.ink);
  if (const Shot* shot = path.flight().shot(); shot != nullptr && shot->landing.time <= now)
    markRange(canvas, *shot, up, canvas.ink);
}

void labelEarlier(const Canvas& canvas, const Path& path, ImU32 colour) {
  labelDeflection(canvas, path, canvas.faint);
  const Peak* peak = path.peak();
  if (peak == nullptr) return;
  const Shot* shot = path.flight().shot();
  canvas.note(shot != nullptr ? fmt::format("{:.3g}°, {}", shot->angle, quantityText(shot->range, "m"))
                              : quantityText(peak->height, "m"),
              peak->position + glm::dvec2(0, std::min<double>(path.ball().radius, 20 * canvas.pixel())),
              {0.5F, 1}, colour);
}

}  // namespace

void drawPaths(const Canvas& canvas, const Stage& stage) {
  constexpr std::size_t maxPathsLabelled = 12, maxFlightsMarked = 3;
  const Paths& paths = stage.tools.paths;
  const Playback& playback = stage.playback;
  const bool hasLines = stage.session.scene().view.paths || stage.tools.inspected;
  const std::size_t count = paths.present().size() + paths.ofBodies().size();
  const auto isChosen = [&](const Traveller& own) {
    const Item item{own.body ? Item::Kind::component : Item::Kind::ball, own.id};
    return count == 1 || std::ranges::count(stage.tools.selection, item) > 0;
  };
  // A shot has the colour of its curve among the ranges.
  const std::vector<ShotConditions> conditions = conditionsOf(paths.shots());
  const auto colourOfEarlier = [&](const Path& path) {
    const Shot* shot = path.flight().shot();
    if (shot == nullptr) return canvas.faint;
    return curveColour(
        static_cast<std::size_t>(std::ranges::find(conditions, shot->conditions) - conditions.begin()));
  };
  for (const Path& path : paths.earlier()) {
    const ImU32 colour = colourOfEarlier(path);
    if (hasLines) drawLine(canvas, path, never, path.points().back().position, fainter(colour, 0.7F));
    if (stage.session.scene().view.strobe) drawFlashes(canvas, path, never, fainter(colour, 0.45F));
  }
  std::vector<const Path*> present;
  for (const auto& [id, path] : paths.present()) present.push_back(&path);
  for (const auto& [index, path] : paths.ofBodies()) present.push_back(&path);
  for (const Path* path : present) {
    const Traveller& own = path->ball();
    const ImU32 colour = isChosen(own) ? canvas.ink : fainter(canvas.accent, 0.65F);
    if (hasLines)
      drawLine(canvas, *path, playback.shownTime(), own.position - glm::dvec2(own.velocity) * playback.lag(),
               colour);
    drawFlashes(canvas, *path, playback.shownTime(), colour);
  }
  if (!hasLines) return;
  for (const Path* path : present) {
    const bool isPicked = isChosen(path->ball());
    if (count <= maxPathsLabelled || isPicked)
      labelPresent(canvas, stage, *path, count <= maxFlightsMarked || isPicked);
  }
  for (const Path& path : paths.earlier()) {
    if (count <= maxFlightsMarked || path.ball().charge != 0)
      labelEarlier(canvas, path, colourOfEarlier(path));
  }
}

}  // namespace balls
