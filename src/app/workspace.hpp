#pragma once

#include "app/file_watch.hpp"
#include "app/panels/overlay.hpp"
#include "app/window.hpp"
#include "io/pictures/film.hpp"
#include "render/ball_renderer.hpp"
#include "session/instruments.hpp"
#include "session/toolbox.hpp"

namespace balls {

/// Makes a scene from a name or a file; from "", the one that the command line asked for.
using SceneSource = std::function<Scene(const std::string& name)>;

/// Where the open scene came from.
struct SceneFiles {
  SceneSource source;
  std::filesystem::path snapshot;  ///< for Ctrl+O
  std::string name{};
  FileWatch watch{};
  std::uint64_t opened = 0;  ///< scenes so far
};

/// The pictures that have been asked for.
struct Capture {
  std::unique_ptr<Film> film;
  bool wantsScreenshot = false;
};

/// What keys, buttons and panels act on.
struct Workspace {
  using Change = std::function<void(Workspace&)>;

  Workspace(Window& owner, Device& device, Scene scene, SceneFiles origin, const RunLength& length);

  /// Shows an Error from `action` as a note, and carries on.
  void attempt(const std::function<void()>& action);
  /// For panels: a change waits for the end of the frame, since it may fail or replace the simulation.
  void send(const Command& command);
  /// Keeps the running scene if the new one is wrong.
  void open(const std::string& name);
  /// Ends the gesture and the inspection, whose balls and components may be about to go.
  void letGo();
  void announce(const std::filesystem::path& saved);

  [[nodiscard]] Pointer pointer(double time = 0) const {
    return {camera.toMetres(cursor), style.uiScale / camera.pixelsPerMetre(), time};
  }

  Window& window;
  Playback playback;
  Session& session = playback.session;
  Toolbox tools{playback};
  Instruments instruments;
  Camera camera;
  glm::dvec2 cursor{0};  ///< pixels
  bool isPanning = false;
  Style style;
  Overlay overlay;
  SceneFiles files;
  Capture capture;
  std::vector<Change> pending;

 private:
  void noteNewScene();
};

}  // namespace balls
