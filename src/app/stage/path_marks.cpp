#include "app/stage/marks.hpp"
#include "core/quantity_text.hpp"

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
    const bool isNear = glm::distance(point.position, last) < 3 * canvas.pixel();
    if (isNear && point.time != until) continue;
    canvas.list.PathLineTo(canvas.at(last = point.position));
  }
  if (head && glm::distance(*head, last) > canvas.pixel()) canvas.list.PathLineTo(canvas.at(*head));
  stroke();
}

// Writes what has been measured beside each path, clear of what it has written already.
class PathLabels {
 public:
  explicit PathLabels(const Canvas& canvas) : canvas_(&canvas) {}

  void add(const Path& path, bool hasEnded) {
    const Path::Point* end = path.flightEnd();
    if (const std::optional<Lap>& lap = path.lap()) {
      if (hasEnded) return;
      write(fmt::format("T = {}, {} = {}", quantityText(lap->period, "s"), lap->isCircle ? "r" : "a",
                        quantityText(lap->semiMajor, "m")),
            lap->top + glm::dvec2(0, 11 * canvas_->pixel()), 110, canvas_->ink);
    } else if (path.ball().charge != 0 && end != nullptr && std::abs(end->turn) < 180.5) {
      write(fmt::format("{:.1f}°", std::abs(end->turn)),
            end->position + glm::dvec2(path.ball().radius + 28 * canvas_->pixel(), 0), 44,
            hasEnded ? canvas_->faint : canvas_->ink);
    }
  }

 private:
  void write(const std::string& text, glm::dvec2 middle, double width, ImU32 colour) {
    const glm::dvec2 size = glm::dvec2(width, 18) * canvas_->pixel();
    const auto isTaken = [&](const Region& other) { return other.holds(middle); };
    while (std::ranges::any_of(taken_, isTaken)) middle.y -= size.y / 4;
    taken_.push_back({middle - size, middle + size});
    canvas_->tag(text, middle, {0.5F, 0.5F}, colour, Font::caption);
  }

  const Canvas* canvas_;
  std::vector<Region> taken_;  // where another's middle may not lie
};

}  // namespace

void drawPaths(const Canvas& canvas, const Stage& stage) {
  constexpr std::size_t maxLabelledPaths = 12;
  const Paths& paths = stage.tools.paths;
  const auto isChosen = [&](std::uint32_t id) {
    return paths.present().size() == 1 ||
           std::ranges::count(stage.tools.selection, Item{Item::Kind::ball, id}) > 0;
  };
  for (const Path& path : paths.earlier()) {
    // What came after the first wall would only be clutter.
    const Path::Point* end = path.flightEnd();
    drawLine(canvas, path, end != nullptr ? end->time : never, {},
             ImGui::GetColorU32(ImGuiCol_TextDisabled, 0.55F));
  }
  for (const auto& [id, path] : paths.present()) {
    const glm::dvec2 head = path.ball().position - glm::dvec2(path.ball().velocity) * stage.playback.lag();
    drawLine(canvas, path, stage.playback.shownTime(), head,
             isChosen(id) ? canvas.ink : ImGui::GetColorU32(ImGuiCol_CheckMark, 0.65F));
  }
  PathLabels labels(canvas);
  for (const Path& path : paths.earlier()) labels.add(path, true);
  for (const auto& [id, path] : paths.present()) {
    if (paths.present().size() <= maxLabelledPaths || isChosen(id)) labels.add(path, false);
  }
}

}  // namespace balls
