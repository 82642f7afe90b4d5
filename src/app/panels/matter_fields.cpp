#include "app/panels/matter_fields.hpp"

#include "app/panels/potential_table.hpp"
#include "editor/presets.hpp"
#include "engine/matter/links.hpp"
#include "io/scene_writer.hpp"
#include "model/matter/interactions.hpp"

namespace balls {
namespace {

// Pairs and links need a name to go by.
std::string nameGiven(Scene& scene, Item item) {
  const std::string unused = unusedName(scene, item.kind == Item::Kind::group ? "group" : "source");
  std::string name;
  visitPart(scene, item, [&](auto& part) { name = part.name = part.name.empty() ? unused : part.name; });
  return name;
}

void linkGroup(Workspace& space, Item item, bool asMesh) {
  Scene next = space.session.scene();
  const std::string name = nameGiven(next, item);
  const auto isIt = [&](const Link& link) {
    return isNameOf(asMesh ? link.ends.mesh : link.ends.chain, name);
  };
  const auto index = static_cast<std::size_t>(std::ranges::find_if(next.links, isIt) - next.links.begin());
  if (index == next.links.size()) {
    const BallSizes usual = usualSizes(space.session);
    next.links.push_back(
        asMesh ? meshOfSprings(name, *usual.mass, 3 * usual.radius.low, usualSpeed(space.session))
               : Link{.name = name, .ends = {.chain = name}});
    space.edit(Revise{next});
  }
  space.tools.select({{Item::Kind::link, index}});
}

void drawSide(FieldEditor& editor, const std::vector<std::string>& names, std::vector<std::string> groups,
              std::size_t side) {
  label(side == 0 ? "Between" : "And");
  ImGui::SetNextItemWidth(-1);
  if (!beginList(side == 0 ? "##first" : "##second", groups.at(side), ImGuiComboFlags_HeightLarge)) return;
  const std::string now = groups.at(side);
  for (const std::string& name : names) {
    groups.at(side) = name;
    if (entry(name, isNameOf(now, name))) editor.send("groups", valueText(Field("", &groups, "")));
  }
  ImGui::EndCombo();
}

}  // namespace

void addPair(Workspace& space, Scene next, const std::string& group) {
  next.pairs.push_back({.groups = {group, group}});
  space.edit(Revise{next});
  space.tools.select({{Item::Kind::pair, next.pairs.size() - 1}});
}

void drawPair(Workspace& space, FieldEditor& editor, const PairRule& rule, const Fields& fields) {
  const Scene& scene = space.session.scene();
  std::vector<std::string> names = groupNames(scene.matter(), scene.apparatus.emitters);
  names.emplace_back(everyBall);
  drawSide(editor, names, rule.groups, 0);
  names.emplace_back(theWalls);
  for (const Component& component : scene.apparatus.components) {
    if (!component.name.empty() && component.isBarrier() && names.size() < 200)
      names.push_back(component.name);
  }
  drawSide(editor, names, rule.groups, 1);
  editor.drawRefusal("groups");
  for (const Field& field : fields) {
    if (field.key == "potential") {
      drawPotential(editor, rule.potential);
    } else if (field.key == "collide") {
      label("They collide");
      tooltip("Or else they pass through each other, as stars do");
      if (bool collides = rule.collide.value_or(true); tick("##collide", collides))
        editor.send("collide", collides ? "" : "false");
      editor.drawRefusal("collide");
    } else if (field.key != "groups" && field.key != "name" &&
               (field.key != "sigma" || rule.lennardJones || rule.sigma)) {
      editor.draw(field, "", field.key == "lennard-jones" ? "Lennard-Jones" : "");
    }
  }
}

void drawLink(Workspace& space, FieldEditor& editor, const Link& link, const Fields& fields) {
  const LinkEnds& ends = link.ends;
  const bool isAlone = space.tools.selection.size() == 1, isSpring = link.kind == Link::Kind::spring;
  const std::map<std::string_view, bool> shows{
      {"name", isAlone},
      {"ball", isAlone && ends.ball},
      {"anchor", isAlone && ends.anchor},
      {"balls", isAlone && !ends.balls.empty()},
      {"chain", isAlone && !ends.chain.empty()},
      {"mesh", isAlone && !ends.mesh.empty()},
      {"components", isAlone && !ends.components.empty()},
      {"at", isAlone && !ends.at.empty()},
      {"over", isAlone && !ends.over.empty()},
      {"pegs", false},
      {"turns", false},
      {"between", false},
      {"lengths", false},
      {"pins", isAlone && !ends.ball && ends.balls.size() != 2 && !ends.reachesComponents()},
      {"length", ends.lengths.empty()},
      {"stiffness", isSpring},
      {"damping", isSpring}};
  for (const Field& field : fields) {
    if (!shows.contains(field.key) || shows.at(field.key)) editor.draw(field);
  }
  if (!isAlone) return;
  const LinkReading& now = space.tools.shown.linkReading;
  ImGui::Spacing();
  if (now.whole != 1) row("Unbroken", withCommas(now.whole));
  if (now.broken > 0) row("Broken", withCommas(now.broken));
  if (now.whole > 0) row(now.whole > 1 ? "Most tension" : "Tension", quantityText(now.tension, "N", 4));
}

void drawMatterField(Workspace& space, FieldEditor& editor, const BallMaterial& material,
                     const Fields& fields, const Field& field) {
  constexpr std::array ofBalls{
      "layout", "restitution", "friction", "static-friction", "rolling-resistance", "takes-added", "overlap"};
  if (field.key != "liquid") {
    const bool isIdle = std::ranges::count(ofBalls, field.key) > 0 || field.key == "density" ||
                        (field.key == "mass" && field.isAbsent);
    if (!material.liquid || !isIdle)
      editor.draw(field, "", material.liquid && field.key == "count" ? "Particles" : "");
    return;
  }
  label("Liquid");
  tooltip("The balls are particles of a liquid");
  if (bool isLiquid = material.liquid.has_value(); tick("##liquid", isLiquid))
    editor.send("liquid",
                [isLiquid, items = space.tools.selection](const Session& session, const std::string& table) {
                  return liquidSwitch(session, *std::ranges::find(items, table, &Item::path), isLiquid);
                });
  editor.drawRefusal("liquid");
  if (!material.liquid) return;
  if (const auto density = std::ranges::find(fields, "density", &Field::key); density != fields.end()) {
    Field plain = *density;
    plain.help = "What is less dense floats on it. Water has 1000";
    editor.draw(plain);
  }
  for (const Field& own : fieldsOf(std::get<Table>(field.member))) editor.draw(own, "liquid.");
}

void drawDensity(FieldEditor& editor, const BallSizes& sizes, Field field) {
  double density = sizes.mass ? *sizes.mass / discArea(sizes.radius.low) : sizes.density;
  field.member = &density;
  field.isAbsent = sizes.mass && sizes.radius.low != sizes.radius.high;
  field.ifAbsent = "by the mass";
  editor.draw(field);
}

void drawSprings(Workspace& space, const std::string& group) {
  const std::vector<Link>& links = space.session.scene().links;
  const auto found = std::ranges::find_if(links, [&](const Link& own) {
    return own.kind == Link::Kind::spring && !own.ends.mesh.empty() && isNameOf(own.ends.mesh, group);
  });
  if (found == links.end()) return;
  Link springs = *found;
  const Fields fields = springs.fields();
  FieldEditor editor(space, {Item{Item::Kind::link, static_cast<std::size_t>(found - links.begin())}.path()});
  for (const char* key : {"stiffness", "damping"}) editor.draw(*findField(fields, key));
}

void drawMatterButtons(Workspace& space) {
  const Item item = space.tools.selection.front();
  if (button("Attraction")) {
    space.defer([item](Workspace& own) {
      Scene next = own.session.scene();
      const std::string name = nameGiven(next, item);
      addPair(own, next, name);
    });
  }
  tooltip("Adds a pair, which says how these balls meet each other or something else");
  if (item.kind != Item::Kind::group) return;
  for (const bool asMesh : {false, true}) {
    ImGui::SameLine();
    if (button(asMesh ? "Mesh" : "Chain")) space.defer([=](Workspace& own) { linkGroup(own, item, asMesh); });
    tooltip(asMesh ? "Ties each ball to its neighbours with springs"
                   : "Ties each ball to the next with a rod");
  }
}

}  // namespace balls
