#include "app/race/racer_fields.hpp"

#include "app/panels/field_editor.hpp"
#include "io/pictures/badge.hpp"
#include "io/scene_file.hpp"

namespace balls {
namespace {

// With the balls that the scene starts in any selected group.
std::vector<std::uint32_t> selectedIds(const Workspace& space) {
  const Design& design = space.session.runner.design();
  std::vector<std::uint32_t> ids = ballsAmong(space.tools.selection);
  for (const Item item : space.tools.selection) {
    if (item.kind != Item::Kind::group || item.index >= design.scene.groups.size()) continue;
    const Group& group = design.scene.groups[item.index];
    for (std::uint32_t k = 0; k < group.count && k <= Racer::maxCount; ++k)
      ids.push_back(group.listed.empty() ? design.firstIds[item.index] + k : group.listed[k].id);
  }
  sortUnique(ids);
  return ids;
}

// `change` is told each ball's place among them.
Revise withRacers(Scene scene, std::span<const std::uint32_t> ids,
                  const std::function<void(Racer&, std::size_t)>& change) {
  for (std::size_t k = 0; k < ids.size(); ++k) {
    Racer racer = racerOf(scene.racers, ids[k]);
    change(racer, k);
    putRacer(scene.racers, std::move(racer));
  }
  return {std::move(scene)};
}

void giveNames(Workspace& space, const std::string& text) {
  const std::vector<std::uint32_t> ids = selectedIds(space);
  const std::vector<std::string> names = ids.size() == 1 ? std::vector{text} : splitAtCommas(text);
  if (names.size() > ids.size())
    throw Error("there are {} names, but only {} balls are selected", names.size(), ids.size());
  Revise revision = withRacers(space.session.scene(), ids, [&](Racer& racer, std::size_t k) {
    racer.name = k < names.size() ? onOneLine(trimmed(names[k])) : "";
  });
  // Balls with no colour of their own take one by lot, and rivals should not look alike.
  const Colours palette = revision.scene.view.paletteColours();
  const std::vector<PickedBall> balls = pickBalls(space.session.simulation(), ids);
  if (names.size() > 1 && balls.size() <= palette.size() && space.session.simulation().steps() == 0 &&
      std::ranges::all_of(balls, [](const Ball& ball) { return ball.colour == 0; })) {
    for (std::size_t k = 0; k < balls.size(); ++k)
      revision.changed.emplace_back(BallChange{balls[k], balls[k]}).after.colour = 0xFF000000 | palette[k];
  }
  space.edit(revision);
}

// A camera that shows the whole world has nowhere to go.
void followLeader(Workspace& space, bool follows) {
  const glm::dvec2 world = space.session.scene().settings.size;
  Set set("view.follow", follows ? "leader" : "none");
  const double close = std::max(2.0, std::round(0.6 * std::max(world.x / world.y, world.y / world.x)));
  if (!follows || space.session.scene().view.zoom == 1)
    set.values.emplace_back("view.zoom", fmt::to_string(follows ? close : 1));
  space.edit(set);
}

}  // namespace

void givePicture(Workspace& space, const std::string& file) {
  const std::string bytes = file.empty() ? "" : pictureBytes(file);
  const std::string badge =
      file.empty() ? "" : inContext(file, [&] { return encodeBadge(decodePicture(bytes)); });
  space.edit(withRacers(space.session.scene(), selectedIds(space),
                        [&](Racer& racer, std::size_t /*place*/) { racer.picture = badge; }));
}

void drawRacerFields(Workspace& space) {
  const Scene& scene = space.session.scene();
  const std::vector<std::uint32_t> ids = selectedIds(space);
  if (ids.empty() || ids.size() > Racer::maxCount) return;
  std::vector<std::string> names;
  bool hasPicture = false;
  for (const std::uint32_t id : ids) {
    const Racer racer = racerOf(scene.racers, id);
    names.push_back(racer.name);
    hasPicture |= !racer.picture.empty();
  }
  while (!names.empty() && names.back().empty()) names.pop_back();

  FieldEditor editor(space, {"racers"});
  const bool isAlone = ids.size() == 1 && !space.tools.shown.balls.empty();
  ImGui::PushID(fmt::format("racer {}", ids.front()).c_str());
  label(isAlone ? "Name" : "Names");
  if (const auto typed = textBox("##name", fmt::format("{}", fmt::join(names, ", ")), -1, "",
                                 isAlone ? "none" : "Ruby, Jade, …"))
    editor.attempt("name", [text = *typed](Workspace& own) { giveNames(own, text); });
  editor.drawRefusal("name");
  label("Picture");
  std::optional<std::string> file;
  if (!hasPicture) {
    file = textBox("##picture", "", -1, "", "drop or type a file");
    tooltip("A PNG or JPEG file",
            "Drop it on the window, or type its name. Its middle fills the disc, and turns with it.");
  } else if (button("Remove picture")) {
    file = "";
  }
  if (file)
    editor.attempt("picture",
                   [name = *file](Workspace& own) { givePicture(own, std::string(trimmed(name))); });
  editor.drawRefusal("picture");
  if (bool follows = scene.view.follow == "leader";
      (follows || !scene.racers.empty()) && tick("Camera follows the leader", follows))
    space.defer([follows](Workspace& own) { followLeader(own, follows); });
  ImGui::PopID();
}

}  // namespace balls
