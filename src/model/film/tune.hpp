#pragma once

#include "model/field.hpp"

namespace balls {

/// Notes that sound together, as MIDI numbers them: 69 is the A at 440 Hz.
using Chord = std::vector<int>;
/// A piano's.
inline constexpr int lowestPitch = 21, highestPitch = 108;

/// As Tune::notes has them.
std::string textOfChords(const std::vector<Chord>& chords);

/// What a component plays: a note or a chord for each hit, and round again.
struct Tune {
  std::string notes{};
  std::string scale{};

  Fields fields();
  void check(const Keys& keys);

  [[nodiscard]] bool empty() const { return notes.empty() && scale.empty(); }
  [[nodiscard]] std::vector<Chord> chords() const;
  /// The first note of each.
  [[nodiscard]] std::vector<int> pitches() const;
  /// The same round, from where so many hits have taken it.
  [[nodiscard]] Tune after(std::uint32_t hits) const;

  bool operator==(const Tune&) const = default;
};

}  // namespace balls
