#pragma once

#include <functional>

#include "app/file_watch.hpp"
#include "app/gui.hpp"
#include "app/mouse.hpp"
#include "app/overlay.hpp"
#include "app/pacer.hpp"
#include "app/painter.hpp"
#include "app/panel.hpp"
#include "io/film.hpp"

namespace balls {

/// Makes a scene from a name or a file; from "", the one that the command line asked for.
using SceneSource = std::function<Scene(const std::string& name)>;

/// The window and its main loop. application_actions.cpp has what keys and buttons do.
class Application {
 public:
  Application(const DeviceInfo& device, Scene scene, SceneSource source, const RunLength& length,
              WindowOptions options);

  /// Returns when the user quits, the frames or the run's length are used up, or `interrupted` says so.
  void run(const std::function<bool()>& interrupted);

  [[nodiscard]] const Player& player() const { return player_; }
  [[nodiscard]] const DrawingDevice& drawing() const { return drawing_; }
  [[nodiscard]] const Painter& painter() const { return painter_; }
  [[nodiscard]] std::uint64_t frames() const { return frames_; }
  /// Over the whole run but its first frame.
  [[nodiscard]] double framesPerSecond() const { return framesPerSecond_; }

 private:
  void handleInput();
  void handle(const InputEvent& event);
  void handleMouse(const InputEvent& event);
  void simulate(double elapsed);
  void draw();
  void drawInterface();
  void capture(bool isLast);
  /// In pixels; 0 if the panel is hidden, or the window too narrow for it.
  [[nodiscard]] int panelWidth() const;
  /// Shows an Error from `action` as a note, and carries on.
  void attempt(const std::function<void()>& action);

  void perform(Action action);
  /// Keeps the running scene if the new one is wrong.
  void open(const std::string& name);
  void noteNewScene();
  void letGo();
  void save(std::string_view ending);
  void openLastSnapshot();
  void toggleRecording();
  void announce(const std::filesystem::path& saved);

  // In order of dependence: OpenCL's objects must go before the OpenGL context does.
  WindowOptions options_;
  Window window_;
  DrawingDevice drawing_;
  Player player_;
  Painter painter_;
  Instruments instruments_;
  Gui gui_;
  Camera camera_;
  Style style_;
  Mouse mouse_;
  Tools tools_;
  Panel panel_;
  Overlay overlay_;
  Pacer pacer_;
  SceneSource source_;
  std::string sceneName_;
  FileWatch watch_;
  std::unique_ptr<Film> film_;
  std::vector<std::function<void()>> pending_;
  bool wantsScreenshot_ = false;
  std::uint64_t frames_ = 0;
  double framesPerSecond_ = 0;
};

}  // namespace balls
