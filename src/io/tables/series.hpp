// Measurements over time, as CSV.
#pragma once

#include "model/sample.hpp"

namespace balls {

std::string sampleCsvHeader();
std::string sampleCsvRow(const Sample& sample);

/// A name is the user's text, and stays text in a spreadsheet.
std::string csvHeading(std::string_view name, std::string_view unit = "");

}  // namespace balls
