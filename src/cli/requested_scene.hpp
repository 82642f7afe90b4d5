#pragma once

#include "cli/request.hpp"

namespace balls {

/// The scene that a request names, or `fallback`, with its flags and its --load applied.
Scene requestedScene(const Request& request, const std::string& fallback = "bounce");

}  // namespace balls
