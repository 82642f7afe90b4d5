#include "engine/measure/gauge.hpp"

#include "engine/bodies/mechanism.hpp"
#include "engine/broadphase/broadphase.hpp"
#include "engine/colliders/components.hpp"
#include "engine/matter/links.hpp"
#include "engine/matter/material_table.hpp"
#include "engine/measure/heat.hpp"
#include "engine/stepping/kernel_features.hpp"
#include "layouts/readings.h"
#include "layouts/step.h"

namespace balls {

Region cutByPistons(Region region, std::span<const Component> standing, glm::dvec2 fall) {
  for (const Component& component : standing) {
    const Piston* piston = component.piston();
    if (piston == nullptr || !component.isBarrier() || piston->direction.x * piston->direction.y != 0)
      continue;
    const int along = piston->direction.x != 0 ? 0 : 1;
    const int across = 1 - along;
    const Region body = component.bounds();
    const double slack = 0.02 * region.size()[across];
    if (body.low[across] > region.low[across] + slack || body.high[across] < region.high[across] - slack)
      continue;
    const double load = piston->force + piston->mass * glm::dot(fall, piston->direction);
    if ((load > 0) == (piston->direction[along] > 0)) {
      if (body.high[along] < region.high[along])
        region.low[along] = std::max(region.low[along], body.high[along]);
    } else if (body.low[along] > region.low[along]) {
      region.high[along] = std::min(region.high[along], body.low[along]);
    }
  }
  return region;
}

std::vector<GaugeReading> readGauges(const Simulation& simulation, std::span<const Region> regions,
                                     std::span<const std::uint16_t> members) {
  constexpr std::uint32_t maxSearching = 30'000;
  if (regions.empty()) return {};

  const Broadphase& broadphase = simulation.broadphase();
  const double displacement = simulation.displacement();
  const std::size_t groups = std::clamp<std::size_t>(simulation.count() / 128, 1, 1024);
  const Buffer<layout::GaugeSums> sums(simulation.device(), groups);
  std::vector<std::uint32_t> wanted(members.begin(), members.end());
  if (wanted.empty()) wanted = {NO_BALL};
  const Components& components = simulation.components();
  const MaterialTable& materials = simulation.materials();
  const auto nodes = simulation.links().boundArguments(simulation.store(), simulation.nextStep());
  Kernel sum(simulation.device(), "measure/gauge.cl", "sumGauge",
             KernelFeatures{.components = components.preamble()}.preamble());
  std::vector<GaugeReading> readings;
  for (const Region& region : regions) {
    const auto& [low, high] = region;
    const double area = region.size().x * region.size().y;
    const double likely = simulation.count() * std::min(1.0, area / simulation.settings().area());
    Heat heat;
    double virial = 0;
    for (const std::uint32_t member : wanted) {
      sum.run({groups, simulation.device().tuning().groupSize}, simulation.nextStep(),
              simulation.store().buffers().arguments(),
              broadphase.bins().arguments({.displacement = static_cast<float>(displacement)}, {}), nodes,
              toFloat4(low.x, low.y, high.x, high.y), member,
              1 + static_cast<std::uint32_t>(likely / maxSearching), materials.arguments(), sums,
              components.arguments(simulation.mechanism().movers()));
      for (const layout::GaugeSums& part : sums.read()) {
        heat.add(part);
        virial += part.virial;
      }
    }
    readings.push_back({region, static_cast<std::uint64_t>(heat.balls), heat.temperature(),
                        (heat.flux() + virial / 2) / area});
  }
  return readings;
}

}  // namespace balls
