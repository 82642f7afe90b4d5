#include "session/runner.hpp"

#include "core/stopwatch.hpp"
#include "engine/colliders/components.hpp"
#include "engine/limits.hpp"
#include "engine/rules/ranking.hpp"
#include "session/edits/live_edits.hpp"
#include "session/edits/scene_changes.hpp"
#include "session/live_events.hpp"
#include "setup/start.hpp"

namespace balls {
namespace {

// What lies outside the History, and so stays as it is when that is replayed.
void keepShown(const Scene& shown, Scene& replayed) {
  copyAnnotations(shown, replayed);
  std::tie(replayed.view, replayed.film) = std::tie(shown.view, shown.film);
}

void followRankings(Simulation& simulation, const Scene& scene) {
  std::vector<std::string> finishes;
  for (const Instrument& own : scene.instruments) {
    if (own.kind == Instrument::Kind::ranking) finishes.push_back(own.finish);
  }
  rankAt(simulation, finishes);
}

// Refuses before the run, where that can be known. Otherwise the emitters are refused when they come to it.
void requireRoomToEmit(const Simulation& simulation, const Scene& scene, const RunLength& length,
                       bool isShown) {
  if (simulation.components().mayRemove() || !scene.timeline.empty() || length.resumed) return;
  const double counted = std::min(length.time, static_cast<double>(length.steps) * simulation.timeStep());
  const double seconds = length.warmup + (length.ends() ? counted : isShown ? 1 : 0);
  requireRoomToEmit(simulation, simulation.emitters(), simulation.time() + seconds);
}

}  // namespace

Runner::Runner(Device& device, const Document& document, RunLength length, bool isShown)
    : device_(&device), document_(&document), length_(std::move(length)), isShown_(isShown) {}

Runner::~Runner() = default;

void Runner::advance(const Until& until) {
  Simulation& simulation = *simulation_;
  if (until.played && schedule_->isCounting()) history_.keepIfDue(design_, simulation, *until.played);
  const Stopwatch watch;
  playCues(until.cues);  // any that an error or the last call has held up
  while (!until.isReached(simulation) && !schedule_->finished()) {
    const std::uint64_t before = simulation.steps();
    const History::Entry* due = history_.due();
    if (due != nullptr && due->step == before) {
      history_.passDue();
      perform(due->command, false);
    } else {
      // An entry that changes the run needs a step that ends at its time. Any other waits for the step that
      // passes it.
      const double stop = design_.script.nextStop(), next = design_.script.nextTime();
      Goal goal = schedule_->nextGoal(until.budget - watch.seconds());
      goal.steps =
          std::min({goal.steps, until.step - before, due != nullptr ? due->step - before : UINT64_MAX});
      goal.time = std::min(goal.time, until.exactly);
      if (!isAbout(stop, goal.time)) goal.time = std::min(goal.time, stop);
      goal.past = std::min(until.past, next < stop ? next : never);
      goal.setting = true;
      followRankings(simulation, design_.scene);
      const Stopwatch batch;
      const std::uint64_t made = simulation.advance(goal);
      schedule_->noteSteps(made, batch.seconds());
    }
    playCues(until.cues);
    replayDue();
    const bool owesStep = until.budget <= 0 && simulation.steps() == before;
    if (!owesStep && !schedule_->affordsStep(until.budget - watch.seconds())) return;
  }
}

void Runner::playCues(double until) {
  if (playDue(design_, *simulation_, until + 1e-11 * std::abs(until))) followOptics();
}

void Runner::replayDue() {
  while (const History::Entry* due = history_.due()) {
    if (due->step > simulation_->steps() || std::holds_alternative<ShortStep>(due->command)) break;
    const Scene shown = design_.scene;
    history_.passDue();
    perform(due->command, true);
    keepShown(shown, design_.scene);
  }
  history_.noteProgress(*simulation_);
}

void Runner::perform(const Command& command, bool changesRun) {
  // A program's edit is about the balls that it has just read, so no more may be emitted first.
  const bool isOfProgram = std::holds_alternative<EditBalls>(command) ||
                           std::holds_alternative<SetVelocities>(command) ||
                           std::holds_alternative<SetInPlace>(command);
  if (changesRun && !isOfProgram) simulation_->catchUp();
  Cue cue = changesRun && design_.performance ? cueOf(command, design_.scene, *simulation_) : Cue();
  followRankings(*simulation_, design_.scene);
  editRunning(design_, *simulation_, command);
  followRankings(*simulation_, design_.scene);
  playRules(design_, *simulation_);  // catching up may have had them fire
  if (std::holds_alternative<ShortStep>(command)) playCues();
  followOptics();
  cue.at = simulation_->time();
  if (design_.performance && cue.changesRun()) design_.performance->cues.add(std::move(cue));
}

void Runner::followOptics() {
  if (!isShown_ || optics_ == design_.scene.optics) return;
  events_ = std::make_unique<LiveEvents>(*simulation_, design_.scene.optics);
  optics_ = design_.scene.optics;
}

void Runner::takeUp(Simulation simulation, Design design) {
  auto running = std::make_unique<Simulation>(std::move(simulation));
  auto events = isShown_ ? std::make_unique<LiveEvents>(*running, design.scene.optics) : nullptr;
  requireRoomToEmit(*running, design.scene, length_, isShown_);
  schedule_ = std::make_unique<Schedule>(*running, length_);
  events_ = std::move(events);
  simulation_ = std::move(running);
  design_ = std::move(design);
  optics_ = design_.scene.optics;
}

void Runner::start(const Scene& scene) {
  takeUp(std::move(*startScene(*device_, scene)), Design(scene));
  history_.clear();
  starts_++;
  design_.idsAtStart = simulation_->nextId();
  if (isPerforming_) design_.performance = {std::make_shared<Scene>(scene)};
  viewScript_ = {scene, scene.timeline};
  playCues();
  showAt(simulation_->time());
  history_.noteProgress(*simulation_);
}

void Runner::reschedule(const RunLength& length) {
  requireRoomToEmit(*simulation_, design_.scene, length, isShown_);
  schedule_ = std::make_unique<Schedule>(*simulation_, length);
}

void Runner::rewindFor(std::uint64_t step, double time, bool isSpoilt) {
  if (history_.empty()) return;
  if (!isSpoilt) history_.noteProgress(*simulation_);
  const History::Keyframe& keyframe = history_.keyframeBefore(step, time);
  const std::uint64_t now = simulation_->steps();
  const bool isBeyond = now > step || simulation_->time() - simulation_->lastStep() >= time;
  if (!isSpoilt && (isBeyond ? now == keyframe.mark.step : now >= keyframe.mark.step)) return;

  *simulation_ = keyframe.checkpoint.simulation->clone();
  simulation_->observers = {};
  const Scene shown = std::exchange(design_, keyframe.checkpoint.design).scene;
  keepShown(shown, design_.scene);
  history_.resumeAt(keyframe);
  changes_++;
  if (isShown_) {
    const bool watchedBalls = events_->watchesBalls();
    events_ = std::make_unique<LiveEvents>(*simulation_, optics_ = design_.scene.optics);
    events_->watchBalls(watchedBalls);
  }
  replayDue();
}

void Runner::showAt(double time) {
  if (viewScript_.timeline() != design_.scene.timeline)
    viewScript_ = {document_->source->opened, design_.scene.timeline};
  viewScript_.followRules(design_.script.ruledView(), design_.scene);
  viewScript_.show(design_.scene.view, time);
}

void Runner::notePerformedView(const ViewSettings& view, double time) {
  if (design_.performance) design_.performance->noteView(view, time, viewScript_);
}

Scene Runner::unscripted(Scene scene) const {
  scene.view = viewScript_.unwound(scene.view);
  return design_.script.unwound(std::move(scene));
}

}  // namespace balls
