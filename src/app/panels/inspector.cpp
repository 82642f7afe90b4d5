#include "app/panels/inspector.hpp"

#include "app/gui/captions.hpp"
#include "app/panels/ball_fields.hpp"
#include "app/panels/force_fields.hpp"
#include "app/panels/matter_fields.hpp"
#include "app/panels/mechanism_readings.hpp"
#include "app/race/racer_fields.hpp"
#include "app/race/rule_fields.hpp"
#include "core/sums.hpp"
#include "editor/presets.hpp"
#include "geometry/pieces.hpp"
#include "io/scene_writer.hpp"

namespace balls {
namespace {

// What several things could not share.
bool isOwn(std::string_view key) {
  return key == "name" || key == "position" || key == "points" || key == "line" || key == "region";
}

// What few need of a group or a source, and lies under a fold.
bool isSeldom(Item::Kind kind, const Field& field) {
  constexpr std::array keys{"overlap", "fixed", "takes-added", "past", "text", "image", "traced"};
  return (kind == Item::Kind::group || kind == Item::Kind::emitter) &&
         std::ranges::count(keys, field.key) > 0;
}

// Whether it belongs on the second of a group's two pages.
bool isOfMotion(const Field& field) {
  constexpr std::array keys{"orbit", "propulsion", "temperature", "speed", "equal-speeds", "drift", "swirl"};
  return std::ranges::count(keys, field.key) > 0;
}

void drawLength(FieldEditor& editor, const Component& segment, Item item) {
  const Points points = segment.outline().points;
  label("Length");
  if (const auto typed = numberBox("##length", glm::distance(points[0], points[1]), widthLeft(), "m")) {
    editor.send("length", [=, text = *typed](const Session&, const std::string&) {
      const glm::dvec2 middle = (points[0] + points[1]) / 2.0;
      const glm::dvec2 half =
          glm::normalize(points[1] - points[0]) * parseSum(text, lengthRange.low, lengthRange.high) / 2.0;
      return Set(item.path() + ".points",
                 fmt::format("[[{}, {}], [{}, {}]]", middle.x - half.x, middle.y - half.y, middle.x + half.x,
                             middle.y + half.y));
    });
  }
  editor.drawRefusal("length");
}

void drawFinishes(FieldEditor& editor, const Scene& scene, Item item) {
  const Component& component = scene.apparatus.components[item.index];
  const std::string_view kind = kindOf(component.surface).name;
  const bool isCold = colourOf(scene, item.index) == coldColour;
  const Names kinds{"solid",   isCold ? "" : "thermal", isCold ? "thermal" : "", "drain", "monitor",
                    "boundary"};
  const auto lit = static_cast<std::size_t>(std::ranges::find(kinds, kind) - kinds.begin());
  for (const std::size_t first : {0, 3}) {
    if (const auto pressed = segments(std::span(finishNames).subspan(first, 3), lit - first)) {
      editor.send("finish",
                  [finish = finishNames[first + *pressed]](const Session& session, const std::string& table) {
                    return finishFor(session, session.scene(),
                                     parseCount(table.substr(table.find('.') + 1), UINT32_MAX), finish);
                  });
    }
  }
  editor.drawRefusal("finish");
  ImGui::Spacing();
}

void sendFree(FieldEditor& editor, bool isFree) {
  editor.attempt("free", [isFree](Workspace& space) {
    space.tools.commit([&](Draft& draft) {
      for (const Item item : space.tools.selection) setFree(space.session, draft.scene, item.index, isFree);
    });
  });
}

void drawMotion(FieldEditor& editor, const Component& component, const Fields& fields) {
  const Names keys{"", "rotate", "oscillate", "piston", "body"};
  const std::size_t now = component.motion.index();
  if (component.interface() != nullptr && component.body() == nullptr)
    return remark("A shape that is filled with a material moves only if it is free.");
  if (const auto pressed = segments(Names{"Still", "Turns", "Swings", "Piston"}, now);
      pressed && pressed != now) {
    if (component.body() != nullptr) sendFree(editor, false);
    editor.send("motion", [next = keys[*pressed], last = keys[now]](const Session& session,
                                                                    const std::string& table) {
      return next.empty() ? Set(fmt::format("{}.{}", table, last), "") : presenceFor(session, table, next);
    });
  }
  editor.drawRefusal("motion");
  ImGui::Spacing();
  if (now == 0) return;
  const Field& field = *findField(fields, keys[now]);
  const auto* table = std::get_if<Table>(&field.member);
  if (table == nullptr) return editor.draw(field);
  double density = component.body() != nullptr ? bulkOf(component).mass / areaOfMatter(component) : 0;
  for (Field own : fieldsOf(*table)) {
    if (own.key == "density") own.member = &density;
    if (own.key != "overlap") editor.draw(own, fmt::format("{}.", field.key));
  }
}

// A name among those that the scene has for it.
void drawNameList(FieldEditor& editor, const Field& field, const std::vector<Column>& names) {
  const std::string key(field.key);
  const std::string& now = *std::get<std::string*>(field.member);
  const auto chosen = std::ranges::find(names, now, &Column::key);
  label(captionOf(key));
  ImGui::SetNextItemWidth(-1);
  if (!beginList(("##" + key), (chosen != names.end() ? chosen->label : now), ImGuiComboFlags_HeightLarge))
    return;
  for (Column name : names) {
    if (entry(name.label, name.key == now)) editor.send(key, valueText(Field("", &name.key, "")));
  }
  ImGui::EndCombo();
}

void drawInstrumentField(Workspace& space, FieldEditor& editor, const Field& field) {
  if (field.key == "quantity") return drawNameList(editor, field, space.recorder.columns());
  if (field.key == "kind") return;
  if (field.key == "text" && std::exchange(space.awaitsWords, false)) ImGui::SetKeyboardFocusHere();
  if (field.key != "start" && field.key != "stop" && field.key != "finish") return editor.draw(field);
  std::vector<Column> gates{{"", "by hand", ""}};
  for (const Component& own : space.session.scene().apparatus.components) {
    if (std::holds_alternative<Monitor>(own.surface) && !own.name.empty())
      gates.push_back({own.name, own.name, ""});
  }
  drawNameList(editor, field, gates);
}

void drawProfileButton(FieldEditor& editor, Item item) {
  ImGui::Spacing();
  if (button(icon(0xF201) + "  Plot its profile"))
    editor.attempt("plot", [item](Workspace& space) {
      Scene next = space.session.scene();
      Instrument& gauge = next.instruments.at(item.index);
      if (gauge.profile == Instrument::Profile::none) gauge.profile = Instrument::Profile::y;
      next.plots.push_back({.kind = PlotSettings::Kind::profile, .y = profileColumns(gauge).front().key});
      space.edit(Revise{next});
    });
  tooltip("The density, velocity or stress in slices of it");
  editor.drawRefusal("plot");
}

void drawComponent(Workspace& space, FieldEditor& editor, Component& component, const Fields& fields,
                   std::size_t& page) {
  const Item item = space.tools.selection.front();
  const bool isAlone = space.tools.selection.size() == 1;
  page = segments(Names{"Shape", "Surface", "Motion", "Rule"}, page).value_or(page);
  ImGui::Separator();
  editor.drawRefusal("free");
  if (page == 3) return drawRule(space, editor, fields);
  if (page == 2) drawMotion(editor, component, fields);
  if (page == 2) return drawBodyReadings(space);
  if (page == 1) drawFinishes(editor, space.session.scene(), item);
  const Outline outline = component.outline();
  std::size_t own = 0;
  for (const Field& field : fields) {
    own = field.key == "material" || field.key == "colour" ? 1 : field.key == "rotate" ? 2 : own;
    const bool isIdle = field.key == "traced" || isOfRule(field) || field.key == "glide" ||
                        (field.key == "material" && component.interface() == nullptr) ||
                        (field.key == "fill" && !outline.isClosed) ||
                        (field.key == "stagger" && component.copies.repeat.y == 1);
    if (own != page || isIdle || (!isAlone && isOwn(field.key))) continue;
    editor.draw(field);
    if (field.key == "angle" && isAlone && std::holds_alternative<Segment>(component.shape))
      drawLength(editor, component, item);
  }
  if (isAlone && page < 2 && outline.edges() > 1 && outline.ringEnds.empty() &&
      component.interface() == nullptr && !component.moves()) {
    ImGui::Spacing();
    if (button("Split into walls"))
      space.defer([item](Workspace& into) {
        into.edit(Revise{withEdgesApart(into.session.scene(), item.index)});
        into.tools.select({});
        into.note("Each side is now a wall of its own. Click one to give it a surface", 6);
      });
    tooltip("So that each side can have its own surface");
  }
}

}  // namespace

std::string kindTitleOf(const Scene& scene, Item item) {
  constexpr std::array kinds{"Ball", "Group", "Shape",    "Source", "Lamp", "Instrument",
                             "Link", "Joint", "Material", "Pair",   "Plot", "Field"};
  std::string kind = kinds.at(static_cast<std::size_t>(item.kind));
  visitPart(scene, item, [&]<typename Part>(const Part& part) {
    if constexpr (std::is_same_v<Part, Component>)
      kind = std::holds_alternative<Monitor>(part.surface) ? "Counter"
             : std::holds_alternative<Segment>(part.shape) ? "Wall"
                                                           : captionOfChoice(kindOf(part.shape).name);
    if constexpr (std::is_same_v<Part, Link> || std::is_same_v<Part, Instrument> ||
                  std::is_same_v<Part, Joint>)
      kind = inWords(Part::kindNames.at(static_cast<std::size_t>(part.kind)));
  });
  return kind;
}

std::string titleOf(const Scene& scene, Item item) {
  std::string name;
  visitPart(scene, item, [&]<typename Part>(const Part& part) {
    name = part.name;
    if constexpr (std::is_same_v<Part, PairRule>) {
      if (name.empty()) name = fmt::format("{}", fmt::join(part.groups, " and "));
    }
  });
  return name.empty() ? fmt::format("{} {}", kindTitleOf(scene, item),
                                    item.index + (item.kind == Item::Kind::ball ? 0 : 1))
                      : name;
}

void Inspector::draw(Workspace& space) {
  const Items& selection = space.tools.selection;
  if (selection.empty()) {
    heading("Nothing is selected");
    return remark(
        "With the Pointer (S), click a ball, a wall, a source or an instrument, or drag a box around "
        "several. Shift adds to the selection. The Parts tab lists them all.");
  }
  const Item first = selection.front();
  const bool areAlike = std::ranges::all_of(selection, [&](Item item) { return item.kind == first.kind; }),
             areShapes = areAlike && first.kind == Item::Kind::component;
  const std::string title = selection.size() == 1 ? titleOf(space.session.scene(), first)
                                                  : fmt::format("{} things", selection.size());
  ImGui::PushFont(fontOf(Font::heading));
  plain(shortened(title, widthLeft() - px(areShapes ? 138 : 68)));
  ImGui::PopFont();
  enrol("text", "Selected", title);
  std::vector<std::string> paths;
  for (const Item item : selection) paths.push_back(item.path());
  FieldEditor editor(space, paths);
  if (areShapes && first.index < space.session.scene().apparatus.components.size()) {
    alignRight(px(132));
    if (bool isFree = space.session.scene().apparatus.components[first.index].body() != nullptr;
        tick("Free", isFree))
      sendFree(editor, isFree);
    tooltip("A free shape falls, turns and is pushed. Motion has its mass");
  }
  alignRight(px(62));
  actionButton(space, icon(0xF24D, "+"), "Ctrl+D", 28);
  ImGui::SameLine();
  actionButton(space, icon(0xF014, "x"), "Delete", 28);
  if (!areAlike) return remark("They are of different kinds, so they have no values in common.");
  if (first.kind == Item::Kind::ball) return drawBalls(space);
  visitPart(space.session.scene(), first, [&]<typename Part>(Part part) {
    const Fields fields = fieldsOf(Table::of(&part));
    if constexpr (std::is_same_v<Part, Component>) return drawComponent(space, editor, part, fields, page_);
    if constexpr (std::is_same_v<Part, PairRule>) return drawPair(space, editor, part, fields);
    if constexpr (std::is_same_v<Part, Link>) return drawLink(space, editor, part, fields);
    if constexpr (std::is_same_v<Part, Group>) {
      groupPage_ = segments(Names{part.material.liquid ? "Liquid" : "Balls", "Motion"}, groupPage_)
                       .value_or(groupPage_);
      ImGui::Separator();
      for (const Field& field : fields) {
        if (groupPage_ == 1 && isOfMotion(field)) editor.draw(field);
      }
      if (groupPage_ == 1) return;
    }
    for (const Field& field : fields) {
      if (first.kind == Item::Kind::group && isOfMotion(field)) continue;
      const auto* list = std::get_if<BallTable>(&field.member);
      if (list != nullptr && !list->isFile && list->group->hasTable)
        row("Listed", ballsText(list->group->count));
      const bool hasNoLine = field.key == "line" && std::get<Points*>(field.member)->empty();
      if constexpr (std::is_same_v<Part, Group>) {
        if (field.key == "names" && !part.material.liquid) drawRacerFields(space);
      }
      if (field.key == "names" || field.key == "pictures") continue;
      if (list != nullptr || hasNoLine || isSeldom(first.kind, field) ||
          (selection.size() > 1 && isOwn(field.key)))
        continue;
      if constexpr (std::is_same_v<Part, Group> || std::is_same_v<Part, Emitter>) {
        if (field.key == "density" && !part.material.liquid) {
          drawDensity(editor, part.sizes, field);
          if (first.kind == Item::Kind::group && selection.size() == 1) drawSprings(space, part.name);
        } else {
          drawMatterField(space, editor, part.material, fields, field);
        }
      } else if (first.kind == Item::Kind::instrument) {
        drawInstrumentField(space, editor, field);
      } else {
        editor.draw(field);
      }
    }
    if constexpr (std::is_same_v<Part, Instrument>) {
      if (part.kind == Instrument::Kind::gauge && selection.size() == 1) drawProfileButton(editor, first);
    }
    if constexpr (std::is_same_v<Part, ForceField>) explainField(space, part);
    if constexpr (std::is_same_v<Part, Joint>) drawJointReadings(space, part);
    if constexpr (std::is_same_v<Part, Group> || std::is_same_v<Part, Emitter>) {
      if (selection.size() == 1 && !part.material.liquid) drawMatterButtons(space);
      if (!fold("More")) return;
      for (const Field& field : fields) {
        if (isSeldom(first.kind, field) && field.key != "traced")
          drawMatterField(space, editor, part.material, fields, field);
      }
    }
  });
}

}  // namespace balls
