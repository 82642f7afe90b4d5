#pragma once

#include "engine/simulation.hpp"
#include "engine/stepping/step_observer.hpp"

namespace balls {

struct Impact {
  double time = 0;     ///< s, simulated
  double x = 0;        ///< m
  double radius = 0;   ///< m, of the smaller ball
  double impulse = 0;  ///< N s. In a crowd it stands for others too, and its square is the sum of theirs
};

struct PlayedNote {
  double time = 0, x = 0;
  int pitch = 0;     ///< as Tune::pitches()
  double speed = 0;  ///< m/s
};

struct Heard {
  std::vector<Impact> impacts{};
  std::vector<PlayedNote> notes{};
  double impactCount = 0;  ///< with those that the listed ones stand for
};

struct UsualPart {
  double radius = 0, mass = 0;
};

/// The mean ball, or with no balls the mean body. Pitch and loudness go by it.
UsualPart usualPartOf(const Simulation& simulation);

/// Has a simulation's kernels list their impacts. It changes nothing about the run.
class Listener {
 public:
  explicit Listener(Device& device) : sounds_(device, sizeof(layout::Sounds)) {}
  Listener(const Listener&) = delete;
  Listener& operator=(const Listener&) = delete;

  /// Before steps. The simulation must not make any once this is gone, while it is still its recorder.
  void listen(Simulation& simulation, const Region& region);
  /// What has happened there since the last call, in order of time. A crowd is then thinned, so that as long
  /// a time again would give about `wanted` impacts.
  Heard take(const Simulation& simulation, double wanted);

 private:
  [[nodiscard]] std::vector<layout::Sound> read(std::size_t offset, std::size_t count) const;

  RawBuffer sounds_;
  ImpactRecorder recorder_{.sounds = sounds_};
  double lastTime_ = 0;
};

}  // namespace balls
