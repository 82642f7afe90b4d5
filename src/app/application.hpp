#pragma once

#include "app/pacer.hpp"
#include "app/panels/gui.hpp"
#include "app/panels/panel.hpp"
#include "render/scene_renderer.hpp"

namespace balls {

/// The window's main loop.
class Application {
 public:
  Application(const DeviceInfo& device, Scene scene, const SceneSource& source, const RunLength& length,
              const WindowOptions& options);

  /// Returns when the user quits, the frames or the run's length are used up, or `interrupted` says so.
  void run(const std::function<bool()>& interrupted);

  [[nodiscard]] const Session& session() const { return space_.session; }
  [[nodiscard]] const DrawingDevice& drawing() const { return drawing_; }
  [[nodiscard]] const SceneRenderer& renderer() const { return renderer_; }
  [[nodiscard]] const Pacer& pacer() const { return pacer_; }

 private:
  void followSimulation();

  // In order of dependence: OpenCL's objects must go before the OpenGL context does.
  Window window_;
  DrawingDevice drawing_;
  Workspace space_;
  SceneRenderer renderer_;
  Gui gui_;
  Panel panel_;
  Pacer pacer_;
};

}  // namespace balls
