#pragma once

#include <string>

#include "core/scene.hpp"

namespace balls {

/// TOML that parseScene() turns back into the same scene, with its user kernels and listed balls inside it.
std::string sceneToToml(const Scene& scene);

}  // namespace balls
