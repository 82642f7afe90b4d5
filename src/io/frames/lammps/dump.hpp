// The text that LAMMPS writes for `dump atom` and `dump custom`.
#pragma once

#include "io/frames/long_text.hpp"

namespace balls {

bool isLammpsDump(std::string_view text);

/// Columns go by name. Type 1 is the first group, and the box's lower left corner becomes the origin.
BallFrame parseLammpsDump(LongText& text, FrameNumber number, Warnings& warnings);

}  // namespace balls
