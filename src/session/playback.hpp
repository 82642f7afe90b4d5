#pragma once

#include "session/session.hpp"

namespace balls {

/// The clock that plays a session in real time. A slow device slows simulated time, never the window.
class Playback {
 public:
  Playback(Device& device, Scene scene, const RunLength& length = {});

  /// Plays `elapsed` seconds of real time, and spends about `budget` seconds at most on it.
  void play(double elapsed, double budget);
  /// Heads for a simulated time for about `budget` real seconds, and returns whether it is there.
  bool playTo(double time, double budget);
  void stepOnce();

  [[nodiscard]] double timeRate() const { return session.scene().view.timeRate; }
  /// Simulated seconds for each real one, lately.
  [[nodiscard]] double achievedRate() const { return achievedRate_; }
  /// s: what is shown lies this much before the simulation's time, and at most a step.
  [[nodiscard]] double lag() const { return session.simulation().time() - shownTime_; }
  /// As of the last play.
  [[nodiscard]] const Measurements& measurements() const { return measurements_; }

  Session session;
  bool paused;

 private:
  void advanceUntilCollision(double budget);

  Measurements measurements_;
  double shownTime_;
  double achievedRate_ = 0;
};

/// Moves `value` towards `target`, with a time constant of half a second.
inline void ease(double& value, double target, double elapsed) {
  value += (target - value) * (1 - std::exp(-2 * elapsed));
}

}  // namespace balls
