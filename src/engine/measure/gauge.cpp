#include "engine/measure/gauge.hpp"

#include "engine/liquid/liquid_kernels.hpp"
#include "engine/measure/heat.hpp"
#include "engine/measure/questions.hpp"
#include "engine/stepping/attraction.hpp"
#include "engine/stepping/kernel_features.hpp"
#include "engine/system.hpp"

namespace balls {
namespace {

double areaOf(const Region& region) {
  return region.size().x * region.size().y;
}

Stress stressOf(layout::float4 sum) {
  return {sum.x, sum.y, sum.z};
}

// The kernel's sums over one region.
struct Totals {
  Region region;
  Heat heat{};
  double covered = 0;
  Stress flight{0}, contacts{0}, impacts{0}, attraction{0};

  void add(const layout::GaugeSums& part) {
    heat.add(part);
    covered += part.covered;
    flight += stressOf(part.flight);
    contacts += stressOf(part.contacts);
    impacts += stressOf(part.impacts);
    attraction += stressOf(part.attraction);
  }

  // Taking the drift out takes two degrees of freedom, which Heat::flux() makes up for.
  [[nodiscard]] GaugeReading reading() const {
    const double area = areaOf(region);
    if (heat.balls == 0 || !(area > 0)) return {region};
    const glm::dvec2 drift = heat.momentum / heat.mass;
    const Stress about = flight - heat.mass * Stress(drift * drift, drift.x * drift.y);
    const double share = heat.energy() > 0 ? heat.flux() / heat.energy() : 0,
                 stretch = share * (about.x - about.y) / 2;
    return {.region = region,
            .count = heat.balls,
            .density = heat.mass / area,
            .packing = covered / area,
            .velocity = drift,
            .temperature = heat.temperature(),
            .kinetic = Stress(heat.flux() + stretch, heat.flux() - stretch, share * about.z) / area,
            .contacts = contacts / area,
            .impacts = impacts / area,
            .attraction = attraction / area};
  }
};

// Just the whole, if it has no profile.
std::vector<Region> slicesOf(const Gauge& gauge) {
  if (gauge.profile == Instrument::Profile::none) return {gauge.region};
  const int axis = gauge.profile == Instrument::Profile::x ? 0 : 1;
  const auto edge = [&](std::uint32_t k) {
    return std::lerp(gauge.region.low[axis], gauge.region.high[axis], static_cast<double>(k) / gauge.bins);
  };
  std::vector<Region> slices(gauge.bins, gauge.region);
  for (std::uint32_t k = 0; k < gauge.bins; ++k) {
    slices[k].low[axis] = edge(k);
    slices[k].high[axis] = edge(k + 1);
  }
  return slices;
}

// A ball on the line between two slices belongs to the later.
layout::float2 farCornerOf(const Region& slice, const Region& whole) {
  const auto along = [&](int axis) {
    const auto high = static_cast<float>(slice.high[axis]);
    return slice.high[axis] < whole.high[axis] ? std::nextafter(high, -INFINITY) : high;
  };
  return {along(0), along(1)};
}

// LINK_PARAMETERS of kernels/measure/gauge.cl.
std::tuple<BufferRef, std::uint32_t, BufferRef, BufferRef, BufferRef, std::uint32_t> linkArguments(
    const FrameState& frame) {
  const Links& links = frame.links();
  if (!links.needsSweeps()) return {};
  links.findNodes(frame.store(), frame.nextStep());
  return {links.constraints(), links.constraints().count(), links.solvers(), links.nodes(),
          links.nodeIds(),     links.nodeIds().count()};
}

// For each slot, or none if no balls attract or press each other.
Buffer<layout::float2> shearsOfAttraction(const FrameState& frame, double displacement) {
  if (!frame.materials().attraction().needsNeighbours() || frame.count() == 0) return {};
  Buffer<layout::float2> shears(frame.device(), frame.count());
  if (frame.materials().attraction().cutoff > 0)
    Kernel(frame.device(), "measure/attraction.cl", "findShears", potentialsOf(frame))
        .run(frame.device().spread(frame.count()), frame.nextStep(),
             frame.store().buffers().solverArguments(true, true, false),
             frame.broadphase().neighbourArguments(displacement), frame.materials().table(),
             frame.materials().pieces(), shears);
  if (frame.hasLiquid()) LiquidKernels(frame, 0).addShears(displacement, shears);
  return shears;
}

}  // namespace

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

Gauge gaugeOf(const Instrument& instrument, std::span<const Component> standing, glm::dvec2 fall) {
  return {cutByPistons(instrument.region, standing, fall), {}, true, instrument.profile, instrument.bins};
}

std::vector<GaugeProfile> readGauges(const FrameState& frame, double displacement,
                                     std::span<const Gauge> gauges) {
  constexpr std::uint32_t maxSearching = 30'000;
  struct Owner {
    std::size_t gauge, slice;
  };
  std::vector<layout::GaugeQuestion> questions;
  std::vector<Owner> owners;
  std::vector<Totals> wholes;
  std::vector<std::vector<Totals>> slices;
  for (const Gauge& gauge : gauges) {
    const double likely = frame.count() * std::min(1.0, areaOf(gauge.region) / frame.settings().area());
    const std::uint32_t stride =
        gauge.resolvesStress ? 1 : 1 + static_cast<std::uint32_t>(likely / maxSearching);
    std::vector<Totals>& own = slices.emplace_back();
    for (const Region& slice : slicesOf(gauge)) {
      const auto ask = [&](std::uint32_t group) {
        questions.push_back({toFloat2(slice.low), farCornerOf(slice, gauge.region), group, stride});
      };
      if (gauge.members.empty()) ask(NO_BALL);
      std::ranges::for_each(gauge.members, ask);
      owners.resize(questions.size(), {wholes.size(), own.size()});
      own.push_back({slice});
    }
    wholes.push_back({gauge.region});
  }

  Device& device = frame.device();
  const Launch launch{std::clamp<std::size_t>(frame.count() / 128, 1, 1024), device.tuning().groupSize};
  const Broadphase& broadphase = frame.broadphase();
  const Components& components = frame.components();
  const auto nodes = frame.links().boundArguments(frame.store(), frame.nextStep());
  const bool resolves = std::ranges::any_of(gauges, &Gauge::resolvesStress);
  const auto links = resolves ? linkArguments(frame) : decltype(linkArguments(frame))();
  const Buffer<layout::float2> shears =
      resolves ? shearsOfAttraction(frame, displacement) : Buffer<layout::float2>();
  const auto sum = [&](const auto&... batch) {
    Kernel(device, "measure/gauge.cl", "sumGauges",
           KernelFeatures{.components = components.preamble()}.preamble())
        .run(launch, frame.nextStep(), frame.store().buffers().arguments(),
             broadphase.bins().arguments({.displacement = static_cast<float>(displacement)}, {}), nodes,
             links, frame.materials().arguments(),
             broadphase.contacts().readerArguments(broadphase.progress().side), shears,
             broadphase.hasHardPairs() ? 1U : 0U, batch..., components.arguments(frame.mechanism().movers()));
  };
  askInBatches<layout::GaugeSums>(device, questions, launch.groups, sum,
                                  [&](std::size_t asked, const layout::GaugeSums& part) {
                                    wholes[owners[asked].gauge].add(part);
                                    slices[owners[asked].gauge][owners[asked].slice].add(part);
                                  });

  std::vector<GaugeProfile> profiles(gauges.size());
  for (std::size_t index = 0; index < gauges.size(); ++index) {
    profiles[index].whole = wholes[index].reading();
    if (gauges[index].profile != Instrument::Profile::none)
      std::ranges::transform(slices[index], std::back_inserter(profiles[index].bins), &Totals::reading);
  }
  return profiles;
}

std::vector<GaugeProfile> readGauges(const FrameState& frame, double displacement,
                                     std::span<const Instrument> instruments) {
  const std::vector<Component> standing = frame.components().standing();
  std::vector<Gauge> gauges(instruments.size());
  std::ranges::transform(instruments, gauges.begin(), [&](const Instrument& own) {
    return gaugeOf(own, standing, frame.settings().gravityVector());
  });
  return readGauges(frame, displacement, gauges);
}

void averageGauges(Simulation& simulation, std::span<const Instrument> instruments) {
  simulation.repaint([&](System& system) { system.state.observables.gauges.watch(instruments); });
}

GaugeProfile readProfile(Simulation& simulation, const Instrument& instrument) {
  const GaugeProfile now =
      readGauges(simulation, simulation.displacement(), std::span(&instrument, 1)).front();
  return simulation.repaint([&](const System& system) {
    return system.state.observables.gauges.meanOf(instrument, now, system.state.controller.epochSeconds());
  });
}

}  // namespace balls
