#include "session/session.hpp"

#include "core/stopwatch.hpp"
#include "io/frames/lammps/data.hpp"
#include "io/frames/trajectory.hpp"
#include "io/kernel_trust.hpp"
#include "io/outputs/output_paths.hpp"
#include "io/outputs/saved_scene.hpp"
#include "io/scene_file.hpp"
#include "io/snapshot.hpp"
#include "io/tables/ball_csv.hpp"
#include "io/timeline/cues.hpp"
#include "model/matter/references.hpp"
#include "session/live_edits.hpp"
#include "session/reach.hpp"
#include "setup/idle_keys.hpp"
#include "setup/present_frame.hpp"
#include "setup/start.hpp"

namespace balls {
namespace {

template <typename... Types>
bool isOneOf(const Command& command) {
  return (std::holds_alternative<Types>(command) || ...);
}

// What lies outside the Past, and so stays as it is when that is replayed.
void keepShown(const Scene& shown, Scene& replayed) {
  copyAnnotations(shown, replayed);
  std::tie(replayed.view, replayed.film) = std::tie(shown.view, shown.film);
}

// Before the run, where that can be known. Otherwise the emitters are refused when they come to it.
void requireRoomToEmit(const Simulation& simulation, const Scene& scene, const RunLength& length,
                       bool isShown) {
  if (simulation.components().mayRemove() || !scene.timeline.empty() || length.resumed) return;
  const double counted = std::min(length.time, static_cast<double>(length.steps) * simulation.timeStep());
  const double seconds = length.warmup + (length.ends() ? counted : isShown ? 1 : 0);
  simulation.system().requireRoomToEmit(simulation.system().emitters, simulation.time() + seconds);
}

}  // namespace

Session::Session(Device& device, Scene scene, RunLength length, bool isShown)
    : device_(&device), length_(std::move(length)), isShown_(isShown) {
  perform(Open{std::move(scene)});
}

void Session::takeUp(std::unique_ptr<Simulation> simulation, Design design) {
  auto run = std::make_unique<Run>();
  run->simulation = std::move(simulation);
  run->simulation->dismissWitnesses();
  if (isShown_) run->events.emplace(*run->simulation, run->optics = design.scene.optics);
  requireRoomToEmit(*run->simulation, design.scene, length_, isShown_);
  run->schedule = std::make_unique<Schedule>(*run->simulation, length_);
  run_ = std::move(run);
  design_ = std::move(design);
}

void Session::reschedule(const RunLength& length) {
  requireRoomToEmit(simulation(), scene(), length, isShown_);
  run_->schedule = std::make_unique<Schedule>(simulation(), length);
}

void Session::start(const Scene& from) {
  takeUp(startScene(*device_, from), Design(from));
  design_.idsAtStart = system().state.nextId();
  if (isPerforming_) design_.performance = {std::make_shared<Scene>(from)};
  followScript();
  viewScript_ = {from, from.timeline};
  showAt(simulation().time());
  past_.clear();
  past_.noteProgress(simulation());
  series = {};
  starts_++;
}

Scene Session::startOf(Scene scene) const {
  scene = unscripted(std::move(scene));
  if (!design_.hasRecipe)
    std::tie(scene.groups, scene.snapshot) = std::tie(opened().groups, opened().snapshot);
  return withStartingIds(design_, std::move(scene));
}

Scene Session::firstStart() const {
  Scene start = startOf(scene());
  if (!start.snapshot || start.snapshot->startText.empty()) return start;
  start.groups = unscripted(scene()).groups;
  return startBeforeSnapshot(std::move(start));
}

void Session::noteEdit(bool builds) {
  progress_.revision = ++changes_;
  progress_.isBuilt |= builds;
}

void Session::change(const Revise& revision) {
  Scene next = revision.scene;
  followRenames(scene(), next);
  const Settings& world = scene().settings;
  const bool isNewWorld = next.settings.size != world.size || next.settings.boundary != world.boundary;
  const bool remakesBalls = groupsDiffer(scene(), next);
  if (isNewWorld && !design_.hasRecipe)
    throw Error("the size and the boundary cannot change around balls from a snapshot or a long list");
  requireValid(next.settings, revision);
  requireNoNewIdleKeys(idleKeysOf(scene()), next);
  requireScriptable(scene(), next, [&](const Scene& own) { return unscripted(own); });
  const bool linksNewBalls = !revision.added.empty() && next.links != scene().links;
  if (isNewWorld || (remakesBalls && simulation().steps() == 0 && design_.describesBalls() &&
                     revision.changed.empty() && !linksNewBalls)) {
    requireSound(next);
    start(withStartingIds(design_, unscripted(next)));
    changeBalls(design_, simulation(), revision.changed);
    addBalls(design_, simulation(), revision.added);
    return followMatter(design_, simulation());
  }
  reviseRunning(design_, simulation(), duplicator_, revision);
}

void Session::perform(const Command& command) {
  std::visit(
      Overloaded{[&](const Set& set) {
                   if (set.has("world.packing")) throw Error("the packing cannot change as a scene runs");
                   change({changed(scene(), set)});
                 },
                 [&](const Revise& revision) {
                   requireSound(revision.scene);
                   change(revision);
                 },
                 [&](const Remove& remove) {
                   Scene next = without(scene(), remove.items);
                   for (const Item item : remove.items) {
                     if (item.kind == Item::Kind::group && item.index < next.groups.size())
                       next.groups[item.index].name.clear();
                   }
                   requireScriptable(scene(), next, [&](const Scene& own) { return unscripted(own); });
                   editRunning(design_, simulation(), duplicator_, remove);
                 },
                 [&](const ShortStep& step) {
                   simulation().advance({.steps = 1, .time = step.time});
                   followScript();
                 },
                 [&](const Reset& reset) {
                   Scene from = !reset.leavesSnapshot ? reset.keepsEdits ? startOf(scene()) : opened()
                                : reset.keepsEdits ? firstStart()
                                                      : startBeforeSnapshot(opened());
                   if (!reset.keepsEdits && !progress_.isBuilt) from.plots = scene().plots;
                   from.view = viewScript_.unwound(scene().view);
                   from.film.sound = scene().film.sound;
                   start(from);
                   if (!reset.keepsEdits) progress_ = {progress_.document, document().openedRevision};
                 },
                 [&](const Open& open) {
                   admitAllKernels(open.scene);
                   auto document = std::make_shared<Document>(Document{open.scene, open.origin});
                   // From here on, points are shown and set in their frames.
                   for (Component& component : document->opened.apparatus.components) component.notation = {};
                   if (isShown_ && std::exchange(document->opened.view.usualPlots, false) &&
                       open.scene.plots.empty())
                     document->opened.plots = usualPlots(open.scene);
                   if (!open.scene.files.empty() && open.scene.files.front() == open.scene.name)
                     document->file = open.scene.name;
                   start(document->opened);
                   progress_ = {document};
                 },
                 [&](const Undo&) { travel(steps_.done, steps_.undone); },
                 [&](const Redo&) { travel(steps_.undone, steps_.done); }, [](const Checkpoint&) {},
                 [&](const auto& /*gesture*/) { editRunning(design_, simulation(), duplicator_, command); }},
      command);
  followOptics();
}

std::optional<UndoStep> Session::presentStep(bool withRun) {
  const std::uint64_t bytes = withRun ? duplicator_.bytesOf(simulation()) : 0;
  if (!steps_.makeRoom(bytes, historyBudget(*device_))) return {};
  past_.noteProgress(simulation());
  return UndoStep{{design_, withRun ? std::optional(duplicator_.copy(simulation())) : std::nullopt, bytes},
                  progress_,
                  past_.now(),
                  withRun ? series : Series()};
}

void Session::travel(std::deque<UndoStep>& from, std::deque<UndoStep>& to) {
  if (from.empty()) throw Error("there is nothing to {}", &from == &steps_.done ? "undo" : "redo");
  UndoStep step = std::move(from.back());
  from.pop_back();
  if (auto present = presentStep(step.moment.simulation.has_value())) to.push_back(std::move(*present));
  if (!step.moment.simulation) {
    copyAnnotations(step.moment.design.scene, design_.scene);
    progress_ = step.progress;
    return;
  }
  if (step.progress.document == progress_.document)
    std::tie(step.moment.design.scene.view, step.moment.design.scene.film) =
        std::tie(scene().view, scene().film);
  takeUp(std::make_unique<Simulation>(std::move(*step.moment.simulation)), std::move(step.moment.design));
  progress_ = step.progress;
  series = std::move(step.series);
  series.dropAfter(simulation().time());
  past_.endAt(&from == &steps_.done ? step.mark : Past::Mark());
  past_.noteProgress(simulation());
  followsCheckpoint_ = false;
}

void Session::apply(Command command) {
  changes_++;
  followsCheckpoint_ |= isOneOf<Checkpoint>(command);
  if (isOneOf<Checkpoint>(command)) return;
  // What was being pulled at another moment has no hand on it now.
  bool isElsewhere = isOneOf<Undo, Redo>(command);
  if (isElsewhere) {
    perform(command);
  } else {
    const bool pulls = isOneOf<SetMouseJoint, Hold>(command);
    isElsewhere = edit(std::move(command)) && !pulls;
  }
  if (isElsewhere) letGo();
}

bool Session::edit(Command command) {
  const bool isStep = std::exchange(followsCheckpoint_, false) || isOneOf<Reset, Open>(command);
  const Reach reach = reachOf(command, scene(), system());
  std::optional<UndoStep> step = isStep && (reach.run || reach.scene) ? presentStep(reach.run) : std::nullopt;
  const std::uint64_t starts = starts_;
  const std::uint64_t steps = simulation().steps();
  const bool putsDown = isOneOf<Hold>(command) && std::get<Hold>(command).targets.empty();
  const std::vector<Component> held = putsDown ? scene().apparatus.components : std::vector<Component>();
  past_.noteProgress(simulation());
  reach.run ? performOnRun(command) : perform(command);

  followsCheckpoint_ = isStep && !reach.run && !reach.scene;
  if (reach.scene) noteEdit(reach.builds);
  if (putsDown && held != scene().apparatus.components) noteEdit(true);
  if (reach.run || reach.scene) steps_.undone.clear();
  const bool branches = reach.run && past_.hasFuture();
  if (branches) series.dropAfter(past_.now().time);
  if (reach.run && starts == starts_) past_.record({steps, std::move(command)}, simulation());
  if (step && starts == starts_) step->mark.line = past_.now().line;
  if (step) steps_.done.push_back(std::move(*step));
  return branches;
}

void Session::letGo() {
  if (system().mouse) edit(SetMouseJoint());
  if (system().components().anyHeld()) edit(Hold());
}

void Session::replayDue() {
  for (const Past::Entry* due = nullptr; (due = past_.due()) != nullptr &&
                                         due->step <= simulation().steps() &&
                                         !isOneOf<ShortStep>(due->command);) {
    const Scene shown = scene();
    past_.passDue();
    performOnRun(due->command);
    keepShown(shown, design_.scene);
  }
  past_.noteProgress(simulation());
}

void Session::advance(double seconds, double past, std::uint64_t lastStep, double played) {
  if (schedule().isCounting()) past_.keepIfDue(design_, simulation(), duplicator_, played);
  const Stopwatch watch;
  followScript();  // any that an error has held up
  while (simulation().steps() < lastStep && simulation().time() < past && !schedule().finished()) {
    const Past::Entry* due = past_.due();
    if (due != nullptr && due->step == simulation().steps()) {
      past_.passDue();
      perform(due->command);
    } else {
      advanceToCue(seconds - watch.seconds(), past,
                   std::min(lastStep, due != nullptr ? due->step : UINT64_MAX));
    }
    const bool isAtCue = followScript();
    replayDue();
    if ((due == nullptr && !isAtCue) || watch.seconds() >= seconds) break;
  }
}

void Session::advanceToCue(double seconds, double past, std::uint64_t lastStep) {
  const Script& script = design_.script;
  const double look = script.nextTime() < script.nextStop() ? script.nextTime() : never;
  schedule().advance(seconds, std::min(past, look), lastStep, script.nextStop());
}

bool Session::followScript(double until) {
  const bool hasPlayed = playDue(design_, simulation(), duplicator_, until);
  if (hasPlayed) followOptics();
  return hasPlayed;
}

void Session::followOptics() {
  if (isShown_ && run_->optics != scene().optics)
    run_->events.emplace(simulation(), run_->optics = scene().optics);
}

void Session::runOn(double seconds, double past) {
  const auto follows = [&] { return followScript(past + 1e-11 * std::abs(past)); };
  const Stopwatch watch;
  follows();
  do {
    advanceToCue(seconds - watch.seconds(), past, UINT64_MAX);
  } while (follows() && watch.seconds() < seconds);
}

void Session::advanceTo(Goal goal) {
  do {
    const double stop = design_.script.nextStop(), next = design_.script.nextTime();
    goal.steps -=
        simulation().advance({.steps = goal.steps,
                              .time = isAbout(stop, goal.time) ? goal.time : std::min(goal.time, stop),
                              .past = next < stop ? next : never});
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

void Session::notePerformedView(const ViewSettings& view, double time) {
  if (design_.performance) design_.performance->noteView(view, time, viewScript_);
}

Scene Session::endPerformance() {
  letGo();
  isPerforming_ = false;
  const std::optional<Performance> performance = std::exchange(design_.performance, {});
  if (!performance) throw Error("nothing is left of the performance: its start has been undone");
  return performance->asScene(simulation().time(), scene().film.sound);
}

void Session::rewindFor(std::uint64_t step, double time) {
  if (past_.empty()) return;
  past_.noteProgress(simulation());
  const Past::Keyframe& keyframe = past_.keyframeBefore(step, time);
  const std::uint64_t now = simulation().steps();
  const bool isBeyond = now > step || simulation().time() - system().controller.lastStep() >= time;
  if (isBeyond ? now == keyframe.mark.step : now >= keyframe.mark.step) return;
  Simulation copy = duplicator_.copy(*keyframe.moment.simulation);
  const bool watchedBalls = isShown_ && events().watchesBalls();
  run_->events.reset();
  simulation() = std::move(copy);
  simulation().dismissWitnesses();
  const Scene shown = std::exchange(design_, keyframe.moment.design).scene;
  keepShown(shown, design_.scene);
  if (isShown_) run_->events.emplace(simulation(), run_->optics = scene().optics).watchBalls(watchedBalls);
  past_.resumeAt(keyframe);
  changes_++;
  replayDue();
}

void Session::save(const std::filesystem::path& path, const Warn& warn, const std::string& run) const {
  requireFittingEnding(path, Output::save);
  if (isSnapshotPath(path)) {
    SnapshotNotes notes{provenance(), run};
    // A long list of balls would double the file.
    if (design_.hasRecipe || (opened().snapshot && !opened().snapshot->startText.empty()))
      notes.start = firstStart();
    return writeSnapshot(path, resumable(design_, viewScript_, simulation(), 0), simulation().save(),
                         system().balls(), simulation().time(), std::move(notes));
  }
  if (isTrajectoryPath(path))
    return Trajectory(path).add(frameOf(simulation(), schedule().time()), provenance());
  if (isLammpsDataPath(path))
    return writeLammpsData(path, frameOf(simulation(), schedule().time()), provenance());
  if (endingOf(path) != ".toml") return writeBallCsv(path, system().balls());
  Scene present =
      presentScene(resumable(design_, viewScript_, simulation(), simulation().time()), simulation());
  inContext("a scene lists its balls, which the rest of this timeline cannot work on. Save an .npz snapshot",
            [&] { settleTimeline(present); });
  saveScene(path, std::move(present), provenance(), warn);
}

void Session::saveStart(const std::filesystem::path& path, const Warn& warn) const {
  saveScene(path, withKernelFiles(withStartingIds(design_, unscripted(scene())), path.parent_path()),
            provenance(), warn);
}

void Session::noteSaved(const std::filesystem::path& file) {
  Document& own = *progress_.document;
  own.savedRevision = progress_.revision;
  if (file.empty()) return;
  own.file = file;
  own.origin = file.string();
  own.opened = startOf(scene());
  std::erase_if(own.opened.files, [](const std::filesystem::path& read) { return endingOf(read) != ".cl"; });
  own.opened.files.insert(own.opened.files.begin(), file);
  own.opened.name = file.string();
  own.openedRevision = progress_.revision;
}

}  // namespace balls
