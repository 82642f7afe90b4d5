#pragma once

#include "app/instruments.hpp"

namespace balls {

/// The panel's plots, one kind at a time.
class InstrumentView {
 public:
  void draw(const Player& player, Instruments& instruments);
  /// Shows what suits a new scene.
  void chooseFor(const Player& player);

 private:
  enum class Kind { energy, momentum, temperature, pressure, collisions, speeds, density, monitors, none };

  void drawPressure(const Player& player, const std::vector<Sample>& samples);

  Kind kind_ = Kind::energy;
  int wall_ = 0;  // from 1; 0 for all
};

}  // namespace balls
