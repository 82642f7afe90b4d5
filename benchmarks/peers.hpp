// Other engines, each given the same balls in the same box.
#pragma once

#include <functional>
#include <vector>

#include "model/ball.hpp"
#include "model/component.hpp"
#include "model/settings.hpp"

namespace balls {

struct Trial {
  Settings settings;
  std::vector<Ball> balls;
  double h = 0;
  std::uint64_t warmupSteps = 0;
  std::uint64_t steps = 0;
  double cutoff = 1.122462048;  ///< of Lennard-Jones discs. This one leaves only their repulsion
  std::vector<Component> boxes{};
};

struct Outcome {
  double seconds = 0;      ///< of the steps after the warm-up
  double energyDrift = 0;  ///< over those steps, as a fraction
  std::vector<Ball> balls{};
  std::vector<Component> boxes{};
};

/// Times `step`, and compares the energy of what `read` gives before and after.
Outcome timeSteps(const Trial& trial, const std::function<void()>& step,
                  const std::function<std::vector<Ball>()>& read);

Outcome runBox2d(const Trial& trial);
Outcome runChipmunk(const Trial& trial);
/// A periodic gas of Lennard-Jones discs, with sigma = 1, on two ranks. Gives no balls.
Outcome runLammps(const Trial& trial);

}  // namespace balls
