// Opening, saving and quitting, with the questions that keep work from being lost.
#pragma once

#include "app/workspace.hpp"

namespace balls {

/// Of the document: its file's, or the scene's.
std::string documentName(const Session& session);

/// The answers to the question about unsaved work. The first goes on when the save is done.
void saveDocument(Workspace& space);
void goOnUnsaved(Workspace& space);
void closeDialog(Workspace& space);

/// A built-in name or a file. Keeps the running scene if the new one is wrong.
void openScene(Workspace& space, const std::string& name);
/// Likewise, after the question.
void askToOpen(Workspace& space, const std::string& name);
void saveDocumentAs(Workspace& space, const std::filesystem::path& path);
/// Whether a save lists the balls where they are now, and not as they start.
bool savesPresent(const Workspace& space);
void restoreAutosave(Workspace& space);
void quit(Workspace& space);

}  // namespace balls
