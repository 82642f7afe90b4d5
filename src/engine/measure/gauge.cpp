#include "engine/measure/gauge.hpp"

#include "engine/bodies/mechanism.hpp"
#include "engine/broadphase/broadphase.hpp"
#include "engine/colliders/components.hpp"
#include "engine/matter/links.hpp"
#include "engine/matter/material_table.hpp"
#include "engine/measure/heat.hpp"
#include "engine/measure/questions.hpp"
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

std::vector<GaugeReading> readGauges(const Simulation& simulation, std::span<const Gauge> gauges) {
  constexpr std::uint32_t maxSearching = 30'000;
  if (gauges.empty()) return {};

  const auto areaOf = [](const Gauge& gauge) { return gauge.region.size().x * gauge.region.size().y; };
  std::vector<layout::GaugeQuestion> questions;
  std::vector<std::size_t> owners;
  for (std::size_t index = 0; const Gauge& gauge : gauges) {
    const double likely = simulation.count() * std::min(1.0, areaOf(gauge) / simulation.settings().area());
    const auto ask = [&](std::uint32_t group) {
      questions.push_back({toFloat2(gauge.region.low), toFloat2(gauge.region.high), group,
                           1 + static_cast<std::uint32_t>(likely / maxSearching)});
    };
    if (gauge.members.empty()) ask(NO_BALL);
    std::ranges::for_each(gauge.members, ask);
    owners.resize(questions.size(), index++);
  }

  Device& device = simulation.device();
  const Launch launch{std::clamp<std::size_t>(simulation.count() / 128, 1, 1024), device.tuning().groupSize};
  const auto displacement = static_cast<float>(simulation.displacement());
  const Components& components = simulation.components();
  const auto nodes = simulation.links().boundArguments(simulation.store(), simulation.nextStep());
  const auto sum = [&](const auto&... batch) {
    Kernel(device, "measure/gauge.cl", "sumGauges",
           KernelFeatures{.components = components.preamble()}.preamble())
        .run(launch, simulation.nextStep(), simulation.store().buffers().arguments(),
             simulation.broadphase().bins().arguments({.displacement = displacement}, {}), nodes,
             simulation.materials().arguments(), batch...,
             components.arguments(simulation.mechanism().movers()));
  };
  std::vector<Heat> heats(gauges.size());
  std::vector<double> virials(gauges.size());
  askInBatches<layout::GaugeSums>(device, questions, launch.groups, sum,
                                  [&](std::size_t asked, const layout::GaugeSums& part) {
                                    heats[owners[asked]].add(part);
                                    virials[owners[asked]] += part.virial;
                                  });

  std::vector<GaugeReading> readings;
  for (const Gauge& gauge : gauges) {
    const Heat& heat = heats[readings.size()];
    readings.push_back({gauge.region, static_cast<std::uint64_t>(heat.balls), heat.temperature(),
                        (heat.flux() + virials[readings.size()] / 2) / areaOf(gauge)});
  }
  return readings;
}

}  // namespace balls
