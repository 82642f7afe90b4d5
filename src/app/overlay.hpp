#pragma once

#include <string>

#include "app/player.hpp"
#include "core/stopwatch.hpp"

namespace balls {

/// The readings, the help and passing notes, drawn over the balls. It takes no input.
class Overlay {
 public:
  Overlay(std::string device, bool visible) : device_(std::move(device)), visible_(visible) {}

  /// Between Gui::beginFrame() and Gui::endFrame().
  void draw(const Player& player, double framesPerSecond, float scale) const;

  /// Shows a line at the bottom for a while.
  void note(std::string text, double seconds = 2.5);
  void toggle() { visible_ = !visible_; }
  void toggleHelp() { help_ = !help_; }

 private:
  std::string device_;
  bool visible_;
  bool help_ = false;
  std::string note_;
  double noteSeconds_ = 0;
  Stopwatch noteAge_;
};

}  // namespace balls
