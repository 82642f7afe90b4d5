#pragma once

#include "app/panels/instrument_view.hpp"
#include "app/workspace.hpp"

namespace balls {

/// What the panels show and act on in one frame.
struct PanelContext {
  Workspace& space;
  Range legend;
  double framesPerSecond;
  float scale;  ///< ImGui's units for each nominal pixel
};

/// The controls and readings at the right of the window, and the marks and notes over the picture.
class Panel {
 public:
  Panel();

  void draw(const PanelContext& context);
  /// Its width; 0 if it is hidden, or the window too narrow for it.
  static int pixelsIn(const Workspace& space);

 private:
  static constexpr float width = 320;  // at a display scale of 1

  void drawSections(const PanelContext& context);
  void drawScenePicker(Workspace& space);
  void drawWorld(Workspace& space);

  std::vector<std::pair<std::string, std::string>> scenes_;  // names and descriptions
  std::vector<std::filesystem::path> ownScenes_;
  std::uint64_t scenesOpened_ = 0;
  InstrumentView instruments_;
  std::optional<float> draggedCount_;
  float topGravity_ = 20;
  std::vector<float> topLoads_;
};

/// The tables of histories. A click on a row picks it.
void drawHistories(Workspace& space);

/// Every key of the scene that can change as it runs, from the field tables.
void drawProperties(Workspace& space);

}  // namespace balls
