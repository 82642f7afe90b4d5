// Extended XYZ, as ASE and OVITO read it.
#pragma once

#include "io/frames/frame.hpp"
#include "platform/atomic_file.hpp"

namespace balls {

void writeXyzFrame(AtomicFile& file, const BallFrame& frame, const Provenance& provenance);

bool isExtendedXyz(std::string_view text);
BallFrame parseXyz(std::string_view text, FrameNumber number, Warnings& warnings);

}  // namespace balls
