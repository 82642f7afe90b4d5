#pragma once

#include <algorithm>
#include <glm/vec2.hpp>
#include <glm/vec4.hpp>

namespace balls {

/// The sizes of the panels around the stage, in nominal pixels.
///
///     top bar
///     tools | status | side
///           | stage  |
///           | dock   |
///     transport
struct PanelLayout {
  static constexpr float top = 38, status = 30, tools = 112, side = 312, sampler = 218, transport = 40;
  static constexpr float minDock = 130, minStage = 100;

  /// Once a frame. A window that is too small has no panels.
  void fit(glm::vec2 window, bool hasPlots) {
    isShown = isWanted && window.x >= 960 && window.y >= 540;
    dock = isShown && hasPlots
               ? std::clamp(wantedDock, minDock, window.y - top - status - transport - minStage)
               : 0;
  }
  [[nodiscard]] float right() const { return isWelcoming ? sampler : side; }
  /// At the left, the bottom, the right and the top.
  [[nodiscard]] glm::vec4 covered() const {
    return isShown ? glm::vec4(tools, transport + dock, right(), top + status) : glm::vec4(0);
  }

  bool isWanted = true;
  bool isShown = true;
  bool isWelcoming = false;  ///< pictures of other scenes take the side panel's place
  float wantedDock = 190;
  float dock = 0;
};

}  // namespace balls
