// Histories as people read them.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "events/flags.h"

namespace balls {

inline constexpr std::uint32_t detectedMask = 1U << (FLAG_SURFACE_DETECT - 1);

/// How many particles have each sequence.
using HistoryCounts = std::map<std::uint64_t, std::uint64_t>;

struct HistoryRow {
  std::uint64_t code = 0;
  std::uint64_t count = 0;
};

/// The most frequent first, and ties by code.
std::vector<HistoryRow> rankedRows(const HistoryCounts& counts);

/// In time order, as in "TO BT BT SA".
std::string historyLabel(std::uint64_t code);
/// A line for each step.
std::string historyInWords(std::uint64_t code);
/// The inverse of historyLabel.
std::uint64_t parseHistory(std::string_view label);

/// The highest bit first, as in "SD|CK".
std::string maskLabel(std::uint32_t mask);
/// Flags joined by |, commas or spaces, or a number.
std::uint32_t parseMask(std::string_view text);

}  // namespace balls
