#include "app/documents.hpp"

#include "app/race/racer_fields.hpp"
#include "core/waiting.hpp"
#include "io/files.hpp"
#include "io/pictures/picture.hpp"
#include "io/pictures/scene_picture.hpp"
#include "io/snapshot.hpp"
#include "platform/console.hpp"
#include "session/saving.hpp"

namespace balls {
namespace {

void open(Workspace& space, Scene scene, const std::string& origin) {
  const bool isReload = space.session.document.source->origin == origin;
  space.letGo();
  space.session.apply(Open{std::move(scene), origin});
  if (!isReload) space.tools.choose("Pointer");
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
  // A picture with no scene is for the selected balls. With none selected, the error needs no question first.
  if (isPicturePath(name) && sceneTextInPng(readFile(name, maxPictureBytes)).empty()) {
    if (ballsAmong(space.tools.selection).empty())
      throw Error("{}: {}. To put it on a ball, select that first", name, noSceneInPicture);
    closeDialog(space);
    return givePicture(space, name);
  }
  unlessUnsaved(space, [name](Workspace& own) { openScene(own, name); });
}

bool savesPresent(const Workspace& space) {
  const Session& session = space.session;
  const Design& design = session.runner.design();
  // A ball that is added in play must not cost the set-up, which no key could bring back from a later moment.
  const bool hasSetUp = design.hasRecipe && session.simulation().steps() > 0 &&
                        (session.document.isBuilt || !session.document.source->file.empty());
  return space.files.savesPresent || (!design.describesBalls() && !hasSetUp);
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
  if (opened.name == "empty" && opened.title == space.session.scene().title)
    space.session.apply(Set("title", ""));
  std::string warning;
  const Warn warn = [&](const std::string& text) { warning = text; };
  if (isSnapshotPath(path) || savesPresent(space)) {
    savePresent(space.session, path, warn);
  } else if (!startHasRoom(space.session)) {
    warning = "its groups have no room where they started, so it has the balls as they stand now";
    savePresent(space.session, path, warn);
  } else {
    if (!space.session.runner.design().describesBalls())
      warning =
          "balls that were poured or erased in play are not in it. For those, Save as has As it stands now";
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
