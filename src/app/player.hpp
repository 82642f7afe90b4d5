#pragma once

#include <memory>

#include "app/ball_vertices.hpp"
#include "core/scene.hpp"
#include "physics/schedule.hpp"

namespace balls {

/// Plays a scene in real time. A device that cannot keep up slows simulated time, never the window.
class Player {
 public:
  Player(Device& device, Scene scene, const RunLength& length);

  /// Plays `elapsed` seconds of real time, and spends about `budget` seconds at most on it.
  void play(double elapsed, double budget);
  void stepOnce();
  void reset() { open(scene_); }
  /// Changes nothing if it throws.
  void open(Scene scene);

  void setPaused(bool paused) { paused_ = paused; }
  void scaleTimeRate(double factor);
  void toggleGravity();
  void nextColouring();

  [[nodiscard]] bool paused() const { return paused_; }
  [[nodiscard]] double timeRate() const { return scene_.view.timeRate; }
  /// Simulated seconds for each real one, lately.
  [[nodiscard]] double achievedRate() const { return achievedRate_; }
  [[nodiscard]] const Scene& scene() const { return scene_; }
  [[nodiscard]] Simulation& simulation() const { return *simulation_; }
  [[nodiscard]] const Schedule& schedule() const { return schedule_; }
  [[nodiscard]] const Measurements& measurements() const { return measurements_; }
  [[nodiscard]] Look look() const;

 private:
  void measure(double elapsed);

  Device* device_;
  Scene scene_;
  RunLength length_;
  std::unique_ptr<Simulation> simulation_;
  Schedule schedule_;
  Measurements measurements_;
  bool paused_ = false;
  double shownTime_ = 0;  // at most one step behind the simulation's
  double achievedRate_ = 0;
  double gravityWhenOn_;
  double topValue_ = 0;
};

}  // namespace balls
