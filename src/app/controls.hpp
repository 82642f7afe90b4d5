#pragma once

#include "app/gui/gui.hpp"
#include "app/workspace.hpp"

namespace balls {

/// Hands keys to the actions, the left button to the tools, the other buttons and the wheel to the camera,
/// and what is meant for the panels to those. They take one thing in a frame, so later input waits its turn.
class Controls {
 public:
  Controls(Workspace& space, Gui& gui) : space_(&space), gui_(&gui) {}

  /// Once a frame. Also makes the changes that the panels have sent. Returns whether there was anything to
  /// do.
  bool handleInput();

  [[nodiscard]] bool isButtonDown() const { return isUsingTool_ || isOnPanel_; }

 private:
  void handleLessonKey(const InputEvent& event);
  void handleKey(const InputEvent& event);
  void releaseTool();
  void handleMouse(const InputEvent& event);
  [[nodiscard]] bool isForStage(const InputEvent& event) const;
  void giveToPanels(const InputEvent& event, int frames);

  Workspace* space_;
  Gui* gui_;
  int waitingFrames_ = 0;
  bool isUsingTool_ = false, isPanning_ = false, isOnPanel_ = false;
};

}  // namespace balls
