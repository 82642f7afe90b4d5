#pragma once

#include "model/field.hpp"

namespace balls {

/// What a component plays: a note for each hit, and round again.
struct Tune {
  std::string notes{};
  std::string scale{};

  Fields fields();
  void check(const Keys& keys);

  [[nodiscard]] bool empty() const { return notes.empty() && scale.empty(); }
  /// As MIDI numbers them: 69 is the A at 440 Hz.
  [[nodiscard]] std::vector<int> pitches() const;
  /// The same round, from where so many hits have taken it.
  [[nodiscard]] Tune after(std::uint32_t hits) const;

  bool operator==(const Tune&) const = default;
};

}  // namespace balls
