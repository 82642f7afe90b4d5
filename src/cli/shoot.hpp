#pragma once

#include "app/film/film_marks.hpp"
#include "io/pictures/film.hpp"
#include "render/film/camera_operator.hpp"
#include "render/scene_renderer.hpp"
#include "sound/soundtrack.hpp"

namespace balls {

/// Films a playback, frame by frame, into the framebuffer that is bound.
class Shoot {
 public:
  /// `goesOn` is asked a few times a second. The first frame shows the simulated time `start`.
  Shoot(Playback& playback, SceneRenderer& renderer, Film& film, Style style, double start,
        std::function<bool()> goesOn);
  Shoot(const Shoot&) = delete;
  Shoot& operator=(const Shoot&) = delete;
  ~Shoot() { session_->simulation().observers.recorder = nullptr; }

  /// False if it was told to stop first.
  bool addFrame();
  /// The sound of the last frame, which takes the simulation beyond it.
  void finishSound();

  bool showsMarks = true;

  /// Real seconds so far, without simulating and encoding.
  [[nodiscard]] double drawingSeconds() const { return drawingSeconds_; }

 private:
  bool reach(double time);
  void addSound(const Passage& passage);
  void aim();
  /// A timeline may turn them on at any time. Until then they cost nothing.
  void prepareMarks();
  /// From the last frame to the next.
  Passage beginPassage();
  /// Draws the frame for the time `to`, which follows one for `from`.
  bool expose(double from, double to);
  bool exposeFirst();

  Playback* playback_;
  Session* session_;
  SceneRenderer* renderer_;
  Film* film_;
  double rate_;  // frames a second
  Style style_;
  std::function<bool()> goesOn_;
  Camera camera_;
  CameraOperator operator_;
  std::optional<Soundtrack> soundtrack_;
  std::optional<FilmMarks> marks_;
  double time_;  // of the last frame
  std::uint64_t samples_ = 0;
  double drawingSeconds_ = 0;
};

}  // namespace balls
