// The instruments' readings as CSV.
#pragma once

#include <filesystem>

#include "editor/paths.hpp"
#include "editor/recorder.hpp"

namespace balls {

/// What one plot or table shows, with a header that has the units.
std::string plotCsv(Recorder& recorder, const Paths& paths, const PlotSettings& plot);

/// Writes a file for each kind of reading into a new folder, and returns that.
std::filesystem::path exportReadings(Recorder& recorder, const Paths& paths);

}  // namespace balls
