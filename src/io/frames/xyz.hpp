// Extended XYZ, as ASE and OVITO read it. Plain XYZ is read too.
#pragma once

#include "io/frames/long_text.hpp"
#include "io/outputs/growing_file.hpp"

namespace balls {

void writeXyzFrame(GrowingFile& file, const BallFrame& frame, const Provenance& provenance);

bool isExtendedXyz(std::string_view text);
/// Whether it has a count, a comment and a row that would do for plain XYZ.
bool couldBeXyz(std::string_view text);
BallFrame parseXyz(LongText& text, FrameNumber number, Warnings& warnings);

}  // namespace balls
