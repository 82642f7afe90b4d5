#pragma once

#include <cstdint>
#include <glm/vec2.hpp>

#include "core/stopwatch.hpp"

namespace balls {

/// Shares each frame's time between simulating and drawing. What the presenter does overlaps the next frame's
/// steps.
class Pacer {
 public:
  /// `busyFrame` is how long a frame should take when the simulation needs all it can get. If that gives it
  /// less time than drawing has, a frame may take up to `slowFrame`.
  Pacer(double refreshRate, double busyFrame, double slowFrame)
      : shortestFrame_(early / refreshRate), busyFrame_(busyFrame), slowFrame_(slowFrame) {}

  /// Waits if the last frame was quicker than the display, and returns how long that frame took.
  double beginFrame();
  /// After a rest, which is no part of any frame.
  void resume() { frame_ = {}; }
  /// The real time that the simulation may take in this frame.
  [[nodiscard]] double budget() const;
  /// When a frame has been drawn: the main loop's time for that, and OpenGL's for the frame before.
  void noteDrawn(double drawSeconds, double renderSeconds);

  /// Those begun.
  [[nodiscard]] std::uint64_t frames() const { return frames_; }
  /// Over all but the first.
  [[nodiscard]] double overallFramesPerSecond() const { return overall_; }
  /// In s, but for the first ten.
  [[nodiscard]] double longestFrame() const { return longest_; }
  /// Lately.
  [[nodiscard]] double framesPerSecond() const { return meanFrame_ > 0 ? 1 / meanFrame_ : 0; }

 private:
  // A frame aims to be a little early, so that it misses no refresh of the display.
  static constexpr double early = 0.97;

  double shortestFrame_;
  double busyFrame_;
  double slowFrame_;

  Stopwatch frame_;
  double meanFrame_ = 0;
  double meanDrawing_ = 0, meanRendering_ = 0;
  std::uint64_t frames_ = 0;

  Stopwatch sinceFirstFrame_;
  double overall_ = 0;
  double longest_ = 0;
};

}  // namespace balls
