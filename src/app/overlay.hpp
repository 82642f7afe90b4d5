#pragma once

#include <string>

#include "core/stopwatch.hpp"

namespace balls {

/// The help and passing notes, drawn over the balls. It takes no input.
class Overlay {
 public:
  /// Between Gui::beginFrame() and Gui::endFrame().
  /// `covered` is the width of the panel.
  void draw(bool withNote, float covered, float scale) const;

  /// Shows a line at the bottom for a while.
  void note(std::string text, double seconds = 2.5);
  void toggleHelp() { help_ = !help_; }
  [[nodiscard]] bool showsHelp() const { return help_; }

 private:
  bool help_ = false;
  std::string note_;
  double noteSeconds_ = 0;
  Stopwatch noteAge_;
};

}  // namespace balls
