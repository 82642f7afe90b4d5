#include "engine/colliders/parameter_table.hpp"

#include <cmath>

#include "engine/colliders/drive.hpp"
#include "engine/colliders/user_kernels.hpp"
#include "engine/ticks.hpp"

namespace balls {
namespace {

std::uint32_t phaseOf(double degrees) {
  return static_cast<std::uint32_t>(std::llround(std::remainder(degrees, 360) / 360 * 0x1p32));
}

layout::ComponentParameters rowOf(const Component& component, const Ticks& ticks) {
  return {.home = ticks.fromMetres(component.position),
          .axis = toFloat2(component.axis),
          .stroke = toFloat2({component.stroke.low, component.stroke.high}),
          .range = toFloat2({component.histogram.range.low, component.histogram.range.high}),
          .startPhase = component.motion == Motion::rotate ? phaseOf(component.angle) : 0,
          .frequency = static_cast<float>(component.frequency),
          .mass = static_cast<float>(component.mass),
          .force = static_cast<float>(component.force),
          .width = static_cast<float>(component.motion == Motion::piston ? widthOfPiston(component) : 0),
          .restitution = static_cast<float>(component.restitution.value_or(-1)),
          .friction = static_cast<float>(component.friction.value_or(-1)),
          .motion = static_cast<std::uint32_t>(component.motion),
          .scattering = static_cast<std::uint32_t>(component.scattering),
          .atCentre = component.atCentre ? 1U : 0U,
          .quantity = static_cast<std::uint32_t>(component.histogram.quantity),
          .bins = component.histogram.bins};
}

}  // namespace

ParameterTable::ParameterTable(const Settings& settings, std::span<const Component> components,
                               std::uint32_t ownCounters, std::uint32_t binCounters)
    : primitives(primitivesOf(components)) {
  const ComponentProgram program = assembleProgram(components);
  preamble = program.preamble;
  const Ticks ticks(settings);
  for (const Component& component : components) {
    layout::ComponentParameters row = rowOf(component, ticks);
    row.scattering += program.scatterings[rows.size()];
    row.firstParameter = static_cast<std::uint32_t>(parameters.size());
    row.firstShapeParameter = static_cast<std::uint32_t>(parameters.size() + component.parameters.size());
    row.firstCounter = counters;
    rows.push_back(row);
    parameters.insert(parameters.end(), component.parameters.begin(), component.parameters.end());
    parameters.insert(parameters.end(), component.shapeParameters.begin(), component.shapeParameters.end());
    counters += ownCounters + binCounters * (row.bins + 2);
  }
  parameters.resize(parameters.size() + 64);  // a user's kernel may read more than its scene gives
  for (layout::Primitive& primitive : primitives)
    primitive.geometry += program.geometries[primitive.component];
}

}  // namespace balls
