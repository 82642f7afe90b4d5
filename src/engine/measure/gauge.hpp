#pragma once

#include "engine/simulation.hpp"

namespace balls {

/// The balls whose centres lie in a region, at one instant.
struct GaugeReading {
  Region region;
  std::uint64_t count = 0;
  double temperature = 0;  ///< J, less their common drift
  double pressure = 0;     ///< N/m: the flux of momentum, by flight, by impacts and through resting contacts
};

/// What is left of a region when each piston that crosses it, level or upright, has cut it off. The side
/// stays that the load presses on or, with no load, the back.
Region cutByPistons(Region region, std::span<const Component> standing, glm::dvec2 fall);

struct Gauge {
  Region region;
  std::span<const std::uint16_t> members{};  ///< the values of Ball::group that count, or none for all
};

/// Each ball bears half of an impact.
std::vector<GaugeReading> readGauges(const Simulation& simulation, std::span<const Gauge> gauges);

}  // namespace balls
