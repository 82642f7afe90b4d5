// Histories as people read them.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "kernels/events/flags.h"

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

int historyLength(std::uint64_t code);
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

struct Comparison {
  double chiSquared = 0;
  int freedoms = 0;
};

/// One row's share of chi-squared; 0 if it has 30 particles or fewer in all.
double chiSquaredTerm(std::uint64_t a, std::uint64_t b);
Comparison compare(const HistoryCounts& a, const HistoryCounts& b);

}  // namespace balls
