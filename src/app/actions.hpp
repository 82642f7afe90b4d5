// The one table of what keys and buttons do, which also drives the help.
#pragma once

#include <glm/vec2.hpp>
#include <span>
#include <string_view>

namespace balls {

struct Workspace;
class Session;

struct Action {
  std::string_view label;  ///< of its key, which needs Ctrl or Shift if this says so
  std::string_view description;
  int key;  ///< GLFW's, for letters and named keys
  void (*perform)(Workspace& space);
  std::string_view characters{};  ///< for punctuation, whose key differs between layouts
};

std::span<const Action> actionTable();
/// There must be one.
const Action& actionOf(std::string_view label);

/// The scene's gravity or, if it has none, one that would thin its gas visibly over the world's height.
glm::dvec2 gravityWhenOn(const Session& session);

void toggleRecording(Workspace& space);
/// Likewise for a timeline of all that the user does.
void togglePerformance(Workspace& space);

}  // namespace balls
