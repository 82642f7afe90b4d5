#pragma once

#include <string>

#include "core/stopwatch.hpp"

namespace balls {

/// The help and passing notes, drawn over the balls. It takes no input.
class Overlay {
 public:
  /// Within Gui::draw(). `covered` is the width of the panel.
  void draw(float covered, float scale) const;

  /// Shows a line at the bottom for a while.
  void note(std::string text, double seconds = 2.5);

  bool showsHelp = false;
  bool showsPanel = true;  ///< and the notes

 private:
  std::string note_;
  double noteSeconds_ = 0;
  Stopwatch noteAge_;
};

}  // namespace balls
