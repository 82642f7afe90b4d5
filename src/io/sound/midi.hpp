#pragma once

#include "model/film/tune.hpp"

namespace balls {

inline constexpr std::uintmax_t maxMidiBytes = 8 << 20;

/// By its ending.
bool isMidiName(std::string_view name);

/// The notes of a Standard MIDI File, in order of time and without the drums. Those that start together are
/// one chord, of the four highest, and a long piece is cut off. Throws Error if it is damaged or has no
/// notes.
std::vector<Chord> parseMidi(std::string_view bytes);

}  // namespace balls
