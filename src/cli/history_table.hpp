#pragma once

#include "cli/report.hpp"
#include "events/histories.hpp"

namespace balls {

/// The thousand most frequent, each with its count in `other` too if that is given.
Json historyTable(const HistoryCounts& counts, const HistoryCounts* other = nullptr);

/// The first rows, and a line for the rest of the `distinct`.
void printHistoryTable(const Json& table, std::size_t distinct);

}  // namespace balls
