#include "rays/media.hpp"

#include <algorithm>
#include <cmath>

#include "geometry/primitives.hpp"
#include "geometry/ticks.hpp"

namespace balls {
namespace {

void appendTable(const Material& material, std::vector<layout::float4>& table) {
  for (int row = 0; row < MATERIAL_ROWS; ++row) {
    const double wavelength = MIN_WAVELENGTH + row;
    table.push_back(toFloat4(valueAt(material.index, wavelength, 1),
                             1 / valueAt(material.absorptionLength, wavelength, HUGE_VAL),
                             1 / valueAt(material.scatteringLength, wavelength, HUGE_VAL),
                             valueAt(material.reemission, wavelength, 0)));
  }
}

std::vector<layout::Volume> volumesOf(std::span<const Component> components,
                                      const std::vector<layout::Primitive>& primitives,
                                      const Optics& optics) {
  std::vector<layout::Volume> volumes;
  for (std::uint32_t first = 0; first < primitives.size();) {
    const Component& component = components[primitives[first].component];
    const Interface* edge = component.interface();
    const auto edges =
        edge != nullptr ? std::max(static_cast<std::uint32_t>(component.outline().edges()), 1U) : 1;
    if (edge != nullptr) volumes.push_back({first, edges, optics.numberOf(edge->material)});
    first += edges;
  }
  std::ranges::reverse(volumes);
  return volumes;
}

}  // namespace

double greatestIndex(const Material& material) {
  const auto& [low, high] = material.emission;
  double greatest = std::max(valueAt(material.index, low, 1), valueAt(material.index, high, 1));
  for (const glm::dvec2 point : material.index) {
    if (point.x > low && point.x < high) greatest = std::max(greatest, point.y);
  }
  return greatest;
}

Media::Media(Device& device, const Settings& settings, std::span<const Component> components,
             const std::vector<layout::Primitive>& primitives, const Optics& optics)
    : flight_{.seed = {static_cast<std::uint32_t>(settings.seed),
                       static_cast<std::uint32_t>(settings.seed >> 32)},
              .world = toFloat2(settings.size),
              .primitiveCount = static_cast<std::uint32_t>(primitives.size()),
              .ambient = optics.numberOf(optics.ambient),
              .lightSpeed = static_cast<float>(optics.lightSpeed),
              // Several times the rounding of a position in the world's far corner.
              .clearance = static_cast<float>(5e-7 * std::max(settings.size.x, settings.size.y)),
              .materialCount = static_cast<std::uint32_t>(optics.materials.size() + 1)},
      primitives_(device, withSpare(primitives)),
      volumes_(device, withSpare(volumesOf(components, primitives, optics))) {
  flight_.volumeCount = volumes_.count() - 1;
  std::vector<layout::float4> places;
  for (const Component& component : components) {
    const glm::dvec2 axis = rotated({1, 0}, component.angle);
    places.push_back(toFloat4(component.origin().x, component.origin().y, axis.x, axis.y));
  }
  places_ = Buffer(device, withSpare(places));

  std::vector<layout::float4> table;
  std::vector<layout::float4> glows(1);
  appendTable({}, table);
  for (const Material& material : optics.materials) {
    appendTable(material, table);
    glows.push_back(toFloat4(material.emission.low, material.emission.high, material.lightYield,
                             material.cerenkovYield > 0 ? greatestIndex(material) : 0));
  }
  materials_ = Buffer(device, table);
  glows_ = Buffer(device, glows);
}

}  // namespace balls
