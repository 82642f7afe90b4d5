#include "session/performance.hpp"

#include "engine/measure/queries.hpp"
#include "io/key_paths.hpp"
#include "io/tables/ball_csv.hpp"
#include "io/timeline/cues.hpp"
#include "timeline/differences.hpp"

namespace balls {
namespace {

Cue cueOfRevision(const Revise& revision, const Scene& scene, const FrameState& frame) {
  Cue cue = difference(scene, revision.scene);
  std::vector<Ball> added = revision.added, changed;
  for (std::uint32_t id = 0; Ball & ball : added) ball.id = id++;
  for (auto change = revision.changed.begin();
       const std::optional<Ball>& ball : findBalls(frame, idsOf(revision.changed))) {
    if (ball) changed.push_back(withChange(*ball, *change));
    ++change;
  }
  if (!added.empty()) cue.addedBalls = ballCsvText(added);
  if (!changed.empty()) cue.changedBalls = ballCsvText(changed);
  return cue;
}

}  // namespace

void Performance::noteView(ViewSettings view, double time, const ViewScript& script) {
  auto [then, last] = lastView.value_or(std::pair(time, start->view));
  if (lastView && time <= then) return;
  Cue cue{.at = then,
          .over = time - then,
          .ease = Ease::linear,
          .set = keysBetween(Table::of(&last), Table::of(&view), "view")};
  std::erase_if(cue.set, [&](const auto& value) { return script.hasShown(value.first, view); });
  if (!cue.set.empty()) cues.add(std::move(cue));
  lastView = {time, view};
}

Scene Performance::asScene(double end, bool hasSound) const {
  Scene scene = *start;
  const std::vector<Cue> done = cues.newestFirst();
  std::copy(done.rbegin(), done.rend(), std::back_inserter(scene.timeline.edit()));
  scene.view.paused = scene.view.pauseAtCollisions = false;
  scene.film.sound = hasSound;

  ViewScript script(scene, scene.timeline);
  ViewSettings view = scene.view;
  int tenths = 0;
  for (double time = 0; time < end && tenths < 1'000'000; ++tenths) {
    script.show(view, time);
    time = script.passage(time, 0.1, view.timeRate).end();
  }
  scene.film.seconds = tenths / 10.0;
  return scene;
}

Cue cueOf(const Command& command, const Scene& scene, const FrameState& frame) {
  return std::visit(
      Overloaded{[&](const Set& set) { return difference(scene, changed(scene, set)); },
                 [&](const Revise& revision) { return cueOfRevision(revision, scene, frame); },
                 [](const Remove& remove) {
                   Cue cue;
                   for (const Item item : remove.items) cue.remove.push_back(item.path());
                   return cue;
                 },
                 [](const Hold& hold) {
                   Haul drag{.speed = hold.pace};
                   for (const auto& [index, origin] : hold.targets) {
                     drag.components.push_back(static_cast<double>(index));
                     drag.to.push_back(origin);
                   }
                   return Cue{.drag = drag};
                 },
                 [](const SetMouseJoint& pull) { return Cue{.grab = pull.joint, .letsGo = !pull.joint}; },
                 [](const AddBall& add) { return Cue{.drop = add.point}; },
                 [](const SetCount& wanted) { return Cue{.count = wanted.count}; },
                 [](const Pour& pour) { return Cue{.pour = pour}; },
                 [](const Brush& brush) { return Cue{.brush = brush}; },
                 [](const Place& place) { return Cue{.place = place}; },
                 [](const auto& /*other*/) { return Cue(); }},
      command);
}

void takeBalls(const Cue& cue, const FrameState& frame, Revise& revision) {
  if (!cue.addedBalls.empty()) revision.added = parseBallCsv(cue.addedBalls);
  if (cue.changedBalls.empty()) return;
  const std::vector<Ball> wanted = parseBallCsv(cue.changedBalls);
  for (auto next = wanted.begin(); const std::optional<Ball>& old : findBalls(frame, idsOf(wanted))) {
    Ball ball = *next++;
    if (!old) continue;
    if (ball.radius == 0) ball.radius = old->radius;
    revision.changed.push_back({*old, ball});
  }
}

std::vector<Command> laterCommands(const Cue& cue, Scene scene) {
  std::vector<Command> commands;
  Items items;
  for (const auto& [list, index] : removedBy(scene, cue)) {
    Item item{.index = index};
    while (item.key() != list) item.kind = static_cast<Item::Kind>(static_cast<int>(item.kind) + 1);
    items.push_back(item);
  }
  if (!items.empty()) commands.emplace_back(Remove{items});
  if (cue.grab || cue.letsGo) commands.emplace_back(SetMouseJoint{cue.grab});
  if (cue.drag) {
    Hold hold{.pace = cue.drag->speed};
    for (std::size_t k = 0; k < cue.drag->to.size(); ++k)
      hold.targets.emplace_back(static_cast<std::size_t>(cue.drag->components[k]), cue.drag->to[k]);
    commands.emplace_back(hold);
  }
  if (cue.brush) commands.emplace_back(*cue.brush);
  if (cue.pour) commands.emplace_back(*cue.pour);
  if (cue.place) commands.emplace_back(*cue.place);
  if (cue.drop) commands.emplace_back(AddBall{*cue.drop});
  if (cue.count) commands.emplace_back(SetCount{*cue.count});
  return commands;
}

}  // namespace balls
