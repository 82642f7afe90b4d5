#include "engine/colliders/parameter_table.hpp"

#include <cmath>

#include "geometry/ticks.hpp"

namespace balls {
namespace {

std::uint32_t phaseOf(double degrees) {
  return static_cast<std::uint32_t>(std::llround(std::remainder(degrees, 360) / 360 * 0x1p32));
}

std::uint32_t precedenceOf(const Component& component) {
  if (component.interface() != nullptr) return layout::PRECEDENCE_BOUNDARY;
  if (std::holds_alternative<Solid>(component.surface)) return layout::PRECEDENCE_SOLID;
  return kindOf(component.surface).mayPass ? layout::PRECEDENCE_PASSING : layout::PRECEDENCE_STOPPING;
}

layout::ComponentParameters rowOf(const Component& component, const Ticks& ticks) {
  const bool isStill = component.isLocked() || (component.givesWay() && !component.enabled);
  const auto* solid = std::get_if<Solid>(&component.surface);
  const HistogramSettings histogram = component.histogram.value_or(HistogramSettings());
  return {.home = ticks.fromMetres(component.position),
          .axis = toFloat2(component.axis()),

          .range = toFloat2({histogram.range.low, histogram.range.high}),
          .startPhase = phaseOf(component.turns() ? component.angle : component.phase()),
          .frequency = static_cast<float>(component.frequency()),
          .restitution = static_cast<float>(solid != nullptr ? solid->restitution.value_or(-1) : -1),
          .friction = static_cast<float>(solid != nullptr ? solid->friction.value_or(-1) : -1),
          .motion = static_cast<std::uint32_t>(
              isStill ? 0 : std::min<std::size_t>(component.motion.index(), layout::MOTION_BODY)),
          .atCentre = component.actsAtCentre() ? 1U : 0U,
          .quantity = static_cast<std::uint32_t>(histogram.quantity),
          .bins = component.bins(),
          .precedence = precedenceOf(component),
          .belt = static_cast<float>(component.belt())};
}

}  // namespace

ParameterTable::ParameterTable(const Settings& settings, std::span<const Component> components,
                               std::uint32_t ownCounters, std::uint32_t binCounters)
    : primitives(primitivesOf(components)) {
  const Ticks ticks(settings);
  for (const Component& component : components) {
    layout::ComponentParameters row = rowOf(component, ticks);
    row.firstParameter = static_cast<std::uint32_t>(parameters.size());
    std::ranges::copy(std::visit([](const auto& own) { return own.parameters(); }, component.surface),
                      std::back_inserter(parameters));
    row.firstShapeParameter = static_cast<std::uint32_t>(parameters.size());
    std::ranges::copy(component.outline().parameters, std::back_inserter(parameters));
    row.firstCounter = counters;
    rows.push_back(row);
    counters += ownCounters + binCounters * (row.bins + 2);
  }
  parameters.resize(parameters.size() + 64);  // a user's kernel may read more than its scene gives
  linkKernels(*this, components);
}

}  // namespace balls
