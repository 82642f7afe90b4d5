#pragma once

#include "core/scene.hpp"
#include "engine/simulation.hpp"

namespace balls {

/// Writes a snapshot if the name ends in .npz, a scene file that starts from here if in .toml, and else a
/// CSV.
void saveSimulation(const std::filesystem::path& path, const Scene& scene, Simulation& simulation);

}  // namespace balls
