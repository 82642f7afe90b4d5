// One .npz file with a scene, its user kernels and all the state of its simulation.
#pragma once

#include <span>

#include "model/provenance.hpp"
#include "model/scene.hpp"

namespace balls {

bool isSnapshotPath(const std::filesystem::path& path);

/// `state` comes from Simulation::save(). `balls` and `time` repeat part of it plainly, for NumPy's users.
void writeSnapshot(const std::filesystem::path& path, const Scene& scene, Arrays state,
                   std::span<const Ball> balls, double time, const Provenance& provenance = {},
                   const std::string& run = {});

/// The scene comes back with its state.
Scene readSnapshot(const std::filesystem::path& path);

/// Just its Snapshot::run, without reading the rest.
std::string readSnapshotRun(const std::filesystem::path& path);

/// Turns the `state_` arrays of format 1 into those of format 2. Throws Error if they are damaged.
void upgradeSnapshot1(Arrays& state, const Scene& scene);

}  // namespace balls
