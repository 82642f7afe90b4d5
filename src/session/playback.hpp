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
  /// These two pause, and go into the session's Past. The next few plays get there.
  void stepBack();
  void scrubTo(double time);
  [[nodiscard]] bool isSeeking() const { return goal_.has_value(); }
  /// The time that is being sought, or else the simulation's.
  [[nodiscard]] double cursor() const {
    return goal_ && goal_->time < never ? goal_->time : session.simulation().time();
  }

  [[nodiscard]] double timeRate() const { return session.scene().view.timeRate; }
  /// Simulated seconds for each real one, lately.
  [[nodiscard]] double achievedRate() const { return achievedRate_; }
  /// s: what is shown lies this much before the simulation's time, and at most a step.
  [[nodiscard]] double lag() const { return session.simulation().time() - shownTime_; }
  [[nodiscard]] double shownTime() const { return shownTime_; }
  /// As of the last play.
  [[nodiscard]] const Measurements& measurements() const { return measurements_; }

  Session session;
  bool paused;

 private:
  struct Sought {
    std::uint64_t step = UINT64_MAX;
    double time = never;
    std::uint64_t line = 0;  // an edit ends the search
    bool goesOn = false;     // beyond the Past, into a timeline
  };

  void seek(Sought goal);
  [[nodiscard]] bool hasWayOn() const {
    return goal_->goesOn ? !session.schedule().finished() : session.past().hasFuture();
  }
  void advanceUntilCollision(double elapsed, double budget);
  void stopAtTouch();

  std::optional<Sought> goal_;
  Measurements measurements_;
  double shownTime_;
  double achievedRate_ = 0;
};

/// Moves `value` towards `target`, with a time constant of half a second.
inline void ease(double& value, double target, double elapsed) {
  value += (target - value) * (1 - std::exp(-2 * elapsed));
}

}  // namespace balls
