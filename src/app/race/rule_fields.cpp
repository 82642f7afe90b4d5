#include "app/race/rule_fields.hpp"

#include "app/race/rule_targets.hpp"
#include "engine/size_statistics.hpp"

namespace balls {
namespace {

void drawOccasion(FieldEditor& editor, const Component& component, const HitRule& rule) {
  using When = HitRule::When;
  const Outline outline = component.outline();
  const bool isGate = std::holds_alternative<Monitor>(component.surface);
  const char* const touch = isGate ? "passes it" : "hits it";
  label("When a ball");
  ImGui::SetNextItemWidth(-1);
  const bool leaves = rule.when == When::leaves || component.firesOnLeaving();
  if (beginList("##when", leaves ? "gets out of it" : touch)) {
    if (entry(touch, !leaves)) editor.send("on-hit.when", "hits");
    if ((outline.isClosed || outline.isArc()) && entry("gets out of it", leaves))
      editor.send("on-hit.when", "leaves");
    ImGui::EndCombo();
  }
  editor.drawRefusal("on-hit.when");
}

// For a key that may be left out. It is given `value` when the box is ticked.
void drawOption(FieldEditor& editor, const Field& field, std::string_view name, const std::string& value,
                std::string_view nameOfValue) {
  const std::string key = fmt::format("on-hit.{}", field.key);
  label(name);
  tooltip(field.help);
  if (bool isOn = !field.isAbsent; tick("##" + key, isOn)) editor.send(key, isOn ? value : "");
  if (field.isAbsent) return editor.drawRefusal(key);
  editor.draw(field, "on-hit.", nameOfValue);
}

// They fill the room that the world has round this one, which shrinks if it must, and are then all selected.
void makeRings(Workspace& space, std::size_t index, std::uint32_t count) {
  const Scene& scene = space.session.scene();
  const Component& ring = scene.apparatus.components.at(index);
  const glm::dvec2 room = glm::min(ring.position, scene.settings.size - ring.position);
  // A ball must be able to get wholly out between the last one and the walls.
  const double reach = std::min(room.x, room.y), way = 2.5 * space.session.simulation().sizes().maxRadius;
  const double outermost = std::max(ring.outline().radius, std::clamp(reach - way, 0.6 * reach, 0.9 * reach));
  const double innermost = rounded(std::min(ring.outline().radius, outermost / 3), 3);
  const std::string path = Item{Item::Kind::component, index}.path();
  const std::size_t firstNew = scene.apparatus.components.size();
  space.edit(Set({{path + ".radius", fmt::to_string(innermost)},
                  {path + ".rings", fmt::format("{{ count = {}, spacing = {} }}", count,
                                                rounded((outermost - innermost) / (count - 1), 3))}}));
  Items rings{{Item::Kind::component, index}};
  for (std::size_t k = 0; k + 1 < count; ++k) rings.push_back({Item::Kind::component, firstNew + k});
  space.tools.select(rings);
}

void drawRings(FieldEditor& editor, std::size_t index) {
  ImGui::Separator();
  int& count = *ImGui::GetStateStorage()->GetIntRef(ImGui::GetID("rings"), 10);
  label("Rings");
  if (const auto typed = numberBox("##rings", count, px(44)))
    count = static_cast<int>(std::fmin(std::fmax(toNumber(*typed).value_or(count), 2), 200));
  gap(4);
  if (button("Make rings", false, widthLeft()))
    editor.attempt("rings", [index, wanted = static_cast<std::uint32_t>(count)](Workspace& space) {
      makeRings(space, index, wanted);
    });
  tooltip("So many rings, one round the other, each with this one's rule, notes and motion");
  editor.drawRefusal("rings");
}

}  // namespace

bool isOfRule(const Field& field) {
  return field.key == "on-hit" || field.key == "notes" || field.key == "scale" || field.key == "rings";
}

void drawRule(Workspace& space, FieldEditor& editor, const Fields& fields) {
  const Scene& scene = space.session.scene();
  const std::size_t index = space.tools.selection.front().index;
  const Component& component = scene.apparatus.components[index];
  HitRule rule = component.onHit.value_or(HitRule());
  const Fields own = rule.fields();
  const auto draw = [&](std::string_view key, std::string_view name) {
    editor.draw(*findField(own, key), "on-hit.", name);
  };
  drawOccasion(editor, component, rule);
  draw("spawn", "Add a ball");
  draw("split", "Split it in two");
  draw("grow", "Grow it by ×");
  draw("speed-up", "Speed it up by ×");
  draw("colour", "Paint it");
  drawOption(
      editor, *findField(own, "teleport"), "Teleport it",
      fmt::format("[{}, {}]", rounded(scene.settings.size.x / 2, 3), rounded(0.9 * scene.settings.size.y, 3)),
      "To the point");
  drawOption(editor, *findField(own, "breaks-after"), "Shatter this", "1", "After so many");
  drawRemovals(space, editor, rule);
  drawSettings(space, editor, rule);
  draw("wait", "Then wait");

  ImGui::Separator();
  editor.draw(*findField(fields, "notes"), "", "Notes or MIDI file");
  editor.draw(*findField(fields, "scale"), "", "Or a scale");
  if (std::holds_alternative<Arc>(component.shape) && space.tools.selection.size() == 1)
    drawRings(editor, index);
  if (!component.onHit) return;
  ImGui::Separator();
  if (fold("Limits")) {
    draw("least-speed", "Only faster than");
    if (rule.spawn || rule.split) draw("most-balls", "Most balls");
    if (rule.resizes()) draw("largest", "Largest radius");
    if (rule.resizes()) draw("smallest", "Smallest radius");
    if (rule.speedUp != 1) draw("fastest", "Top speed");
  }
  if (button("Remove the rule")) editor.send("on-hit", "");
}

}  // namespace balls
