#include "session/playback.hpp"

#include "core/stopwatch.hpp"
#include "engine/storage/ball_store.hpp"

namespace balls {
namespace {

std::uint64_t collisionsOf(const Simulation& simulation) {
  const Measurements now = simulation.measure();
  return now.collisions + now.wallCollisions;
}

}  // namespace

// A run with an end is a script's, and would wait for ever if a scene paused it.
Playback::Playback(Device& device, Scene scene, const RunLength& length)
    : session(device, std::move(scene), length, true),
      paused(session.scene().view.paused && !length.ends()),
      measurements_(session.simulation().measure()),
      shownTime_(session.simulation().time()) {}

double Playback::nextStretch(double time) {
  const Simulation& simulation = session.simulation();
  const BallFeatures features = simulation.store().features();
  const double now = simulation.time(), step = simulation.timeStep();
  if (features.contacts || features.hasForces ||
      simulation.count() > simulation.device().tuning().shownBalls || now >= time)
    return time;
  instant_.reset();
  // A step may be twice as long as the one before.
  if (now + step < time) return std::max(time - 2 * step, std::nextafter(now, never));
  instant_ = {simulation.clone(), session.runner.changes()};
  return time;
}

void Playback::bringInstantToShownTime() {
  if (instant_ &&
      (lag() == 0 || instant_->changes != session.runner.changes() || instant_->copy.time() > shownTime_))
    instant_.reset();
  if (instant_) instant_->copy.advanceTo(shownTime_);
}

std::pair<FrameState, double> Playback::shownBalls() const {
  if (instant_ && instant_->changes == session.runner.changes()) return {instant_->copy, 0};
  return {session.simulation(), lag()};
}

void Playback::advance(const Until& until) {
  const Stopwatch watch;
  Until part = until;
  do {
    if (onlooker && !until.isReached(session.simulation())) part.step = std::min(until.step, onlooker());
    part.budget = until.budget - watch.seconds();
    session.runner.advance(part);
    if (part.played) part.played = 0;
  } while (session.simulation().steps() == part.step && !until.isReached(session.simulation()) &&
           watch.seconds() < until.budget);
}

void Playback::headFor(double time, double budget, std::optional<double> played) {
  const Stopwatch watch;
  double past = 0;
  do {
    past = nextStretch(time);
    advance(
        {.budget = budget - watch.seconds(), .past = past, .cues = played ? never : past, .played = played});
    if (played) played = 0;
  } while (past < time && session.simulation().time() >= past && watch.seconds() < budget);
}

bool Playback::playTo(double time, double budget) {
  headFor(time, budget, {});
  shownTime_ = std::min(time, session.simulation().time());
  bringInstantToShownTime();
  session.runner.showAt(shownTime_);
  measurements_ = session.simulation().measure();
  return shownTime_ == time;
}

void Playback::play(double elapsed, double budget) {
  constexpr double longestFrame = 0.1;  // s: after a stall, do not rush to catch up
  Simulation& simulation = session.simulation();
  const double before = std::clamp(shownTime_, simulation.time() - simulation.timeStep(), simulation.time());
  if (goal_ && (goal_->line != history().now().line || !hasWayOn())) goal_.reset();
  if (goal_) {
    advance({.budget = budget, .past = goal_->time, .step = goal_->step, .played = goal_->goesOn ? 0.25 : 0});
    if (simulation.time() >= goal_->time || simulation.steps() >= goal_->step || !hasWayOn()) goal_.reset();
    shownTime_ = simulation.time();
  } else if (paused) {
    // Cancelling an edit needs a checkpoint to go back to.
    if (history().empty()) session.runner.advance({.step = 0, .played = 0});
  } else {
    shownTime_ = session.runner.passage(before, std::min(elapsed, longestFrame)).end();
    if (session.scene().view.pauseAtCollisions && !session.runner.length().ends()) {
      advanceUntilCollision(elapsed, budget);
    } else {
      headFor(shownTime_, budget, elapsed);
    }
  }
  finishFrame(before, elapsed);
}

void Playback::finishFrame(double before, double elapsed) {
  const Simulation& simulation = session.simulation();
  shownTime_ = paused || session.runner.schedule().finished() ? simulation.time()
                                                              : std::min(shownTime_, simulation.time());
  bringInstantToShownTime();
  const bool saidPause = session.scene().view.paused;
  session.runner.showAt(shownTime_);
  paused |= session.scene().view.paused && !saidPause && !session.runner.length().ends();
  if (elapsed > 0) ease(achievedRate_, paused ? 0 : std::max(0.0, shownTime_ - before) / elapsed, elapsed);
  measurements_ = simulation.measure();
}

void Playback::advanceUntilCollision(double elapsed, double budget) {
  Simulation& simulation = session.simulation();
  const std::uint64_t before = collisionsOf(simulation);
  const Stopwatch watch;
  bool wasShort = false;
  do {
    const History::Entry* due = history().due();
    wasShort = due != nullptr && due->step == simulation.steps();
    advance({.budget = 0,
             .past = shownTime_,
             .step = simulation.steps() + 1,
             .played = std::exchange(elapsed, 0)});
    paused = collisionsOf(simulation) > before;
  } while (!paused && simulation.time() < shownTime_ && watch.seconds() < budget);
  if (paused && !wasShort && !history().empty()) stopAtTouch();
}

// The last step has had a collision. It is made again, only as long as it must be to have one.
void Playback::stopAtTouch() {
  Simulation& simulation = session.simulation();
  const std::uint64_t step = simulation.steps() - 1;
  double late = simulation.time();
  session.runner.rewindFor(step, never);
  session.runner.advance({.step = step, .played = 0});
  const std::uint64_t before = collisionsOf(simulation);
  double early = simulation.time();

  for (int halving = 0; halving < 12; ++halving) {
    const double middle = (early + late) / 2;
    simulation.peek([&] {
      simulation.advance({.steps = 1, .time = middle});
      (collisionsOf(simulation) > before ? late : early) = middle;
    });
  }
  session.apply(ShortStep{late});
}

void Playback::recover() {
  const std::uint64_t step = history().now().step;
  paused = true;
  goal_.reset();
  session.runner.rewindFor(step, never, true);
  session.runner.advance({.step = step});
}

void Playback::stepOnce() {
  paused = true;
  goal_.reset();
  advance({.step = session.simulation().steps() + 1, .played = 0});
}

void Playback::seek(Sought goal) {
  paused = true;
  if (history().empty() && session.simulation().steps() > 0 && goal.step < UINT64_MAX)
    throw Error("nothing earlier has been kept");
  session.runner.rewindFor(goal.step, goal.time);
  goal.line = history().now().line;
  goal_ = goal;
}

void Playback::stepBack() {
  const std::uint64_t from = goal_ && goal_->step < UINT64_MAX ? goal_->step : session.simulation().steps();
  seek({.step = from - std::min<std::uint64_t>(from, 1)});
}

void Playback::scrubTo(double time) {
  const bool goesOn = time > history().last().time && !session.scene().timeline.empty();
  seek({.time = goesOn ? time : std::clamp(time, history().first().time, history().last().time),
        .goesOn = goesOn});
}

}  // namespace balls
