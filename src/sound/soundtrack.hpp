#pragma once

#include "core/random.hpp"
#include "model/film/passage.hpp"
#include "sound/listener.hpp"
#include "sound/resonators.hpp"

namespace balls {

/// The sound of a run, a frame at a time.
class Soundtrack {
 public:
  explicit Soundtrack(Device& device);

  /// Before steps. `seen` is the part of the world that is shown.
  void listen(Simulation& simulation, const Region& seen);
  /// So many samples for a passage that the simulation has been through. What it has done beyond that waits.
  Samples render(const Simulation& simulation, const Measurements& now, const Passage& passage,
                 std::size_t count);
  /// Forgets what has not been heard yet, as after a warm-up or a jump in time.
  void skip(const Simulation& simulation, double until);

 private:
  void gather(const Simulation& simulation, double seconds);
  void tune(const Simulation& simulation);
  [[nodiscard]] int pitchOf(double radius) const;

  Listener listener_;
  Resonators knocks_, chimes_;
  Heard waiting_;
  Region seen_;
  Random random_{0, 0x50};
  double unitRadius_ = 0, unitPitch_ = 0, unitMass_ = 0;
  double impactRate_ = 0;  // for each real second
  double noteSpeed_ = 0;   // the greatest so far
};

}  // namespace balls
