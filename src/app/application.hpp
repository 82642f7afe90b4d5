#pragma once

#include "app/controls.hpp"
#include "app/display/display.hpp"
#include "app/display/pacer.hpp"
#include "app/film/live_picture.hpp"
#include "app/film/live_sound.hpp"
#include "app/panels/screen.hpp"
#include "app/stage/marks.hpp"
#include "core/failures.hpp"
#include "render/film/camera_operator.hpp"
#include "render/scene_renderer.hpp"

namespace balls {

/// The window's main loop.
class Application {
 public:
  /// The display must outlive it. Throws Cancelled if the user gives up before the scene is open.
  Application(Display& display, const DeviceInfo& device, Scene scene, const SceneSource& source,
              const RunLength& length);
  ~Application();

  /// Returns when the user quits, the frames or the run's length are used up, or the program is interrupted.
  /// Work that is unsaved then, or when an error ends it, is left in the autosave.
  void run(bool hasOutputs, Failures& failures);

  [[nodiscard]] const Session& session() const { return space_.session; }
  [[nodiscard]] const DrawingDevice& drawing() const { return drawing_; }
  [[nodiscard]] const SceneRenderer& renderer() const { return renderer_; }
  [[nodiscard]] const Pacer& pacer() const { return pacer_; }

 private:
  /// From now on, questions about kernels come in the window.
  Scene askingHere(Scene scene);
  void loop(bool hasOutputs);
  /// Draws nothing and waits, for as long as nothing would change or be seen.
  void rest();
  /// Reloads a scene whose file has changed, and returns whether it did. Also keeps the autosave.
  bool followFiles();
  void followInput();
  /// Reads all that the panels and the marks on the stage need from the device.
  void followSimulation(double elapsed);
  /// Draws the earlier moments of a frame with motion blur. The balls are taken back along their present
  /// courses.
  void blur(double elapsed);

  void leaveAutosave();

  Display& display_;
  Window& window_ = display_.window;
  DrawingDevice drawing_;
  Workspace space_;
  SceneRenderer renderer_;
  Controls controls_{space_, display_.gui};
  Marks marks_;
  Screen screen_;
  CameraOperator operator_;
  LiveSound sound_;
  LivePicture picture_;

  Pacer pacer_;
  Stopwatch sinceLooking_;  // whether the window is hidden
  int quietFrames_ = 0;
};

}  // namespace balls
