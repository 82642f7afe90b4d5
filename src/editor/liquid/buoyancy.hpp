#pragma once

#include <deque>

#include "engine/measure/free_body.hpp"
#include "engine/simulation.hpp"

namespace balls {

/// The force of liquids on each component, as a mean that is steady enough to read.
class BuoyancyMeter {
 public:
  /// With the present readings of the components. The mean is over the last so many simulated `seconds`.
  void note(const Simulation& simulation, std::span<const ComponentReading> readings, double seconds);
  /// In N, or nothing until there are two readings.
  [[nodiscard]] std::optional<glm::dvec2> forceOn(std::size_t component) const;
  /// The same while it is steady, but in a splash that between the last two readings.
  [[nodiscard]] std::optional<glm::dvec2> presentForceOn(std::size_t component) const;

 private:
  [[nodiscard]] glm::dvec2 meanSince(std::size_t tally, std::size_t component) const;

  struct Tally {
    double time;
    std::vector<glm::dvec2> impulses;
  };

  std::deque<Tally> tallies_;
};

/// Takes the buoyancy out of the `other` forces of forcesOnBodies() or forcesOnBalls(). The engine has it
/// only in a sum with the push of ordinary balls, so a body needs the `mean` to tell them apart.
std::optional<BodyForce> takeBuoyancy(const FrameState& frame, std::vector<BodyForce>& forces,
                                      std::optional<glm::dvec2> mean = {});

}  // namespace balls
