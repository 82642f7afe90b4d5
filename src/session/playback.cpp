#include "session/playback.hpp"

#include "core/stopwatch.hpp"

namespace balls {
namespace {

std::uint64_t collisionsOf(Simulation& simulation) {
  const Measurements now = simulation.measure();
  return now.collisions + now.wallCollisions;
}

}  // namespace

// A run with an end is a script's, and would wait for ever if a scene paused it.
Playback::Playback(Device& device, Scene scene, const RunLength& length)
    : session(device, std::move(scene), length, true),
      paused(session.scene().view.paused && !length.ends()),
      duplicator_(device),
      measurements_(session.simulation().measure()),
      shownTime_(session.simulation().time()) {}

void Playback::passTime(double time, double budget, const std::function<void(double, double)>& advance) {
  const Stopwatch watch;
  const auto now = [&] { return session.simulation().time(); };
  const auto step = [&] { return session.simulation().timeStep(); };
  const BallFeatures features = session.system().state.features();
  const bool isGas = !features.contacts && !features.pulled &&
                     session.simulation().count() <= session.system().device->tuning().shownBalls;
  if (isGas && now() < time) {
    instant_.reset();
    // A step may be twice as long as the one before.
    while (now() + step() < time && !session.schedule().finished()) {
      const double past = std::max(time - 2 * step(), std::nextafter(now(), never));
      advance(past, budget - watch.seconds());
      if (now() < past || watch.seconds() > budget) return;
    }
    if (now() < time) {
      instant_ = {duplicator_.copy(session.simulation()), session.changes()};
      instant_->copy.dismissWitnesses();
    }
  }
  advance(time, budget - watch.seconds());
}

void Playback::bringInstantToShownTime() {
  if (instant_ &&
      (lag() == 0 || instant_->changes != session.changes() || instant_->copy.time() > shownTime_))
    instant_.reset();
  if (instant_) instant_->copy.advanceTo(shownTime_);
}

std::pair<const System&, double> Playback::shownBalls() const {
  if (instant_ && instant_->changes == session.changes()) return {instant_->copy.system(), 0};
  return {session.system(), lag()};
}

bool Playback::playTo(double time, double budget) {
  passTime(time, budget, [&](double past, double seconds) { session.runOn(seconds, past); });
  shownTime_ = std::min(time, session.simulation().time());
  bringInstantToShownTime();
  session.showAt(shownTime_);
  measurements_ = session.simulation().measure();
  return shownTime_ == time;
}

void Playback::play(double elapsed, double budget) {
  constexpr double longestFrame = 0.1;  // s: after a stall, do not rush to catch up
  Simulation& simulation = session.simulation();
  const double before = std::clamp(shownTime_, simulation.time() - simulation.timeStep(), simulation.time());
  if (goal_ && (goal_->line != session.past().now().line || !hasWayOn())) goal_.reset();
  if (goal_) {
    session.advance(budget, goal_->time, goal_->step, goal_->goesOn ? 0.25 : 0);
    if (simulation.time() >= goal_->time || simulation.steps() >= goal_->step || !hasWayOn()) goal_.reset();
    shownTime_ = simulation.time();
  } else if (!paused) {
    shownTime_ = session.passage(before, std::min(elapsed, longestFrame)).end();
    if (session.scene().view.pauseAtCollisions && !session.length().ends()) {
      advanceUntilCollision(elapsed, budget);
    } else {
      double played = elapsed;
      passTime(shownTime_, budget, [&](double past, double seconds) {
        session.advance(seconds, past, UINT64_MAX, std::exchange(played, 0));
      });
    }
  }
  shownTime_ =
      paused || session.schedule().finished() ? simulation.time() : std::min(shownTime_, simulation.time());
  bringInstantToShownTime();
  const bool saidPause = session.scene().view.paused;
  session.showAt(shownTime_);
  paused |= session.scene().view.paused && !saidPause && !session.length().ends();
  if (elapsed > 0) ease(achievedRate_, paused ? 0 : std::max(0.0, shownTime_ - before) / elapsed, elapsed);
  measurements_ = simulation.measure();
}

void Playback::advanceUntilCollision(double elapsed, double budget) {
  Simulation& simulation = session.simulation();
  const std::uint64_t before = collisionsOf(simulation);
  const Stopwatch watch;
  bool wasShort = false;
  do {
    const Past::Entry* due = session.past().due();
    wasShort = due != nullptr && due->step == simulation.steps();
    session.advance(0, shownTime_, simulation.steps() + 1, std::exchange(elapsed, 0));
    paused = collisionsOf(simulation) > before;
  } while (!paused && simulation.time() < shownTime_ && watch.seconds() < budget);
  if (paused && !wasShort && !session.past().empty()) stopAtTouch();
}

// The last step has had a collision. It is made again, only as long as it must be to have one.
void Playback::stopAtTouch() {
  Simulation& simulation = session.simulation();
  const std::uint64_t step = simulation.steps() - 1;
  double late = simulation.time();
  session.rewindFor(step, never);
  session.advance(never, never, step);
  const std::uint64_t before = collisionsOf(simulation);
  double early = simulation.time();
  Rollback rollback(*simulation.system().device);
  for (int halving = 0; halving < 12; ++halving) {
    const double middle = (early + late) / 2;
    rollback.around([&] {
      Simulation trial = simulation;
      trial.dismissWitnesses();
      trial.advance({.steps = 1, .time = middle});
      (collisionsOf(trial) > before ? late : early) = middle;
    });
  }
  session.apply(ShortStep{late});
}

void Playback::stepOnce() {
  paused = true;
  goal_.reset();
  session.advance(0, never, session.simulation().steps() + 1);
}

void Playback::seek(Sought goal) {
  paused = true;
  if (session.past().empty() && session.simulation().steps() > 0 && goal.step < UINT64_MAX)
    throw Error("nothing earlier has been kept");
  session.rewindFor(goal.step, goal.time);
  goal.line = session.past().now().line;
  goal_ = goal;
}

void Playback::stepBack() {
  const std::uint64_t from = goal_ && goal_->step < UINT64_MAX ? goal_->step : session.simulation().steps();
  seek({.step = from - std::min<std::uint64_t>(from, 1)});
}

void Playback::scrubTo(double time) {
  const bool goesOn = time > session.past().last().time && !session.scene().timeline.empty();
  seek({.time = goesOn ? time : std::clamp(time, session.past().first().time, session.past().last().time),
        .goesOn = goesOn});
}

}  // namespace balls
