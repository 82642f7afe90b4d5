#pragma once

#include <memory>

#include "core/scene.hpp"
#include "engine/simulation.hpp"

namespace balls {

/// Checks that the scene fits the device, then makes its balls and its simulation.
std::unique_ptr<Simulation> startScene(Device& device, const Scene& scene);

}  // namespace balls
