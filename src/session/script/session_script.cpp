// The part of a Session that plays its timeline, and records one.
#include "core/stopwatch.hpp"
#include "io/key_paths.hpp"
#include "io/timeline/cues.hpp"
#include "session/script/restyle.hpp"
#include "session/session.hpp"

namespace balls {

void Session::play(const Cue& cue) {
  simulation().catchUp();
  if (!cue.set.empty() || !cue.add.empty() || !cue.addedBalls.empty() || !cue.changedBalls.empty()) {
    Revise revision{withAdditions(scene(), cue)};
    takeBalls(cue, system(), revision);
    if (!cue.remakes) changeInPlace(simulation(), design_.scene, revision.scene);
    change(revision, false);
  }
  for (const Command& command : laterCommands(cue, cue.remove.empty() ? Scene() : scene()))
    perform(command, false);
}

bool Session::followScript() {
  const double now = simulation().time();
  bool hasPlayed = false;
  for (double due = 0; (due = design_.script.nextTime()) <= now || isAbout(due, now); hasPlayed = true)
    inContext(fmt::format("the timeline, at {:g} s", due),
              [&] { play(design_.script.takeNext(scene(), now)); });
  return hasPlayed;
}

void Session::runOn(double seconds, double past) {
  const auto follows = [&] { return simulation().time() <= past + 1e-11 * std::abs(past) && followScript(); };
  const Stopwatch watch;
  follows();
  do {
    schedule().advance(seconds - watch.seconds(), past, UINT64_MAX, design_.script.nextTime());
  } while (follows() && watch.seconds() < seconds);
}

void Session::advanceTo(Goal goal) {
  do {
    goal.steps -= simulation().advance({goal.steps, std::min(goal.time, design_.script.nextTime())});
  } while (followScript());
}

void Session::showAt(double time) {
  if (viewScript_.timeline() != scene().timeline) viewScript_ = {opened(), scene().timeline};
  viewScript_.show(design_.scene.view, time);
}

Scene Session::unscripted(Scene scene) const {
  scene.view = viewScript_.unwound(scene.view);
  return design_.script.unwound(std::move(scene));
}

Scene Session::resumable(double origin) const {
  Scene saved = scene();
  saved.view = viewScript_.unwound(saved.view);
  saved.timeline = design_.script.rest(simulation().time(), origin);
  if (saved.film.pictureAt) saved.film.pictureAt = std::max(*saved.film.pictureAt - origin, 0.0);
  if (!system().components().anyHeld()) return saved;
  for (std::size_t index = 0; const Component& own : system().components().standing())
    saved.apparatus.components[index++].position =
        glm::clamp(own.position, glm::dvec2(0), saved.settings.size);
  return saved;
}

void Session::performOnRun(const Command& command) {
  const std::uint64_t starts = starts_;
  simulation().catchUp();
  Cue cue = design_.performance ? cueOf(command, scene(), system()) : Cue();
  perform(command);
  cue.at = simulation().time();
  if (design_.performance && starts == starts_ && cue.changesRun())
    design_.performance->cues.add(std::move(cue));
}

void Session::beginPerformance() {
  if (!design_.hasRecipe)
    throw Error(
        "a performance needs a scene that can start from its own file, and not from a snapshot or a long "
        "list");
  apply(Reset{true});
  design_.performance = {std::make_shared<Scene>(startingScene())};
  isPerforming_ = true;
}

void Session::notePerformedView(ViewSettings view, double time) {
  if (!design_.performance) return;
  auto [then, last] =
      design_.performance->lastView.value_or(std::pair(time, design_.performance->start->view));
  if (design_.performance->lastView && time <= then) return;
  Cue cue{.at = then,
          .over = time - then,
          .ease = Ease::linear,
          .set = keysBetween(Table::of(&last), Table::of(&view), "view")};
  std::erase_if(cue.set, [&](const auto& value) { return viewScript_.hasShown(value.first, view); });
  if (!cue.set.empty()) design_.performance->cues.add(std::move(cue));
  design_.performance->lastView = {time, view};
}

Scene Session::endPerformance() {
  letGo();
  isPerforming_ = false;
  const std::optional<Performance> performance = std::exchange(design_.performance, {});
  if (!performance) throw Error("nothing is left of the performance: its start has been undone");
  Scene film = *performance->start;
  const std::vector<Cue> cues = performance->cues.newestFirst();
  film.timeline.edit().insert(film.timeline.edit().end(), cues.rbegin(), cues.rend());
  film.view.paused = film.view.pauseAtCollisions = false;
  film.film.sound = scene().film.sound;

  // As many seconds of play as it takes to get here.
  constexpr double tick = 0.1;
  ViewScript script(film, film.timeline);
  ViewSettings view = film.view;
  int ticks = 0;
  for (double time = 0; time < simulation().time() && ticks < 1'000'000; ++ticks) {
    script.show(view, time);
    time = script.passage(time, tick, view.timeRate).end();
  }
  film.film.seconds = ticks / (1 / tick);
  return film;
}

}  // namespace balls
