#pragma once

#include "engine/colliders/primitives.hpp"

namespace balls {

/// Components as kernels read them, for balls and rays alike.
struct ParameterTable {
  /// Each component gets `ownCounters` counters, and `binCounters` for each bin of its histogram and the two
  /// ends.
  ParameterTable(const Settings& settings, std::span<const Component> components, std::uint32_t ownCounters,
                 std::uint32_t binCounters);

  std::string preamble;  ///< the source that goes before a kernel that meets them
  std::vector<layout::ComponentParameters> rows;
  std::vector<layout::Primitive> primitives;
  std::vector<float> parameters;
  std::uint32_t counters = 0;
};

}  // namespace balls
