#pragma once

#include <filesystem>
#include <glm/vec2.hpp>
#include <optional>

namespace balls {

enum class Sharing { automatic, on, off };

/// Automatic draws a ball of about a pixel as a point, or sums such balls into a picture.
enum class Drawing { automatic, fans };

struct WindowOptions {
  std::optional<glm::ivec2> resolution;  ///< in pixels
  std::optional<double> uiScale;         ///< the display's own if empty
  Sharing sharing = Sharing::automatic;
  Drawing drawing = Drawing::automatic;
  std::optional<std::uint64_t> frames;  ///< quit after this many
  std::filesystem::path screenshot;     ///< of the last frame
  std::filesystem::path snapshot;       ///< for F9, until F5 has made another
  bool light = false;
  bool savesAtEnd = false;  ///< the scene, so that quitting loses nothing
  bool paused = false;
  bool overlay = true;
};

}  // namespace balls
