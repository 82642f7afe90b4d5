// Every change to a scene that is being run is one of these plain values, applied by Session::apply().
#pragma once

#include "engine/edits.hpp"
#include "io/scene_reader.hpp"

namespace balls {

/// An index past the end adds the component, and no component removes the one there.
struct ReplaceComponent {
  std::size_t index = 0;
  std::optional<Component> component{};

  [[nodiscard]] std::vector<Component> in(std::vector<Component> list) const {
    list.resize(std::max(list.size(), index + 1));
    if (component) list[index] = *component;
    if (!component) list.erase(list.begin() + static_cast<std::ptrdiff_t>(index));
    return list;
  }
};

/// Of the usual size and at rest, or smaller if less fits.
struct AddBall {
  glm::dvec2 point{0};
};

/// Removes the newest balls, or adds some like the present ones. All shrink if there is no room.
struct SetCount {
  std::size_t count = 0;
};

/// Pulls one ball, or lets go.
struct SetMouseJoint {
  std::optional<MouseJoint> joint{};
};

/// Keeps the present moment for Undo, as far as memory allows.
struct Checkpoint {};
/// Back to the last checkpoint. Neither this nor Reset changes the view.
struct Undo {};
/// Back to the scene as it was opened, after a checkpoint.
struct Reset {};

struct Open {
  Scene scene;
};

using Command = std::variant<Set, ReplaceComponent, AddBall, SetCount, Pour, Brush, Place, SetMouseJoint,
                             Checkpoint, Undo, Reset, Open>;

}  // namespace balls
