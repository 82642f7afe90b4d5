// Extended XYZ, as ASE and OVITO read it.
#pragma once

#include "io/frames/frame.hpp"
#include "io/growing_file.hpp"

namespace balls {

void writeXyzFrame(GrowingFile& file, const BallFrame& frame, const Provenance& provenance);

bool isExtendedXyz(std::string_view text);
BallFrame parseXyz(std::string_view text, FrameNumber number, Warnings& warnings);

}  // namespace balls
