#pragma once

#include "engine/measure/gauge_reading.hpp"
#include "engine/simulation.hpp"
#include "model/instrument.hpp"

namespace balls {

/// What is left of a region when each piston that crosses it, level or upright, has cut it off. The side
/// stays that the load presses on or, with no load, the back.
Region cutByPistons(Region region, std::span<const Component> standing, glm::dvec2 fall);

struct Gauge {
  Region region;
  std::span<const std::uint16_t> members{};  ///< the values of Ball::group that count, or none for all
  /// Else only the mean of xx and yy is right, and among very many balls that is from a sample of them.
  bool resolvesStress = false;
  Instrument::Profile profile = Instrument::Profile::none;
  std::uint32_t bins = 1;
};

/// With all that it can read. `standing` are the components, whose pistons may cut it off.
Gauge gaugeOf(const Instrument& instrument, std::span<const Component> standing, glm::dvec2 fall);

/// At this instant. No ball is further than `displacement` from its bin of the grid.
std::vector<GaugeProfile> readGauges(const FrameState& frame, double displacement,
                                     std::span<const Gauge> gauges);
/// The same for gaugeOf() each.
std::vector<GaugeProfile> readGauges(const FrameState& frame, double displacement,
                                     std::span<const Instrument> instruments);
inline std::vector<GaugeProfile> readGauges(const Simulation& simulation, std::span<const Gauge> gauges) {
  return gauges.empty() ? std::vector<GaugeProfile>()
                        : readGauges(simulation, simulation.displacement(), gauges);
}

/// Has the simulation keep the means of those gauges that `average`, from now on. It changes no result.
void averageGauges(Simulation& simulation, std::span<const Instrument> instruments);

/// Of a gauge: its means, if the simulation has kept them, or else this instant.
GaugeProfile readProfile(Simulation& simulation, const Instrument& instrument);

}  // namespace balls
