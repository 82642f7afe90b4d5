#pragma once

#include <memory>

#include "engine/edits.hpp"
#include "model/scene.hpp"

namespace balls {

/// Checks that the scene fits the device, then makes its balls and its simulation.
std::unique_ptr<Simulation> startScene(Device& device, const Scene& scene);

/// Gives a running simulation whatever differs in the scene's settings and apparatus.
void conform(Simulation& simulation, const Scene& scene);

std::shared_ptr<const Snapshot> snapshotOf(Simulation& simulation);

}  // namespace balls
