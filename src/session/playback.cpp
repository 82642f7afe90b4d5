#include "session/playback.hpp"

#include "core/stopwatch.hpp"

namespace balls {

// A run with an end is a script's, and would wait for ever if a scene paused it.
Playback::Playback(Device& device, Scene scene, const RunLength& length)
    : session(device, std::move(scene), length, true),
      paused(session.scene().view.paused && !length.ends()),
      measurements_(session.simulation().measure()),
      shownTime_(session.simulation().time()) {}

bool Playback::playTo(double time, double budget) {
  session.schedule().advance(budget, time);
  shownTime_ = std::min(time, session.simulation().time());
  measurements_ = session.simulation().measure();
  return shownTime_ == time;
}

void Playback::play(double elapsed, double budget) {
  constexpr double longestFrame = 0.1;  // s: after a stall, do not rush to catch up
  Simulation& simulation = session.simulation();
  const double before = std::clamp(shownTime_, simulation.time() - simulation.timeStep(), simulation.time());
  if (!paused) {
    shownTime_ = before + std::min(elapsed, longestFrame) * timeRate();
    if (session.scene().view.pauseAtCollisions && !session.length().ends()) {
      advanceUntilCollision(budget);
    } else {
      session.schedule().advance(budget, shownTime_);
    }
  }
  shownTime_ =
      paused || session.schedule().finished() ? simulation.time() : std::min(shownTime_, simulation.time());
  if (elapsed > 0) ease(achievedRate_, paused ? 0 : (shownTime_ - before) / elapsed, elapsed);
  measurements_ = simulation.measure();
}

void Playback::advanceUntilCollision(double budget) {
  const auto collisions = [&] {
    const Measurements now = session.simulation().measure();
    return now.collisions + now.wallCollisions;
  };
  const std::uint64_t before = collisions();
  const Stopwatch watch;
  do {
    session.schedule().advance(0, shownTime_);
    paused = collisions() > before;
  } while (!paused && session.simulation().time() < shownTime_ && watch.seconds() < budget);
}

void Playback::stepOnce() {
  paused = true;
  session.schedule().advance(0);
}

}  // namespace balls
