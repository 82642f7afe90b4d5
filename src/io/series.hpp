// Files that grow as a run goes on.
#pragma once

#include <span>

#include "io/files.hpp"
#include "model/ball.hpp"
#include "model/sample.hpp"

namespace balls {

std::string sampleCsvHeader();
std::string sampleCsvRow(const Sample& sample);

/// One frame of extended XYZ, as OVITO and ASE read it.
void writeXyzFrame(AtomicFile& file, const Settings& settings, std::span<const Ball> balls, double time);

}  // namespace balls
