#pragma once

#include "app/actions.hpp"
#include "app/gui/widgets.hpp"
#include "app/workspace.hpp"
#include "core/quantity_text.hpp"

namespace balls {

/// What the panels show and act on in one frame.
struct PanelContext {
  Workspace& space;
  Range legend;
  double framesPerSecond;
};

/// A button that does what a key does, and says so. Its width is in nominal pixels, or 0 to fit the text.
inline void actionButton(Workspace& space, const std::string& text, std::string_view key, float width = 0,
                         bool isLit = false, bool isEnabled = true) {
  const Action& action = actionOf(key);
  ImGui::BeginDisabled(!isEnabled);
  if (button(fmt::format("{}###{}", text, key), isLit, px(width))) space.defer(action.perform);
  ImGui::EndDisabled();
  tooltip(action.description, key);
}

}  // namespace balls
