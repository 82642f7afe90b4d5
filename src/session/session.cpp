#include "session/session.hpp"

#include "engine/colliders/components.hpp"
#include "io/kernel_trust.hpp"
#include "io/scene_file.hpp"
#include "io/snapshot.hpp"
#include "io/timeline/cues.hpp"
#include "io/timeline/rule_keys.hpp"
#include "model/film/key_references.hpp"
#include "model/matter/references.hpp"
#include "session/edits/live_edits.hpp"
#include "session/edits/scene_changes.hpp"
#include "session/edits/scope.hpp"
#include "session/lesson/dials.hpp"
#include "session/saving.hpp"
#include "session/standing.hpp"
#include "setup/idle_keys.hpp"

namespace balls {

// Throws Error if an edit takes away, or renames, something that the timeline or a rule needs.
static void requireScriptable(const Runner& runner, const Scene& next) {
  const Scene& old = runner.design().scene;
  requireSoundRules(next);
  if (next.timeline.empty()) return;
  const auto namesOf = [](const Scene& scene) {
    std::vector<std::string> names;
    forEachList(scene, [&](Item::Kind, const auto& list) {
      for (const auto& part : list) names.push_back(part.name);
    });
    for (const Component& own : scene.apparatus.components)
      names.push_back(fmt::format("{} {}", own.shape.index(), own.surface.index()));
    return names;
  };
  if (old.timeline == next.timeline && namesOf(old) == namesOf(next)) return;
  Scene start = runner.unscripted(next);
  inContext("the timeline would no longer play", [&] { settleTimeline(start); });
}

Session::Session(Device& device, Scene scene, RunLength length, bool isShown)
    : runner(device, document, std::move(length), isShown) {
  open({std::move(scene)});
}

void Session::apply(Command command) {
  runner.changes_++;
  std::visit(Overloaded{[&](BeginUndoStep&) { beginsStep_ = true; },
                        [&](Undo&) { travel(steps_.done, steps_.undone); },
                        [&](Redo&) { travel(steps_.undone, steps_.done); },
                        [&](auto& other) {
                          if (edit(std::move(other))) letGo();
                        }},
             command);
}

bool Session::edit(Command command) {
  History& history = runner.history_;
  const bool isStep = std::exchange(beginsStep_, false) || std::holds_alternative<Reset>(command) ||
                      std::holds_alternative<Open>(command);
  const Scope scope = scopeOf(command, scene(), simulation());
  std::optional<UndoStep> step = isStep && (scope.run || scope.scene) ? presentStep(scope.run) : std::nullopt;
  const auto* hold = std::get_if<Hold>(&command);
  const bool putsDown = hold != nullptr && hold->targets.empty();
  const std::vector<Component> held = putsDown ? scene().apparatus.components : std::vector<Component>();
  history.noteProgress(simulation());
  const bool hasRestarted = checkAndRestart(command);
  if (!hasRestarted) runner.perform(command, scope.run);

  beginsStep_ = isStep && !scope.run && !scope.scene;
  if (scope.scene) document.noteEdit(scope.builds);
  if (Design::Edits& edits = runner.design_.edits; scope.run && (scope.scene || !hasRestarted))
    edits = std::max(edits, scope.scene ? Design::Edits::building : Design::Edits::play);
  if (putsDown && held != scene().apparatus.components) document.noteEdit(true);
  if (scope.run || scope.scene) steps_.undone.clear();
  const bool replacesFuture = scope.run && history.hasFuture();
  if (replacesFuture) series.dropAfter(history.now().time);
  if (scope.run && !hasRestarted) history.record({history.now().step, std::move(command)}, simulation());
  if (step && !hasRestarted) step->mark.line = history.now().line;
  if (step) steps_.done.push_back(std::move(*step));
  return replacesFuture && !scope.isPull;
}

void Session::letGo() {
  if (simulation().mouse()) edit(SetMouseJoint());
  if (simulation().components().anyHeld()) edit(Hold());
}

bool Session::checkAndRestart(const Command& command) {
  const std::uint64_t starts = runner.starts();
  std::visit(Overloaded{[&](const Set& set) {
                          if (set.has("world.packing"))
                            throw Error("the packing cannot change as a scene runs");
                          checkRevision({changed(scene(), set)});
                        },
                        [&](const Revise& revision) {
                          validate(revision.scene);
                          checkRevision(revision);
                        },
                        [&](const Remove& remove) {
                          Scene next = without(scene(), remove.items);
                          for (const Item item : remove.items) {
                            if (item.kind == Item::Kind::group && item.index < next.groups.size())
                              next.groups[item.index].name.clear();
                          }
                          dropOrphansOfRules(next.apparatus.components, next);
                          requireScriptable(runner, next);
                        },
                        [&](const Reset& own) { reset(own); }, [&](const Open& own) { open(own); },
                        [](const auto& /*gesture*/) {}},
             command);
  return runner.starts() != starts;
}

void Session::checkRevision(const Revise& revision) {
  Design& design = runner.design_;
  Scene next = revision.scene;
  followRenames(scene(), next);
  const Settings& world = scene().settings;
  const bool isNewWorld = next.settings.size != world.size || next.settings.boundary != world.boundary;
  if (isNewWorld && !design.hasRecipe)
    throw Error("the size and the boundary cannot change around balls from a snapshot or a long list");
  requireValid(next.settings, revision);
  requireNoNewIdleKeys(idleKeysOf(scene()), next);
  requireScriptable(runner, next);
  // Before the first step, other groups are made as the scene's file would make them.
  const bool linksNewBalls =
      next.links != scene().links &&
      (!revision.added.empty() || std::ranges::any_of(next.links, [&](const Link& link) {
        return link.ends.ball == simulation().nextId() && link.ends.reachesComponents();
      }));
  // So are groups that keep clear of shapes, where someone is looking and may tie or name their balls.
  const bool makesRoom = basinsDiffer(scene(), next) || (startsUnseen() && placesDiffer(scene(), next));
  const bool isNewStart = (groupsDiffer(scene(), next) || makesRoom) && simulation().steps() == 0 &&
                          design.describesBalls() && revision.changed.empty() && !linksNewBalls;
  if (!isNewWorld && !isNewStart) return;
  if (makesRoom) allowOverlaps(next);
  validate(next);
  start(withStartingIds(design, runner.unscripted(next)));
  changeBalls(design, simulation(), revision.changed);
  addBalls(design, simulation(), revision.added);
  followMatter(design, simulation());
}

void Session::start(const Scene& from) {
  runner.start(from);
  series = {};
}

bool Session::startsUnseen() const {
  constexpr std::uint32_t mostBalls = 10'000;  // more would make the window wait
  const Design& design = runner.design();
  return runner.isShown() && simulation().steps() == 0 && simulation().count() <= mostBalls &&
         design.edits != Design::Edits::play && design.describesBalls() && !runner.isPerforming() &&
         !runner.history().hasFuture();
}

bool Session::isBuiltButNotRun() const {
  return runner.design().edits == Design::Edits::building && startsUnseen();
}

void Session::startAsBuilt() {
  runner.design_.edits = Design::Edits::play;  // if the scene cannot start, the present run goes on
  runner.changes_++;
  start(startingScene(*this));
  // The last steps may bring back no run, but only names and plots, and those go by the balls' new ids.
  for (std::deque<UndoStep>* steps : {&steps_.done, &steps_.undone}) {
    for (auto step = steps->rbegin(); step != steps->rend() && !step->checkpoint.simulation; ++step) {
      Design& other = step->checkpoint.design;
      other = Design(withStartingIds(other, other.scene));
    }
  }
}

void Session::open(const Open& command) {
  admitAllKernels(command.scene);
  requireWorkingControls(command.scene);
  auto source = std::make_shared<Document::Source>(Document::Source{command.scene, command.origin});
  Scene& own = source->opened;
  // From here on, points are shown and set in their frames.
  for (Component& component : own.apparatus.components) component.notation = {};
  if (runner.isShown() && std::exchange(own.view.usualPlots, false) && own.plots.empty())
    own.plots = usualPlots(own);
  if (!own.files.empty() && own.files.front() == own.name) source->file = own.name;
  start(own);
  document = {source};
}

void Session::reset(const Reset& command) {
  Scene from = command.keepsEdits ? startingScene(*this, command.leavesSnapshot) : opened();
  if (command.leavesSnapshot && !command.keepsEdits) from = startBeforeSnapshot(std::move(from));
  if (!command.keepsEdits && !document.isBuilt) from.plots = scene().plots;
  from.view = runner.viewScript().unwound(scene().view);
  from.film.sound = scene().film.sound;
  start(from);
  if (!command.keepsEdits) document = {document.source, document.source->openedRevision};
}

std::optional<UndoStep> Session::presentStep(bool withRun) {
  if (!steps_.makeRoom(withRun ? Checkpoint::likelyBytes(simulation()) : 0,
                       historyBudget(simulation().device())))
    return {};
  runner.history_.noteProgress(simulation());
  return UndoStep{{runner.design(), withRun ? &simulation() : nullptr},
                  document,
                  runner.history().now(),
                  withRun ? series : Series()};
}

void Session::travel(std::deque<UndoStep>& from, std::deque<UndoStep>& to) {
  const bool isUndo = &from == &steps_.done;
  if (from.empty()) throw Error("there is nothing to {}", isUndo ? "undo" : "redo");
  UndoStep step = std::move(from.back());
  from.pop_back();
  auto& [design, copy, bytes] = step.checkpoint;
  if (auto present = presentStep(copy.has_value())) to.push_back(std::move(*present));
  if (copy) {
    if (step.document.source == document.source)
      std::tie(design.scene.view, design.scene.film) = std::tie(scene().view, scene().film);
    runner.takeUp(std::move(*copy), std::move(design));
    series = std::move(step.series);
    series.dropAfter(simulation().time());
    runner.history_.endAt(isUndo ? step.mark : History::Mark());
    runner.history_.noteProgress(simulation());
    beginsStep_ = false;
  } else {
    copyAnnotations(design.scene, runner.design_.scene);
  }
  document = step.document;
  letGo();
}

void Session::beginPerformance() {
  if (!runner.design().hasRecipe)
    throw Error(
        "a performance needs a scene that can start from its own file, and not from a snapshot or a long "
        "list");
  apply(Reset{true});
  runner.design_.performance = {std::make_shared<Scene>(startingScene(*this))};
  runner.isPerforming_ = true;
}

Scene Session::endPerformance() {
  letGo();
  runner.isPerforming_ = false;
  const std::optional<Performance> performance = std::exchange(runner.design_.performance, {});
  if (!performance) throw Error("nothing is left of the performance: its start has been undone");
  return performance->asScene(simulation().time(), scene().film.sound);
}

}  // namespace balls
