#pragma once

#include <deque>
#include <memory>

#include "app/ball_vertices.hpp"
#include "app/live_events.hpp"
#include "core/scene.hpp"
#include "engine/schedule.hpp"

namespace balls {

/// Plays a scene in real time. A device that cannot keep up slows simulated time, never the window.
class Player {
 public:
  Player(Device& device, Scene scene, const RunLength& length);

  /// Plays `elapsed` seconds of real time, and spends about `budget` seconds at most on it.
  void play(double elapsed, double budget);
  /// Heads for a simulated time for about `budget` real seconds, and returns whether it is there.
  bool playTo(double time, double budget);
  void stepOnce();
  /// undo() takes it back.
  void reset();
  /// Changes nothing if it throws.
  void open(Scene scene);

  /// Keeps the present moment for undo(), as far as memory allows.
  void remember();
  /// Returns to the moment last remembered. False if there is none.
  bool undo();

  void setPaused(bool paused) { paused_ = paused; }
  void setPauseAtCollisions(bool wanted) { scene_.view.pauseAtCollisions = wanted; }
  void setTimeRate(double rate);
  void setColouring(Colouring colouring);
  void toggleGravity();
  void nextColouring();

  /// The scene's gravity or, if it has none, one that would thin its gas visibly over the world's height.
  [[nodiscard]] double gravityWhenOn() const;
  [[nodiscard]] bool paused() const { return paused_; }
  [[nodiscard]] double timeRate() const { return scene_.view.timeRate; }
  /// Simulated seconds for each real one, lately.
  [[nodiscard]] double achievedRate() const { return achievedRate_; }
  [[nodiscard]] const Scene& scene() const { return scene_; }
  [[nodiscard]] Simulation& simulation() const { return *simulation_; }
  [[nodiscard]] const Schedule& schedule() const { return schedule_; }
  [[nodiscard]] const Measurements& measurements() const { return measurements_; }
  [[nodiscard]] LiveEvents& events() const { return *events_; }
  [[nodiscard]] bool showsBeamsAlone() const {
    return !scene_.optics.sources.empty() && measurements_.emitted == 0;
  }
  [[nodiscard]] Look look() const;

 private:
  void replaceSimulation(const Scene& scene);
  void advanceUntilCollision(double budget);
  void measure(double elapsed);

  Device* device_;
  Scene scene_;
  RunLength length_;
  std::unique_ptr<Simulation> simulation_;
  std::unique_ptr<LiveEvents> events_;
  Schedule schedule_;
  Measurements measurements_;
  std::deque<Scene> history_;
  bool paused_ = false;
  double shownTime_ = 0;  // at most one step behind the simulation's
  double achievedRate_ = 0;
  double topValue_ = 0;
};

}  // namespace balls
