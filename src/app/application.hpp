#pragma once

#include <functional>

#include "app/gui.hpp"
#include "app/keys.hpp"
#include "app/mouse.hpp"
#include "app/overlay.hpp"
#include "app/pacer.hpp"
#include "app/player.hpp"

namespace balls {

/// The window and its main loop.
class Application {
 public:
  Application(const DeviceInfo& device, Scene scene, const RunLength& length, WindowOptions options);

  /// Returns when the user quits, the frames or the run's length are used up, or `interrupted` says so.
  void run(const std::function<bool()>& interrupted);

  [[nodiscard]] const Player& player() const { return player_; }
  [[nodiscard]] const DrawingDevice& drawing() const { return drawing_; }
  [[nodiscard]] std::uint64_t frames() const { return frames_; }
  /// Over the whole run but its first frame.
  [[nodiscard]] double framesPerSecond() const { return framesPerSecond_; }

 private:
  void handleInput();
  void perform(Action action);
  void simulate(double elapsed);
  void draw();
  void capture(bool isLast);
  /// Shows an Error from `action` as a note, and carries on.
  void attempt(const std::function<void()>& action);

  // In order of dependence: OpenCL's objects must go before the OpenGL context does.
  WindowOptions options_;
  Window window_;
  DrawingDevice drawing_;
  Player player_;
  BallVertices vertices_;
  BallRenderer renderer_;
  Gui gui_;
  Camera camera_;
  Mouse mouse_;
  Overlay overlay_;
  Pacer pacer_;
  bool wantsScreenshot_ = false;
  std::uint64_t frames_ = 0;
  double framesPerSecond_ = 0;
};

}  // namespace balls
