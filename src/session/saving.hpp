// Writes a session to files, as it is now or as it starts.
#pragma once

#include "io/outputs/set_aside.hpp"
#include "model/provenance.hpp"
#include "session/session.hpp"

namespace balls {

Provenance provenanceOf(const Session& session);
/// The scene with its edits, as Reset would start it. A run from a snapshot starts there, unless it
/// `leavesSnapshot`.
Scene startingScene(const Session& session, bool leavesSnapshot = false);
/// False if its groups cannot be placed, as when a shape has been drawn over one in mid-run.
bool startHasRoom(const Session& session);

/// By its ending: a snapshot, a scene that carries on from here, one frame of a trajectory, or a CSV. `run`
/// is for Snapshot::run.
void savePresent(
    const Session& session, const std::filesystem::path& path, const Warn& warn = [](const std::string&) {},
    const std::string& run = {});
/// Balls from a snapshot or a long list are made from a recipe.
void saveStart(
    const Session& session, const std::filesystem::path& path, const Warn& warn = [](const std::string&) {});
/// After a save: the file becomes the document's own.
void adoptFile(Session& session, const std::filesystem::path& file);

}  // namespace balls
