#pragma once

#include "app/display/window.hpp"
#include "app/file_watch.hpp"
#include "app/layout.hpp"
#include "app/stage/stage.hpp"
#include "app/user_state.hpp"
#include "io/pictures/film.hpp"
#include "render/ball_renderer.hpp"
#include "session/lesson/ball_values.hpp"

namespace balls {

/// Makes a scene from a name or a file; from "", the one that the command line asked for.
using SceneSource = std::function<Scene(const std::string& name)>;

struct SceneFiles {
  SceneSource source;
  std::filesystem::path snapshot;  ///< for F9
  FileWatch watch{};
  Autosave autosave{};
  bool savesPresent = false;  ///< the user has chosen that, over the start
};

/// The pictures that have been asked for.
struct Capture {
  std::unique_ptr<Film> film;
  glm::ivec2 corner{0};  ///< of what the film shows
  bool wantsScreenshot = false;
  bool wantsRoster = false;
  std::optional<std::size_t> plot;
};

/// A line for the user, for a while.
struct Note {
  std::string text;
  double seconds = 0;
  bool isError = false;
  Stopwatch age{};

  [[nodiscard]] bool isShown() const { return age.seconds() < seconds; }
};

/// At most one is open. It takes all input, and time stands still behind it.
enum class Dialog { none, gallery, open, saveAs, unsaved };

/// A lesson has only the stage, the plots and the scene's own controls. A locked one has no button to leave
/// it.
enum class Mode { editor, lesson, lockedLesson };

/// What keys, buttons and panels act on.
struct Workspace {
  using Change = std::function<void(Workspace&)>;

  Workspace(Window& owner, Device& device, Scene scene, SceneFiles origin, const RunLength& length);

  /// Shows an Error from `action` as a note, and carries on. If it is cancelled, the run goes back to where
  /// it stood.
  void attempt(const std::function<void()>& action);
  /// Whether that would work now.
  [[nodiscard]] bool canRecover() const { return isAttempting_ && !session.runner.history().empty(); }
  void note(std::string text, double seconds = 3, bool isError = false);
  void announce(const std::filesystem::path& saved);
  /// Ends the gesture, and makes the command a step of Undo.
  void edit(const Command& command);
  /// For panels: a change waits for the end of the frame, since it may fail or replace the simulation.
  void defer(Change change) { pending.push_back(std::move(change)); }
  /// Defers an edit.
  void send(const Command& command);
  /// Ends the gesture and the inspection, whose balls and components may be about to go.
  void letGo();
  /// Drops all that belongs to the other mode.
  void enter(Mode wanted);
  /// Fits the camera to the window, and all else to the document if that is another.
  void followDocument();

  [[nodiscard]] Stage stage() const {
    return {playback, session, tools, recorder, camera, style.light, layout.isWanted};
  }
  [[nodiscard]] Pointer pointer() const {
    return {camera.toMetres(cursor.pixel), style.uiScale / camera.pixelsPerMetre(), cursor.time, cursor.shift,
            cursor.control};
  }

  Window& window;
  Playback playback;
  Session& session = playback.session;
  Toolbox tools{playback};
  Recorder recorder{playback};
  Camera camera;
  InputEvent cursor;  ///< the mouse's last
  Style style;
  PanelLayout layout;
  Note status;
  Mode mode = Mode::editor;
  Headings headings;
  bool showsHelp = false;
  bool awaitsWords = false;  ///< the box of a text that has just been placed is to take the keys
  Dialog dialog = Dialog::none;
  Change afterSaving;                           ///< what the question about unsaved work is holding up
  std::pair<std::string, std::string> refusal;  ///< the key of the last value that was refused, and why
  SceneFiles files;
  Capture capture;
  std::vector<Change> pending;
  bool quits = false;
  bool isRehearsing = false;    ///< for a picture. Esc clears it
  std::uint64_t documents = 0;  ///< how many have been opened so far
  std::optional<std::pair<std::uint64_t, glm::dvec2>>
      tiltedGravity;  ///< that G has switched off, with the number of its document

 private:
  bool isAttempting_ = false;
  std::shared_ptr<Document::Source> document_;
};

}  // namespace balls
