#pragma once

#include <deque>

#include "app/player.hpp"
#include "render/camera.hpp"

namespace balls {

/// In the order of the number keys, 1 to 0.
enum class Tool { grab, pour, erase, attract, repel, heat, cool, draw, move, inspect };

struct ToolInfo {
  const char* name;
  const char* hint;
};

std::span<const ToolInfo> toolTable();

/// What the left button does, for every tool but grab, which is Mouse's. Points are in metres.
class Tools {
 public:
  void choose(Tool tool);
  [[nodiscard]] Tool tool() const { return tool_; }
  [[nodiscard]] bool usesBrush() const { return tool_ >= Tool::pour && tool_ <= Tool::cool; }

  void press(Player& player, const Camera& camera, glm::dvec2 point, float uiScale);
  /// Once a frame, with the real time that the frame took.
  void update(Player& player, Camera& camera, glm::dvec2 point, double elapsed, float uiScale);
  void release(Player& player, const Camera& camera, glm::dvec2 point, float uiScale);
  /// False if there is no component there.
  static bool deleteComponent(Player& player, const Camera& camera, glm::dvec2 point, float uiScale);
  /// For when the simulation is replaced.
  void letGo();

  /// The component that is being drawn or moved.
  [[nodiscard]] const std::optional<Component>& preview() const { return preview_; }
  [[nodiscard]] std::vector<Component> withPreview(std::vector<Component> components) const;
  [[nodiscard]] const std::optional<Ball>& inspected() const { return inspected_; }
  [[nodiscard]] const std::deque<glm::dvec2>& trail() const { return trail_; }

  float brushPixels = 45;  ///< the brush's radius, at a display scale of 1
  bool following = false;  ///< the camera keeps the inspected ball in the middle

 private:
  void applyBrush(Player& player, glm::dvec2 point, double radius, double elapsed) const;
  void updatePreview(const Player& player, const Camera& camera, glm::dvec2 point, float uiScale);

  Tool tool_ = Tool::grab;
  std::optional<glm::dvec2> pressedAt_;
  std::optional<std::size_t> moving_;
  std::optional<Component> preview_;
  std::optional<Ball> inspected_;
  std::deque<glm::dvec2> trail_;
};

}  // namespace balls
