#include "engine/measure/gauge.hpp"

#include <glm/common.hpp>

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

std::vector<GaugeReading> GaugeMeter::read(Simulation& simulation, std::span<const Region> regions,
                                           std::span<const std::uint16_t> members) {
  constexpr std::uint32_t mostSearching = 30'000;
  if (regions.empty()) return {};
  const System& system = simulation.system();
  const Broadphase& broadphase = system.stepper.broadphase();
  const double stray = simulation.observables().read(system).stray + std::abs(broadphase.progress().rise);
  const std::size_t groups = std::clamp<std::size_t>(system.state.count() / 128, 1, 1024);
  sums_.reserve(*system.device, groups);
  std::vector<std::uint32_t> wanted(members.begin(), members.end());
  if (wanted.empty()) wanted = {NO_BALL};
  std::vector<GaugeReading> readings;
  for (const Region& region : regions) {
    const glm::vec2 low(region.low), high(region.high);
    const double area = region.size().x * region.size().y;
    const double likely = system.state.count() * std::min(1.0, area / system.settings.area());
    std::vector<layout::GaugeSums> parts;
    for (const std::uint32_t member : wanted) {
      Kernel(*system.device, "measure/gauge.cl", "sumGauge")
          .run({groups, system.device->tuning().groupSize}, system.nextStep(),
               system.state.buffers().arguments(),
               broadphase.bins().arguments({.stray = static_cast<float>(stray)}, {}),
               layout::float4{low.x, low.y, high.x, high.y}, member,
               1 + static_cast<std::uint32_t>(likely / mostSearching), system.stepper.kinds.table(), sums_);
      std::ranges::copy(sums_.read(groups), std::back_inserter(parts));
    }
    GaugeReading& reading = readings.emplace_back(GaugeReading{region});
    glm::dvec2 momentum(0);
    double mass = 0, kinetic = 0, virial = 0;
    for (const layout::GaugeSums& part : parts) {
      reading.count += part.count;
      momentum += glm::dvec2(part.momentum.x, part.momentum.y);
      mass += part.mass;
      kinetic += part.kinetic;
      virial += part.virial;
    }
    const auto count = static_cast<double>(reading.count);
    if (count > 1)
      reading.temperature = std::max(0.0, kinetic - glm::dot(momentum, momentum) / (2 * mass)) / (count - 1);
    reading.pressure = (count * reading.temperature + virial / 2) / area;
  }
  return readings;
}

}  // namespace balls
