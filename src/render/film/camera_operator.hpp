#pragma once

#include "render/camera.hpp"
#include "render/film/dolly.hpp"
#include "session/race/race.hpp"

namespace balls {

/// Points a camera as the scene's view says.
class CameraOperator {
 public:
  /// Unless it `insists`, a camera that a hand has moved stays there until the view next changes.
  void aim(Camera& camera, const Playback& playback, bool insists = false);
  /// The scene's view, with the camera where a hand has put it.
  [[nodiscard]] ViewSettings viewThrough(const Camera& camera, ViewSettings view) const;

 private:
  using Aim =
      std::tuple<std::uint64_t, std::optional<glm::dvec2>, double, std::string, std::optional<double>>;

  [[nodiscard]] bool isMoved(const Camera& camera) const {
    return left_ != std::pair(camera.centre(), camera.zoom());
  }
  /// Where it was last seen, if it has gone.
  const std::optional<Ball>& subject(const Playback& playback, glm::dvec2 centre);
  /// Where the camera goes in a race, once it has its zoom.
  glm::dvec2 followRace(const Camera& camera, const Playback& playback);

  std::optional<Aim> aim_;
  std::pair<glm::dvec2, double> left_;
  std::pair<std::uint64_t, std::string> chosenFor_;
  std::optional<Ball> subject_;
  Race race_;
  Dolly dolly_;
  double dollyTime_ = never;  // that was shown at its last move
};

}  // namespace balls
