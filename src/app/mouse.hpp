#pragma once

#include <deque>

#include "app/player.hpp"
#include "app/window.hpp"
#include "render/camera.hpp"

namespace balls {

/// Grabbing, throwing and adding balls with the left button; panning with the right; zooming with the wheel.
class Mouse {
 public:
  /// Throws Error with a note for the user if a click can do nothing.
  void handle(const InputEvent& event, Player& player, Camera& camera, float uiScale);
  /// Once a frame: pulls the held ball towards the cursor.
  void update(Player& player, const Camera& camera);
  [[nodiscard]] glm::dvec2 pixel() const { return pixel_; }
  /// For when the simulation is replaced.
  void letGo() { grab_.reset(); }

 private:
  struct Grab {
    std::uint32_t id = 0;
    double radius = 0;
    glm::dvec2 offset{0};  // m, from the cursor to the ball's centre
    bool moved = false;
  };

  void press(Player& player, const Camera& camera, float uiScale);
  void release(double time, Player& player, const Camera& camera);
  [[nodiscard]] glm::dvec2 cursorVelocity(double time) const;

  glm::dvec2 pixel_{0};
  bool panning_ = false;
  std::optional<Grab> grab_;
  std::deque<InputEvent> trail_;
};

}  // namespace balls
