#pragma once

#include "geometry/primitives.hpp"

namespace balls {

/// Components as kernels read them, for balls and rays alike.
struct ParameterTable {
  /// Each gets `ownCounters` counters, and `binCounters` for each bin and either end of its histogram.
  ParameterTable(const Settings& settings, std::span<const Component> components, std::uint32_t ownCounters,
                 std::uint32_t binCounters);

  [[nodiscard]] bool hasArcs() const {
    return std::ranges::count(primitives, layout::GEOMETRY_ARC, &layout::Primitive::geometry) > 0;
  }

  std::string preamble;  ///< the source that goes before a kernel that meets them
  std::vector<layout::ComponentParameters> rows;
  std::vector<layout::Primitive> primitives;
  std::vector<float> parameters;
  std::uint32_t counters = 0;
};

/// Fills in the preamble: the geometry and scattering kernels, and the lists that components/dispatch.h
/// picks them from. Gives the rows and the primitives their numbers in those lists.
void linkKernels(ParameterTable& table, std::span<const Component> components);

}  // namespace balls
