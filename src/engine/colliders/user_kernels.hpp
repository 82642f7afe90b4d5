#pragma once

#include <span>

#include "core/apparatus.hpp"

namespace balls {

/// The source that goes before collide_walls.cl in a scene with components.
struct ComponentProgram {
  std::string preamble;
  std::vector<std::uint32_t> geometries;   ///< for each component: its number among the user's shapes
  std::vector<std::uint32_t> scatterings;  ///< likewise among the user's scattering kernels
};

ComponentProgram assembleProgram(std::span<const Component> components);

}  // namespace balls
