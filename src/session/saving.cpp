#include "session/saving.hpp"

#include "compute/device.hpp"
#include "core/waiting.hpp"
#include "io/frames/lammps/data.hpp"
#include "io/frames/trajectory.hpp"
#include "io/outputs/output_paths.hpp"
#include "io/outputs/saved_scene.hpp"
#include "io/snapshot.hpp"
#include "io/tables/ball_csv.hpp"
#include "io/timeline/cues.hpp"
#include "session/edits/present_scene.hpp"
#include "session/edits/scene_changes.hpp"
#include "session/standing.hpp"
#include "setup/population.hpp"
#include "setup/present_frame.hpp"

namespace balls {

static void allowOverlapsIfEdited(Scene& start, const Scene& opened) {
  if (start.apparatus != opened.apparatus || start.settings.size != opened.settings.size)
    allowOverlaps(start);
}

Provenance provenanceOf(const Session& session) {
  return {session.scene().name, session.scene().settings.seed, session.simulation().device().info().name};
}

Scene startingScene(const Session& session, bool leavesSnapshot) {
  const Design& design = session.runner.design();
  Scene start = session.runner.unscripted(session.scene());
  if (!design.hasRecipe)
    std::tie(start.groups, start.snapshot) = std::tie(session.opened().groups, session.opened().snapshot);
  start = withStartingIds(design, std::move(start));
  allowOverlapsIfEdited(start, session.opened());
  if (!leavesSnapshot || !start.snapshot || start.snapshot->startText.empty()) return start;
  start.groups = session.runner.unscripted(session.scene()).groups;
  return startBeforeSnapshot(std::move(start));
}

bool startHasRoom(const Session& session) {
  const Scene start = startingScene(session);
  if (!placesDiffer(session.opened(), start) && !groupsDiffer(session.opened(), start)) return true;
  try {
    awaited("Placing the balls", std::bind_front(populate, start));
    return true;
  } catch (const Error&) {
    return false;
  }
}

void savePresent(const Session& session, const std::filesystem::path& path, const Warn& warn,
                 const std::string& run) {
  const Runner& runner = session.runner;
  Simulation& simulation = session.simulation();
  const Provenance provenance = provenanceOf(session);
  const auto resumed = [&](double origin) {
    return resumable(runner.design(), runner.viewScript(), simulation, origin);
  };
  requireFittingEnding(path, Output::save);
  if (isSnapshotPath(path)) {
    SnapshotNotes notes{provenance, run};
    // A long list of balls would double the file.
    const Snapshot* opened = session.opened().snapshot.get();
    if (runner.design().hasRecipe || (opened != nullptr && !opened->startText.empty()))
      notes.start = startingScene(session, true);
    return writeSnapshot(path, resumed(0), simulation.save(), simulation.balls(), simulation.time(),
                         std::move(notes));
  }
  if (isTrajectoryPath(path))
    return Trajectory(path).add(frameOf(simulation, runner.schedule().time()), provenance);
  if (isLammpsDataPath(path))
    return writeLammpsData(path, frameOf(simulation, runner.schedule().time()), provenance);
  if (endingOf(path) != ".toml") return writeBallCsv(path, simulation.balls());
  Scene present = presentScene(resumed(simulation.time()), simulation);
  allowOverlaps(present);
  inContext("a scene lists its balls, which the rest of this timeline cannot work on. Save an .npz snapshot",
            [&] { settleTimeline(present); });
  saveScene(path, std::move(present), provenance, warn);
}

void saveStart(const Session& session, const std::filesystem::path& path, const Warn& warn) {
  Scene start = withStartingIds(session.runner.design(), session.runner.unscripted(session.scene()));
  allowOverlapsIfEdited(start, session.opened());
  saveScene(path, withKernelFiles(start, path.parent_path()), provenanceOf(session), warn);
}

void adoptFile(Session& session, const std::filesystem::path& file) {
  Document::Source& own = *session.document.source;
  own.opened = startingScene(session);
  own.file = file;
  own.origin = own.opened.name = file.string();
  std::erase_if(own.opened.files, [](const std::filesystem::path& read) { return endingOf(read) != ".cl"; });
  own.opened.files.insert(own.opened.files.begin(), file);
  own.openedRevision = own.savedRevision = session.document.revision;
}

}  // namespace balls
