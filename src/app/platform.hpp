#pragma once

#include <cstdint>
#include <vector>

namespace balls {

/// The OpenCL context properties that name the current OpenGL context, or none if its kind is unknown.
std::vector<std::intptr_t> currentGlContextProperties();

}  // namespace balls
