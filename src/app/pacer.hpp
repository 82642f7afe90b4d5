#pragma once

#include <cstdint>
#include <glm/vec2.hpp>

#include "core/stopwatch.hpp"

namespace balls {

/// Shares each frame's time between simulating and drawing.
class Pacer {
 public:
  /// `busyFrame` is how long a frame should take when the simulation needs all it can get. If that gives it
  /// less time than drawing has, a frame may take up to `slowFrame`.
  Pacer(double refreshRate, double busyFrame, double slowFrame)
      : shortestFrame_(0.97 / refreshRate), busyFrame_(busyFrame), slowFrame_(slowFrame) {}

  /// Waits if the last frame was quicker than the display, and returns how long that frame took.
  double beginFrame();
  /// After a rest, which is no part of any frame.
  void resume() { frame_ = {}; }
  /// The real time that the simulation may take in this frame.
  [[nodiscard]] double budget() const;
  /// When the picture is complete.
  void noteDrawn(glm::ivec2 pixels);
  void noteCosts(double drawSeconds, double presentSeconds);

  /// Presenting a frame takes some work and then a wait for the display. To learn the first without the
  /// second, a few frames go without vertical sync: at the start, and when the size changes.
  [[nodiscard]] bool wantsVerticalSync() const { return uncalibratedFrames_ == 0; }

  /// Those begun.
  [[nodiscard]] std::uint64_t frames() const { return frames_; }
  /// Over all but the first.
  [[nodiscard]] double overallFramesPerSecond() const { return overall_; }
  /// In s, but for the first ten.
  [[nodiscard]] double longestFrame() const { return longest_; }
  /// Lately.
  [[nodiscard]] double framesPerSecond() const { return meanFrame_ > 0 ? 1 / meanFrame_ : 0; }

 private:
  [[nodiscard]] double wantedFrame() const;

  static constexpr int calibrationFrames = 8;
  static constexpr double mostSpareShare = 0.1;

  double shortestFrame_;
  double busyFrame_;
  double slowFrame_;
  double spareShare_ = mostSpareShare;  // of such a frame
  Stopwatch frame_;
  double meanFrame_ = 0;
  double meanDrawing_ = 0;
  double presenting_ = 0;
  int uncalibratedFrames_ = calibrationFrames;
  std::uint64_t frames_ = 0;
  glm::ivec2 pixels_{0};
  Stopwatch sinceFirstFrame_;
  double overall_ = 0;
  double longest_ = 0;
};

}  // namespace balls
