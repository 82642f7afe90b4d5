#include "app/actions.hpp"
#include "app/panels/gui.hpp"
#include "app/panels/panel.hpp"
// GLEW must come first.
#include <GLFW/glfw3.h>

namespace balls {
namespace {

void handleKey(Workspace& space, Gui& gui, const InputEvent& event) {
  const bool isKey = event.kind == Input::key;
  if (Gui::isTyping()) {
    if (isKey) gui.notePress(event.code);
    return;
  }
  if (isKey && !event.control && event.code >= GLFW_KEY_0 && event.code <= GLFW_KEY_9)
    return space.tools.choose(toolTable()[(event.code - GLFW_KEY_0 + 9) % 10].name);
  for (const Action& action : actionTable()) {
    const bool pressed = isKey && event.code == action.key && !event.repeated &&
                         event.control == action.label.starts_with("Ctrl+");
    const bool typed = !isKey && event.code < 128 &&
                       action.characters.find(static_cast<char>(event.code)) != std::string_view::npos;
    if (pressed || typed) return action.perform(space);
  }
}

void handleMouse(Workspace& space, const InputEvent& event) {
  const bool onPanel =
      event.pixel.x >= space.window.pixels().x - Panel::pixelsIn(space) || Gui::hasOpenList();
  if (onPanel && (event.kind == Input::press || event.kind == Input::wheel)) return;
  const glm::dvec2 moved = event.pixel - std::exchange(space.cursor, event.pixel);
  if (event.kind == Input::motion) {
    if (space.isPanning) space.camera.pan(moved);
    space.tools.move(space.pointer(event.time));
  } else if (event.kind == Input::wheel) {
    space.camera.zoomAbout(event.pixel, std::pow(1.25, event.wheel),
                           2.0 * space.session.system().state.sizes().minRadius);
  } else if (event.code != GLFW_MOUSE_BUTTON_LEFT) {
    space.isPanning = event.kind == Input::press;
  } else if (event.kind == Input::press) {
    space.tools.press(space.pointer(event.time));
  } else {
    space.tools.release(space.pointer(event.time));
  }
}

}  // namespace

void handleInput(Workspace& space, Gui& gui) {
  const auto fitCamera = [&] {
    const glm::ivec2 pixels = space.window.pixels();
    if (pixels.x > 0 && pixels.y > 0) space.camera.resize(pixels, Panel::pixelsIn(space));
  };
  space.style.uiScale = space.window.uiScale();
  for (const auto& change : std::exchange(space.pending, {})) space.attempt([&] { change(space); });
  if (space.files.watch.changed()) space.attempt([&] { space.open(std::string(space.files.name)); });
  fitCamera();
  for (const InputEvent& event : space.window.takeEvents()) {
    space.attempt([&] {
      if (event.kind == Input::drop) return space.open(event.path);
      if (event.kind == Input::key || event.kind == Input::character) return handleKey(space, gui, event);
      handleMouse(space, event);
    });
    fitCamera();
  }
}

}  // namespace balls
