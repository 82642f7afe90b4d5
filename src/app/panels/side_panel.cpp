#include "app/panels/side_panel.hpp"

#include "app/lesson/lesson_tab.hpp"
#include "app/panels/field_editor.hpp"
#include "app/panels/matter_fields.hpp"
#include "compute/device.hpp"
#include "engine/stepping/step_limit.hpp"
#include "io/scene_writer.hpp"
#include "layouts/view.h"
#include "model/matter/interactions.hpp"

namespace balls {
namespace {

void drawLegend(const PanelContext& context) {
  const Scene& scene = context.space.session.scene();
  const ViewSettings& view = scene.view;
  const Colouring colouring = view.colouring;
  if (colouring == Colouring::group) {
    const Colours groups = view.paletteColours();
    const std::vector<Emitter>& emitters = scene.apparatus.emitters;
    const std::size_t count = scene.groups.size();
    for (std::size_t k = 0, shown = 0; k <= count + emitters.size() && k < groups.size(); ++k) {
      if (k == count && scene.laterGroup() < count) continue;
      if (k > count && groupOfEmitter(scene.matter(), emitters, k - count - 1, 0) < FIRST_EMITTER_GROUP)
        continue;
      if (shown++ % 3 > 0) ImGui::SameLine();
      swatch(groups.at(k), k == count ? "added"
                                      : titleOf(scene, k < count ? Item{Item::Kind::group, k}
                                                                 : Item{Item::Kind::emitter, k - count - 1}));
    }
  } else if (colouring == Colouring::charge) {
    const Colours stops = view.mapColours();
    swatch(stops.back(), "positive");
    ImGui::SameLine();
    swatch(stops[stops.size() / 2], "neutral");
    ImGui::SameLine();
    swatch(stops.front(), "negative");
  } else if (colouring == Colouring::tension) {
    colourBar(std::vector<std::uint32_t>{TENSION_COLOURS}, context.legend, "N");
  } else if (colouring != Colouring::ball) {
    colourBar(view.mapColours(), context.legend,
              colouring == Colouring::vorticity ? "/s"
              : colouring == Colouring::force   ? "N/m"
              : colouring == Colouring::heat    ? "J"
                                                : "m/s");
  }
}

void drawLook(const PanelContext& context) {
  Workspace& space = context.space;
  FieldEditor editor(space, {"view"});
  ViewSettings view = space.session.scene().view;
  const Fields fields = view.fields();
  const auto firstForFilms = std::ranges::find(fields, "colour-map", &Field::key);
  for (const Field& field : std::span(fields.begin(), firstForFilms)) {
    if (field.key == "time-rate" || field.key == "pause-at-collisions") continue;  // these are by the clock
    if (field.key == "usual-plots") continue;
    if (field.key == "paused") {
      label("Arrow size");
      if (double size = space.tools.arrowSize(); slider("##arrows", size, {0.1, 10}, widthLeft(), true))
        space.tools.setArrowSize(size);
      ImGui::Separator();
    }
    editor.draw(field);
    if (field.key == "colour") drawLegend(context);
  }
  const Names everyday{"palette", "texture", "background", "glow"};
  for (const std::string_view key : everyday) {
    if (key == "glow") {
      editor.drawWithSlider(*findField(fields, key), {0, 3});
    } else {
      editor.draw(*findField(fields, key));
    }
  }
  label("Light theme");
  tick("##light", space.style.light);
  if (!fold("For films")) return;
  FilmSettings film = space.session.scene().film;
  for (const char* key : {"sound", "picture"})
    FieldEditor(space, {"film"}).draw(*findField(film.fields(), key));
  for (const Field& field : std::span(firstForFilms, fields.end())) {
    if (std::ranges::count(everyday, field.key) == 0) editor.draw(field);
  }
}

// Returns whether one was picked.
bool drawParts(Workspace& space) {
  Scene scene = space.session.scene();
  Items items = itemsOf(scene);
  std::erase_if(items, [](Item item) { return item.kind == Item::Kind::plot; });
  label("Description");
  if (auto typed = textBox("##description", scene.description, -1))
    space.send(Set("description", valueText(Field("", &*typed, ""))));
  if (fold("Rays")) {
    FieldEditor editor(space, {"rays"});
    for (const Field& field : scene.optics.fields()) editor.draw(field);
    if (button("Add a material"))
      space.send(Set(fmt::format("materials.{}.name", scene.optics.materials.size()),
                     unusedName(scene, "material")));
  }
  if (button("Add a pair"))
    space.defer([](Workspace& own) { addPair(own, own.session.scene(), std::string(everyBall)); });
  tooltip("How two groups meet: their attraction, bounce and friction");
  bool hasPicked = false;
  ImGui::BeginChild("parts");
  ImGuiListClipper clipper;
  clipper.Begin(static_cast<int>(items.size()));
  while (clipper.Step()) {
    for (const Item item :
         std::span(items).subspan(clipper.DisplayStart, clipper.DisplayEnd - clipper.DisplayStart)) {
      constexpr std::array<char32_t, 12> icons{0,      0xF00A, 0xF096, 0xF0B0, 0xF0EB, 0xF0E4,
                                               0xF0C1, 0xF192, 0xF219, 0xF076, 0,      0xF0E7};
      const std::string text =
          fmt::format("{}  {}", icon(icons.at(static_cast<std::size_t>(item.kind))), titleOf(scene, item));
      const ImVec2 end = ImGui::GetCursorScreenPos() + ImVec2(widthLeft() - px(4), 0);
      const std::string kind = kindTitleOf(scene, item);
      const bool isPicked = entry(text, std::ranges::count(space.tools.selection, item) > 0);
      if (textWidth(text + kind) < widthLeft() - px(12))
        writeAt(end - ImVec2(textWidth(kind), 0), kind, ImGuiCol_TextDisabled);
      hasPicked |= isPicked;
      if (isPicked) space.defer([item](Workspace& own) { own.tools.select({item}); });
    }
  }
  ImGui::EndChild();
  return hasPicked;
}

void drawDetails(const Session& session, FieldEditor& editor, const Fields& fields) {
  const Simulation& simulation = session.simulation();
  if (session.scene().settings.gravityAcross == 0)
    editor.draw(*findField(fields, "gravity"), "", "Gravity in x, y");
  for (const char* key :
       {"dt", "sleep", "seed", "partition", "resize", "static-friction", "stiffness", "belt"})
    editor.draw(*findField(fields, key));
  row("Device", simulation.device().info().name);
  row("Steps",
      fmt::format("{} of {}", withCommas(simulation.steps()), quantityText(simulation.timeStep(), "s", 2)));
  row("Step limit", simulation.stepLimit().name);
  row("Asleep", withCommas(simulation.asleep()));
  row("Rewind memory", fmt::format("{} of {} MiB", session.runner.history().bytes() >> 20,
                                   historyBudget(simulation.device()) >> 20));
}

}  // namespace

// A new count takes a while to make, so it waits for the slider to be let go.
void SidePanel::drawCount(Workspace& space) {
  const auto balls = static_cast<double>(space.playback.measurements().balls);
  FieldEditor editor(space, {"world"});
  const bool isWet = space.session.simulation().hasLiquid();
  label(isWet ? "Particles" : "Balls");
  if (isWet) tooltip("More make the liquid finer, and slower. It fills its region anew");
  const float box = px(76);
  if (double count = draggedCount_.value_or(balls);
      slider("##count", count, {1, space.session.simulation().device().tuning().sliderBalls},
             widthLeft() - box - px(4), true))
    draggedCount_ = std::round(rounded(count, 2));
  std::optional<std::string> wanted;
  if (draggedCount_ && !ImGui::IsItemActive())
    wanted = fmt::format("{:.0f}", *std::exchange(draggedCount_, {}));
  gap(4);
  if (const auto typed = textBox("##typed count",
                                 withCommas(static_cast<std::uint64_t>(draggedCount_.value_or(balls))), box))
    wanted = typed;
  if (wanted) {
    std::erase(*wanted, ',');
    editor.attempt("count",
                   [text = *wanted](Workspace& own) { own.edit(SetCount{parseCount(text, maxBalls)}); });
  }
  editor.drawRefusal("count");
}

void SidePanel::drawWorld(const PanelContext& context) {
  Workspace& space = context.space;
  const Scene& scene = space.session.scene();
  Settings settings = scene.settings;
  const Fields fields = settings.fields();
  const auto field = [&](const char* key) { return *findField(fields, key); };
  FieldEditor editor(space, {"world"});
  if (!scene.description.empty()) {
    remark(scene.description, ImGui::GetColorU32(ImGuiCol_Text));
    ImGui::Separator();
    ImGui::Spacing();
  }
  drawSceneControls(space);
  drawCount(space);
  if (!tops_.contains("gravity")) tops_["gravity"] = 3 * glm::length(gravityWhenOn(space.session));
  Field downward = field("gravity");
  downward.member = &settings.gravity;
  if (settings.gravityAcross == 0) {
    editor.drawWithSlider(downward, {0, tops_["gravity"]});
  } else {
    editor.draw(field("gravity"));
  }
  editor.drawWithSlider(field("restitution"), {0, 1});
  editor.drawWithSlider(field("friction"), {0, 1.5});
  editor.drawWithSlider(field("rolling-resistance"), {0, 0.5});
  editor.draw(field("size"));
  editor.draw(field("boundary"));
  Field thermostat = field("thermostat");
  std::get<Table>(thermostat.member).fields = [] { return Fields(); };
  editor.draw(thermostat);
  if (settings.thermostat) {
    ImGui::Indent(px(10));
    const Fields own = settings.thermostat->fields();
    editor.drawWithSlider(own[0],
                          {0, topOf("temperature", 3 * std::max(settings.thermostat->temperature, 1e-9))},
                          "thermostat.");
    editor.draw(own[1], "thermostat.");
    ImGui::Unindent(px(10));
  }
  int pistons = 0;
  for (std::size_t index = 0; index < scene.apparatus.components.size() && pistons < 2; ++index) {
    const Piston* piston = scene.apparatus.components[index].piston();
    if (piston == nullptr) continue;
    const std::string path = Item{Item::Kind::component, index}.path();
    pistons++;
    Piston copy = *piston;
    FieldEditor own(space, {path});
    own.draw(*findField(copy.fields(), "locked"), "piston.");
    if (piston->force == 0 && !tops_.contains(path)) continue;
    const double top = topOf(path, 4 * piston->force);
    own.drawWithSlider(*findField(copy.fields(), "force"), {top / 8, top}, "piston.", "Piston force");
  }
  editor.drawWithSwitch(field("gravitation"), usualGravitation);
  editor.drawWithSwitch(field("coulomb"), usualCoulomb);
  ImGui::Separator();
  if (!space.session.showsBeamsAlone()) {
    const Measurements& now = space.playback.measurements();
    row("Energy", quantityText(now.energy(), "J", 4));
    row("Temperature, kT", quantityText(now.temperature, "J"));
    row("Collisions", withCommas(now.collisions + now.wallCollisions));
  }
  drawLegend(context);
  if (fold("Details")) drawDetails(space.session, editor, fields);
}

void SidePanel::draw(const PanelContext& context) {
  Workspace& space = context.space;
  const Items& selection = space.tools.selection;
  if (std::exchange(documents_, space.documents) != space.documents) {
    tops_.clear();
    tab_ = worldTab;
  }
  if (std::exchange(lastSelection_, selection) != selection) {
    space.refusal = {};
    tab_ = !selection.empty() ? selectionTab : tab_ == selectionTab ? worldTab : tab_;
  }
  tab_ = segments(Names{"Selection", "World", "Look", "Parts", "Lesson"}, tab_).value_or(tab_);
  ImGui::Spacing();
  if (tab_ == selectionTab) inspector_.draw(space);
  if (tab_ == worldTab) drawWorld(context);
  if (tab_ == lookTab) drawLook(context);
  if (tab_ == partsTab && drawParts(space)) tab_ = selectionTab;
  if (tab_ == lessonTab) drawLessonTab(space);
}

}  // namespace balls
