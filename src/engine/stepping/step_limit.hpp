#pragma once

#include <array>
#include <string_view>

#include "model/plane.hpp"

namespace balls {

/// The bounds on the size of a step. Snapshots store their numbers, so a new one goes at the end.
enum class Bound : std::uint8_t {
  unknown,
  fixed,
  idle,
  fastestBall,
  typicalSpeed,
  collisions,
  apparatus,
  cycle,
  mouse,
  acceleration,
  emitters,
  stiffness,
  attraction,
  springs,
  rods,
  growth,
  bodies,
  orbit,
  magnetic,
  drag,
  sound,
  viscosity,
  floating
};

struct BoundText {
  std::string_view name;    ///< for `step_limit` in a report
  std::string_view reason;  ///< for the window: the step is limited by …
};

inline BoundText textOf(Bound bound) {
  constexpr std::array<BoundText, 23> texts{{{"unknown", "the snapshot"},
                                             {"fixed", "the fixed dt"},
                                             {"idle", "nothing that moves"},
                                             {"fastest-ball", "the fastest ball"},
                                             {"typical-speed", "the balls' speed"},
                                             {"collisions", "the rate of collisions"},
                                             {"apparatus", "a fast or hot component or emitter"},
                                             {"cycle", "a component's frequency"},
                                             {"mouse", "the mouse's pull"},
                                             {"acceleration", "gravity or another force"},
                                             {"emitters", "an emitter's rate"},
                                             {"stiffness", "the stiffness of the contacts"},
                                             {"attraction", "attraction"},
                                             {"springs", "the stiffest spring"},
                                             {"rods", "the swing of a rod or a joint"},
                                             {"growth", "the step before"},
                                             {"bodies", "the fastest body"},
                                             {"orbit", "the tightest orbit"},
                                             {"magnetic", "a magnetic field"},
                                             {"drag", "drag or propulsion"},
                                             {"sound", "the speed of sound in the liquid"},
                                             {"viscosity", "the liquid's viscosity"},
                                             {"floating", "a very light thing in a liquid"}}};
  return texts.at(static_cast<std::size_t>(bound));
}

/// The least of all the bounds that it has been given.
struct StepLimit {
  double seconds = never;
  Bound bound = Bound::unknown;

  void add(double other, Bound why) {
    if (other < seconds) *this = {other, why};
  }
};

}  // namespace balls
