// One .npz file with a scene, its user kernels and all the state of its simulation.
#pragma once

#include <span>

#include "model/provenance.hpp"
#include "model/scene.hpp"

namespace balls {

bool isSnapshotPath(const std::filesystem::path& path);

/// What a snapshot holds besides its scene and its state.
struct SnapshotNotes {
  Provenance provenance{};
  std::string run{};             ///< see Snapshot::run
  std::optional<Scene> start{};  ///< the scene at its start, if that is to be kept
};

/// `state` comes from Simulation::save(). `balls` and `time` repeat part of it plainly, for NumPy's users.
void writeSnapshot(const std::filesystem::path& path, Scene scene, Arrays state, std::span<const Ball> balls,
                   double time, SnapshotNotes notes = {});

/// Where a path that a snapshot holds leads, unless that is out of the snapshot's folder, through a link or
/// otherwise, or to a hidden file. A snapshot from elsewhere must not be able to choose just any file.
std::optional<std::filesystem::path> withinFolderOf(const std::filesystem::path& snapshot,
                                                    const std::filesystem::path& stored);
/// The other way: how a snapshot holds a path.
std::filesystem::path asStoredIn(const std::filesystem::path& snapshot, const std::filesystem::path& path);

/// A scene that was opened from a snapshot, taken back to the start of the scene that was running then. It
/// keeps the changes that it has had since. One whose start was not kept comes back as it is.
Scene startBeforeSnapshot(Scene scene);

/// The scene comes back with its state.
Scene readSnapshot(const std::filesystem::path& path);

/// Just its Snapshot::run, without reading the rest.
std::string readSnapshotRun(const std::filesystem::path& path);

/// Turns the `state_` arrays of format 1 into those of format 2. Throws Error if they are damaged.
void upgradeSnapshot1(Arrays& state, const Scene& scene);
/// Likewise from format 2 to format 3.
void upgradeSnapshot2(Arrays& state, const Scene& scene);

}  // namespace balls
