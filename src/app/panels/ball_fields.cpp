#include "app/panels/ball_fields.hpp"

#include "app/panels/field_editor.hpp"
#include "app/race/racer_fields.hpp"
#include "editor/forces/orbits.hpp"
#include "editor/forces/sticking.hpp"

namespace balls {
namespace {

void setOnBalls(Workspace& space, const std::string& key, const std::string& text) {
  space.tools.commit([&](Draft& draft) {
    for (Ball& ball : draft.balls) setBallValue(ball, key, text, space.headings);
  });
}

void addToTable(Workspace& space) {
  Scene next = space.session.scene();
  auto table = std::ranges::find(next.plots, PlotSettings::Kind::table, &PlotSettings::kind);
  if (table == next.plots.end())
    table = next.plots.insert(next.plots.begin(), {.kind = PlotSettings::Kind::table});
  for (const std::uint32_t id : ballsAmong(space.tools.selection)) {
    if (std::ranges::count(table->balls, id) == 0) table->balls.push_back(id);
  }
  space.edit(Revise{next});
}

void plotOrbits(Workspace& space) {
  Scene next = space.session.scene();
  if (std::ranges::count(next.plots, PlotSettings::Kind::orbits, &PlotSettings::kind) == 0)
    next.plots.insert(next.plots.begin(), {.kind = PlotSettings::Kind::orbits});
  next.view.paths = true;
  space.edit(Revise{next});
}

void drawPathFields(Workspace& space, const Ball& ball) {
  Toolbox& tools = space.tools;
  if (bool traces = tools.inspected && tools.inspected->id == ball.id; tick("Its path", traces))
    tools.inspect(traces ? std::optional(ball) : std::nullopt);
  ImGui::SameLine();
  if (bool all = space.session.scene().view.paths; tick("All paths", all)) space.send(Set("view.paths", all));
  tooltip("Those of earlier runs stay, to be compared");
  ImGui::SameLine();
  if (tick("Follow it", tools.following) && tools.following) tools.inspect(ball);
  const auto found = tools.paths.present().find(ball.id);
  const Path* path = found != tools.paths.present().end() ? &found->second : nullptr;
  if (path == nullptr) return;
  // There are always two rows, so that the buttons below them stay put.
  if (const std::optional<Lap>& lap = path->lap()) {
    row("Period", quantityText(lap->period, "s", 4));
    return row(lap->isCircle ? "Radius of path" : "Semi-major axis", quantityText(lap->semiMajor, "m", 4));
  }
  row("Period", "not round yet");
  const Path::Point* end = path->flightEnd();
  row("Deflection", fmt::format("{:.1f}°", end != nullptr ? std::abs(end->turn) : 0));
}

void drawOrbitButtons(Workspace& space, FieldEditor& editor) {
  if (button("Circular orbit"))
    editor.attempt("orbit", [](Workspace& own) {
      if (const Draft now = own.tools.draft(); !now.balls.empty())
        own.edit(circularOrbit(own.session, now.balls.front()));
    });
  tooltip("Gives it the velocity of a circle round the heavier ball that pulls it hardest",
          "Gravitation is turned on if need be, and downward gravity off.");
  if (space.session.scene().settings.gravitation != 0) {
    ImGui::SameLine();
    if (button(icon(0xF201) + "  Plot T² against a³")) space.defer(plotOrbits);
    tooltip("Kepler's third law: the period and the size of each path that has closed");
  }
  editor.drawRefusal("orbit");
}

}  // namespace

void drawBalls(Workspace& space) {
  Toolbox& tools = space.tools;
  if (tools.shown.balls.empty()) return;
  const Ball& ball = tools.shown.balls.front();
  const bool isAlone = tools.selection.size() == 1;
  FieldEditor editor(space, {fmt::format("ball {}", ball.id)}, setOnBalls);
  drawRacerFields(space);
  BallValues values(ball, space.headings);
  for (const Field& field : values.fields()) {
    if (isAlone || field.key != "position") editor.draw(field);
  }
  glm::dvec2 momentum(0);
  double energy = 0;
  for (const Ball& own : tools.shown.balls) {
    momentum += own.velocity * own.mass;
    energy += own.mass * (glm::dot(own.velocity, own.velocity) + std::pow(own.spin * own.radius, 2) / 2) / 2;
  }
  ImGui::Spacing();
  row("Momentum",
      fmt::format("{}, {}", quantityText(momentum.x, "", 4), quantityText(momentum.y, "kg m/s", 4)));
  row("Kinetic energy", quantityText(energy, "J", 4));
  ImGui::Spacing();
  if (button(icon(0xF0CE) + "  Add to the table")) space.defer(addToTable);
  ImGui::SameLine();
  if (ball.group < space.session.scene().groups.size() && button("Select its group"))
    space.defer([group = ball.group](Workspace& own) { own.tools.selection = {{Item::Kind::group, group}}; });
  ImGui::NewLine();
  remark("A ball is a disc, with I = ½ m r².");
  if (bool sticks = ballsStick(space.session.scene()); tick("Balls stick together", sticks))
    space.send(withSticking(space.session, sticks));
  tooltip("Any two balls that meet stay together. For a ballistic pendulum, make the target a ball");
  if (!isAlone) return;
  drawPathFields(space, ball);
  if (space.session.simulation().count() > 1) drawOrbitButtons(space, editor);
  if (!tools.paths.earlier().empty() && button("Clear earlier paths")) tools.paths.forgetEarlier();
}

}  // namespace balls
