#pragma once

#include "session/instruments.hpp"

namespace balls {

/// The panel's plots, one kind at a time.
class InstrumentView {
 public:
  void draw(const Playback& playback, Instruments& instruments);
  /// Shows what suits a new scene.
  void chooseFor(const Playback& playback);

 private:
  enum class Kind { energy, momentum, temperature, pressure, collisions, speeds, density, monitors, none };

  void drawPressure(const Playback& playback, const std::vector<Sample>& samples);

  Kind kind_ = Kind::energy;
  int wall_ = 0;  // from 1; 0 for all
};

}  // namespace balls
