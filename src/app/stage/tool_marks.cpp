#include "app/stage/tool_marks.hpp"
#include "core/quantity_text.hpp"
#include "editor/draft/picking.hpp"

namespace balls {
namespace {

void drawGrid(const Canvas& canvas, const Draft& shown) {
  const double fine = roundStep(9 * canvas.pixel());
  const double step = roundStep(4.5 * fine);
  const Region seen{shown.within(canvas.view().low), shown.within(canvas.view().high)};
  for (int axis = 0; axis < 2; ++axis) {
    const double first = std::ceil(seen.low[axis] / step);
    for (int k = 0; k < 200 && (first + k) * step <= seen.high[axis]; ++k) {
      Region line = seen;
      line.low[axis] = line.high[axis] = (first + k) * step;
      canvas.line(line.low, line.high, ImGui::GetColorU32(ImGuiCol_TextDisabled, 0.16F), 1);
    }
  }
  canvas.tag("squares of " + quantityText(step, "m"),
             glm::dvec2(seen.high.x, seen.low.y) + glm::dvec2(-4, 4) * canvas.pixel(), {1, 1}, canvas.faint,
             Font::caption);
}

void outlineComponent(const Canvas& canvas, const Component& component) {
  const Outline outline = component.outline();
  if (outline.copies != Copies() || outline.ringEnds.size() > 1)
    return canvas.dashes(component.bounds().grown(4 * canvas.pixel()).corners(), canvas.accent);
  const ImU32 glow = ImGui::GetColorU32(ImGuiCol_CheckMark, 0.4F);
  const auto width = static_cast<float>(outline.thickness / canvas.pixel() + 7);
  Points points = outline.points;
  for (int k = 0; outline.points.empty() && k <= 72; ++k)
    points.push_back(rotated({outline.radius, 0}, outline.gap / 2 + (360 - outline.gap) * k / 72));
  for (const glm::dvec2 point : points) canvas.list.PathLineTo(canvas.at(component.toWorld(point)));
  canvas.list.PathStroke(glow, outline.isPolygon() ? ImDrawFlags_Closed : 0, px(width));
}

void drawSelection(const Canvas& canvas, const Workspace& space) {
  const Toolbox& tools = space.tools;
  Draft shown = tools.shown;
  for (Ball& ball : shown.balls) {
    if (tools.gesture() == nullptr) ball.position -= glm::dvec2(ball.velocity) * space.playback.lag();
    canvas.circle(ball.position, ball.radius + (ball.id == NO_BALL ? 0 : 3 * canvas.pixel()), canvas.accent,
                  2);
    if (ball.id == NO_BALL)
      canvas.arrow(ball.position, glm::dvec2(ball.velocity) * tools.arrowSeconds, canvas.accent);
  }
  for (const ConstraintLine& line : shown.lines)
    canvas.line(line.from, line.to, ImGui::GetColorU32(ImGuiCol_CheckMark, 0.6F), 4);
  for (const Item item : tools.selection) {
    if (item.kind == Item::Kind::component && item.index < shown.scene.apparatus.components.size()) {
      outlineComponent(canvas, shown.scene.apparatus.components[item.index]);
    } else if (const Region bounds = boundsOf(shown, {item}, canvas.pixel());
               item.kind != Item::Kind::ball && bounds.low.x < never) {
      canvas.dashes(bounds.grown(item.kind == Item::Kind::instrument ? 4 * canvas.pixel() : 0).corners(),
                    canvas.accent);
    }
  }
  for (const Handle& handle : tools.handles(shown, canvas.pixel())) {
    const bool sizes = handle.kind == Handle::Kind::size;
    if (!sizes) canvas.line(handle.stem, handle.at, canvas.accent, 1);
    const ImVec2 at = canvas.at(handle.at), half = sizes ? px(4, 4) : px(5, 5);
    const float rounding = sizes ? px(1) : half.x;
    canvas.list.AddRectFilled(at - half, at + half,
                              handle.kind == Handle::Kind::arrow ? opaque(0x4FE3A1) : IM_COL32_WHITE,
                              rounding);
    canvas.list.AddRect(at - half, at + half, canvas.accent, rounding, 0, px(1.5));
  }
}

}  // namespace

void drawToolMarks(const Canvas& canvas, const Workspace& space) {
  const Toolbox& tools = space.tools;
  const Tool::Use use = tools.tool().use;
  const Pointer pointer = space.pointer();
  const bool isOnStage = canvas.view().holds(pointer.point);
  const bool builds = use == Tool::Use::places || use == Tool::Use::draws || use == Tool::Use::links ||
                      use == Tool::Use::joins || use == Tool::Use::fields || use == Tool::Use::wets;
  if (builds && tools.settings.snapsToGrid && space.layout.isWanted) drawGrid(canvas, tools.shown);
  const bool showsRegions = use == Tool::Use::selects && space.playback.paused && space.layout.isWanted;
  const std::vector<Group>& groups = tools.shown.scene.groups;
  for (std::size_t index = 0; index < groups.size(); ++index) {
    const bool isNew = index >= space.session.scene().groups.size();
    if (groups[index].region && !groups[index].hasTable && (isNew || showsRegions))
      canvas.dashes(groups[index].region->corners(), isNew ? canvas.accent : canvas.faint);
  }
  drawSelection(canvas, space);
  if (const Gesture* gesture = tools.gesture(); gesture != nullptr && gesture->band) {
    canvas.list.AddRectFilled(canvas.at(gesture->band->low), canvas.at(gesture->band->high),
                              ImGui::GetColorU32(ImGuiCol_CheckMark, 0.12F));
    canvas.dashes(gesture->band->corners(), canvas.accent);
  }
  if (use == Tool::Use::brush && isOnStage)
    canvas.circle(pointer.point, tools.settings.brushPixels.at(tools.tool().name) * canvas.pixel(),
                  canvas.ink, 1);
  if (builds && isOnStage && tools.gesture() == nullptr && space.layout.isWanted)
    canvas.circle(tools.shown.within(tools.snapFor(tools.shown.scene, pointer).point(pointer.point)),
                  3 * canvas.pixel(), canvas.accent);
  if (!tools.caption.empty())
    canvas.tag(tools.caption, pointer.point + glm::dvec2(14, 10) * canvas.pixel(), {0, 1}, canvas.ink);
}

}  // namespace balls
