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

/// One that does what a key does, and says so.
inline void actionButton(Workspace& space, const std::string& text, std::string_view key,
                         bool isEnabled = true, bool isLit = false, float width = 0) {
  const Action& action = actionOf(key);
  ImGui::BeginDisabled(!isEnabled);
  if (button(fmt::format("{}###{}", text, key), isLit, width)) space.pending.emplace_back(action.perform);
  ImGui::EndDisabled();
  tooltip(action.description, key);
}

}  // namespace balls
