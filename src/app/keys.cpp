#include "app/keys.hpp"

#include <GLFW/glfw3.h>

#include <array>

namespace balls {

std::span<const Binding> keyBindings() {
  static constexpr std::array bindings{
      Binding{"Space", "Pause or resume", Action::pause, GLFW_KEY_SPACE},
      Binding{".", "One step", Action::step, 0, "."},
      Binding{"R", "Reset", Action::reset, GLFW_KEY_R},
      Binding{"G", "Gravity on or off", Action::gravity, GLFW_KEY_G},
      Binding{"+", "More balls", Action::more, 0, "+="},
      Binding{"-", "Fewer balls", Action::fewer, 0, "-"},
      Binding{"[", "Slower", Action::slower, 0, "["},
      Binding{"]", "Faster", Action::faster, 0, "]"},
      Binding{"C", "Next colouring", Action::colour, GLFW_KEY_C},
      Binding{"F", "Fit the view", Action::fit, GLFW_KEY_F},
      Binding{"F11", "Full screen", Action::fullScreen, GLFW_KEY_F11},
      Binding{"P", "Screenshot", Action::screenshot, GLFW_KEY_P},
      Binding{"V", "Start or stop a video", Action::record, GLFW_KEY_V},
      Binding{"T", "Trails", Action::trails, GLFW_KEY_T},
      Binding{"L", "Light or dark", Action::theme, GLFW_KEY_L},
      Binding{"Delete", "Delete the component under the cursor", Action::remove, GLFW_KEY_DELETE},
      Binding{"Ctrl+Z", "Undo the last edit", Action::undo, GLFW_KEY_Z, "", true},
      Binding{"Ctrl+S", "Save a snapshot", Action::save, GLFW_KEY_S, "", true},
      Binding{"Ctrl+W", "Write the world as a scene file", Action::saveScene, GLFW_KEY_W, "", true},
      Binding{"Ctrl+E", "Export the instruments as CSV", Action::exportData, GLFW_KEY_E, "", true},
      Binding{"Ctrl+O", "Open the last snapshot", Action::open, GLFW_KEY_O, "", true},
      Binding{"Tab", "Hide or show the panel", Action::overlay, GLFW_KEY_TAB},
      Binding{"H", "Help", Action::help, GLFW_KEY_H, "?"},
      Binding{"Q", "Quit", Action::quit, GLFW_KEY_Q},
      Binding{"Esc", "Close a list or this help, or else quit", Action::escape, GLFW_KEY_ESCAPE},
  };
  return bindings;
}

std::optional<Action> actionFor(const InputEvent& event) {
  for (const Binding& binding : keyBindings()) {
    const bool pressed = event.kind == InputEvent::Kind::key && event.code == binding.key &&
                         !event.repeated && event.control == binding.control;
    const bool typed = event.kind == InputEvent::Kind::character && event.code < 128 &&
                       binding.characters.find(static_cast<char>(event.code)) != std::string_view::npos;
    if (pressed || typed) return binding.action;
  }
  return {};
}

}  // namespace balls
