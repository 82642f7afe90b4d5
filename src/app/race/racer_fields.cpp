#include "app/race/racer_fields.hpp"

#include "app/panels/field_editor.hpp"
#include "io/pictures/badge.hpp"
#include "io/scene_file.hpp"

namespace balls {
namespace {

// `change` is told each selected ball's place among them.
void changeRacers(Workspace& space, const std::function<void(Racer&, std::size_t)>& change) {
  Scene next = space.session.scene();
  std::vector<std::uint32_t> ids = ballsAmong(space.tools.selection);
  std::ranges::sort(ids);
  for (std::size_t k = 0; k < ids.size(); ++k) {
    Racer racer = racerOf(next.racers, ids[k]);
    change(racer, k);
    putRacer(next.racers, std::move(racer));
  }
  space.edit(Revise{next});
}

void giveNames(Workspace& space, const std::string& text) {
  const std::size_t count = ballsAmong(space.tools.selection).size();
  const std::vector<std::string> names = count == 1 ? std::vector{text} : splitAtCommas(text);
  if (names.size() > count)
    throw Error("there are {} names, but only {} balls are selected", names.size(), count);
  changeRacers(space, [&](Racer& racer, std::size_t k) {
    racer.name = k < names.size() ? onOneLine(trimmed(names[k])) : "";
  });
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
  changeRacers(space, [&](Racer& racer, std::size_t /*place*/) { racer.picture = badge; });
}

void drawRacerFields(Workspace& space) {
  const Scene& scene = space.session.scene();
  const std::vector<Ball>& balls = space.tools.shown.balls;
  if (balls.size() > Racer::maxCount) return;
  std::vector<std::string> names;
  bool hasPicture = false;
  for (const Ball& ball : balls) {
    const Racer racer = racerOf(scene.racers, ball.id);
    names.push_back(racer.name);
    hasPicture |= !racer.picture.empty();
  }
  while (!names.empty() && names.back().empty()) names.pop_back();

  FieldEditor editor(space, {"racers"});
  const bool isAlone = balls.size() == 1;
  ImGui::PushID(fmt::format("racer {}", balls.front().id).c_str());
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
