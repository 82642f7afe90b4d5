#include "app/documents.hpp"

#include "core/waiting.hpp"
#include "io/snapshot.hpp"
#include "platform/console.hpp"
#include "session/saving.hpp"

namespace balls {
namespace {

void open(Workspace& space, Scene scene, const std::string& origin) {
  const bool showedBeams = space.session.showsBeamsAlone();
  const bool isReload = space.session.document.source->origin == origin;
  space.letGo();
  space.session.apply(Open{std::move(scene), origin});
  if (showedBeams || !isReload) space.tools.choose(space.session.showsBeamsAlone() ? "Move" : "Grab");
  // A reload or a snapshot keeps the pause; another scene starts as it is meant to.
  const bool carriesOn = isReload || space.session.opened().snapshot;
  space.playback.paused = (space.playback.paused && carriesOn) || space.session.scene().view.paused;
  if (!carriesOn) space.camera.fit();
  space.status = {};
}

// Makes the change now or, if there is unsaved work, once the user has saved it or let it go.
void unlessUnsaved(Workspace& space, Workspace::Change change) {
  space.tools.cancel();
  space.afterSaving = std::move(change);
  space.dialog = Dialog::unsaved;
  if (!space.session.document.hasUnsavedWork()) goOnUnsaved(space);
}

}  // namespace

std::string documentName(const Session& session) {
  return std::filesystem::path(session.opened().name).filename().string();
}

void goOnUnsaved(Workspace& space) {
  space.dialog = Dialog::none;
  if (const Workspace::Change change = std::exchange(space.afterSaving, {})) change(space);
}

void closeDialog(Workspace& space) {
  space.dialog = Dialog::none;
  space.afterSaving = {};
}

void openScene(Workspace& space, const std::string& name) {
  open(space, awaited("Reading the scene", std::bind_front(space.files.source, name)), name);
  if (std::filesystem::path(name).has_extension()) noteRecentFile(name);
}

void askToOpen(Workspace& space, const std::string& name) {
  unlessUnsaved(space, [name](Workspace& own) { openScene(own, name); });
}

bool savesPresent(const Workspace& space) {
  return space.files.savesPresent || !space.session.runner.design().describesBalls();
}

void saveDocument(Workspace& space) {
  if (space.session.document.source->file.empty()) {
    space.dialog = Dialog::saveAs;
  } else {
    saveDocumentAs(space, std::filesystem::path(space.session.document.source->file));
  }
}

void saveDocumentAs(Workspace& space, const std::filesystem::path& path) {
  space.tools.cancel();
  space.session.letGo();
  const Scene& opened = space.session.opened();
  if (opened.name == "empty" && opened.description == space.session.scene().description)
    space.session.apply(Set("description", ""));
  std::string warning;
  const Warn warn = [&](const std::string& text) { warning = text; };
  if (isSnapshotPath(path) || savesPresent(space)) {
    savePresent(space.session, path, warn);
  } else {
    saveStart(space.session, path, warn);
  }
  if (isSnapshotPath(path)) {
    space.files.snapshot = path;
  } else {
    adoptFile(space.session, path);
  }
  space.files.watch = FileWatch(space.session.opened().files);
  noteRecentFile(path);
  space.announce(path);
  if (!warning.empty()) {
    space.note("Saved, and " + warning, 10);
    tell("balls: warning: {}\n", warning);
  }
  goOnUnsaved(space);
}

void restoreAutosave(Workspace& space) {
  unlessUnsaved(space, [](Workspace& own) {
    Autosave& autosave = own.files.autosave;
    Scene scene = own.files.source(autosave.orphan.string());
    scene.name = "recovered";
    scene.files.clear();
    open(own, std::move(scene), "");
    own.session.document.noteEdit(true);
    autosave.update(own.session, true);
    autosave.dropOrphan();
  });
}

void quit(Workspace& space) {
  if (space.window.options().savesAtEnd) space.session.document.noteSaved();
  unlessUnsaved(space, [](Workspace& own) { own.quits = true; });
}

}  // namespace balls
