// The one table of keys, which drives both the input and the help.
#pragma once

#include <optional>
#include <span>
#include <string_view>

#include "app/window.hpp"

namespace balls {

enum class Action {
  pause,
  step,
  reset,
  gravity,
  more,
  fewer,
  slower,
  faster,
  colour,
  fit,
  fullScreen,
  screenshot,
  record,
  trails,
  theme,
  undo,
  remove,
  save,
  saveScene,
  exportData,
  open,
  overlay,
  help,
  escape,
  quit,
};

struct Binding {
  std::string_view label;
  std::string_view description;
  Action action;
  int key = 0;                    ///< GLFW's, for letters and named keys
  std::string_view characters{};  ///< for punctuation, whose key differs between layouts
  bool control = false;
};

std::span<const Binding> keyBindings();
std::optional<Action> actionFor(const InputEvent& event);

}  // namespace balls
