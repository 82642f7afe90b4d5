#pragma once

#include "app/dialogs/file_browser.hpp"
#include "app/dialogs/gallery.hpp"
#include "app/panels/side_panel.hpp"
#include "app/stage/marks.hpp"

namespace balls {

/// All that Dear ImGui draws: the marks on the stage, the panels around it, and the dialogs over it.
class Screen {
 public:
  /// Fetches what the marks need from the device. Drawing does not use the device, so that it can go on while
  /// that is busy.
  void read(const Workspace& space) { arrows_.read(space); }
  void draw(const PanelContext& context);

 private:
  void drawPanels(const PanelContext& context);
  void drawDialog(Workspace& space);

  Arrows arrows_;
  SidePanel side_;
  Gallery gallery_;
  FileBrowser browser_;
  Dialog lastDialog_ = Dialog::none;
};

}  // namespace balls
