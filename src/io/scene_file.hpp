#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/scene.hpp"

namespace balls {

std::vector<std::string_view> builtInSceneNames();

/// A built-in scene by name.
Scene loadScene(const std::string& name);

}  // namespace balls
