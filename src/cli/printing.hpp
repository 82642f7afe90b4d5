#pragma once

#include "run/report.hpp"

namespace balls {

/// As JSON, or as a line for each key.
void printReport(const Json& report, bool asJson, std::FILE* stream = stdout);

}  // namespace balls
