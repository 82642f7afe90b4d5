#pragma once

#include "app/dialogs/file_browser.hpp"
#include "app/dialogs/gallery.hpp"
#include "app/panels/side_panel.hpp"
#include "app/toolbar/tool_bar.hpp"

namespace balls {

/// The tools' marks on the stage, the panels around it, and the dialogs over it.
class Screen {
 public:
  void draw(const PanelContext& context);

 private:
  void followWelcome(Workspace& space);
  void drawPanels(const PanelContext& context);
  void drawDialog(Workspace& space);

  ToolBar toolBar_;
  SidePanel side_;
  Gallery gallery_;
  FileBrowser browser_;
  Dialog lastDialog_ = Dialog::none;
  bool isFirstFrame_ = true;
};

}  // namespace balls
