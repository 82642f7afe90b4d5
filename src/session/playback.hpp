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
  /// After work has been cancelled half way: pauses, and goes back to where the session stood before it.
  void recover();
  void stepOnce();
  /// These two pause, and go into the session's History. The next few plays get there.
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
  /// Whether the device cannot keep up.
  [[nodiscard]] bool lags() const { return !paused && achievedRate_ < 0.9 * timeRate(); }
  /// s: what is shown lies this much before the simulation's time, and at most a step.
  [[nodiscard]] double lag() const { return session.simulation().time() - shownTime_; }
  /// The balls to draw, and how long ago to draw them as they were, on their present courses.
  [[nodiscard]] std::pair<FrameState, double> shownBalls() const;
  [[nodiscard]] double shownTime() const { return shownTime_; }
  /// As of the last play.
  [[nodiscard]] const Measurements& measurements() const { return measurements_; }

  Session session;
  bool paused;
  /// If set, it is called before steps are made, and returns the step before which to call it again.
  std::function<std::uint64_t()> onlooker;

 private:
  struct Sought {
    std::uint64_t step = UINT64_MAX;
    double time = never;
    std::uint64_t line = 0;  // an edit ends the search
    bool goesOn = false;     // beyond the History, into a timeline
  };

  [[nodiscard]] const History& history() const { return session.runner.history(); }
  void seek(Sought goal);
  /// Runner::advance(), with stops for the onlooker.
  void advance(const Until& until);
  [[nodiscard]] bool hasWayOn() const {
    return goal_->goesOn ? !session.runner.schedule().finished() : history().hasFuture();
  }
  /// How far the next stretch towards this time goes. Before a gas's last step, it also keeps the instant.
  double nextStretch(double time);
  /// Advances towards this time, a stretch at a time. `played` is as for Until. Without it, the entries of
  /// the timeline that lie beyond a stretch wait.
  void headFor(double time, double budget, std::optional<double> played);
  void bringInstantToShownTime();
  void finishFrame(double before, double elapsed);
  void advanceUntilCollision(double elapsed, double budget);
  void stopAtTouch();

  // A gas's step is long, and a ball's present course leads back through the others. So a copy from before
  // the last step is taken on to the time that is shown.
  struct Instant {
    Simulation copy;
    std::uint64_t changes = 0;  // of the session, when it was made
  };

  std::optional<Sought> goal_;

  std::optional<Instant> instant_;
  Measurements measurements_;
  double shownTime_;
  double achievedRate_ = 0;
};

/// Moves `value` towards `target`, with a time constant of half a second.
inline void ease(double& value, double target, double elapsed) {
  value += (target - value) * (1 - std::exp(-2 * elapsed));
}

}  // namespace balls
