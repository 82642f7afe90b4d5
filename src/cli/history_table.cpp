#include <bit>

#include "cli/report.hpp"

namespace balls {

Json historyReport(const HistoryCounts& counts, const HistoryCounts* other) {
  constexpr std::size_t mostRows = 1000;
  constexpr std::uint64_t tooFewToCompare = 30;
  std::uint64_t total = 0;
  HistoryCounts both = other != nullptr ? *other : HistoryCounts();
  for (const auto& [code, count] : counts) {
    total += count;
    both[code] += count;
  }
  Json table = Json::array();
  double chiSquared = 0;
  int compared = 0;
  for (const auto [code, sum] : rankedRows(both)) {
    const std::uint64_t count = counts.contains(code) ? counts.at(code) : 0;
    const auto own = static_cast<double>(count), all = static_cast<double>(sum);
    const double term = sum > tooFewToCompare ? std::pow(2 * own - all, 2) / all : 0;
    chiSquared += term;
    compared += sum > tooFewToCompare ? 1 : 0;
    if (table.size() == mostRows) continue;
    table.push_back({{"rank", table.size() + 1},
                     {"code", fmt::format("{:x}", code)},
                     {"fraction", own / static_cast<double>(std::max<std::uint64_t>(total, 1))},
                     {"count", count},
                     {"length", (std::bit_width(code) + 3) / 4},
                     {"label", historyLabel(code)}});
    if (other != nullptr) table.back().update({{"other_count", sum - count}, {"chi2", term}});
  }
  Json report = {{"particles", total}};
  if (other != nullptr)
    report.update({{"chi2", chiSquared}, {"degrees_of_freedom", std::max(compared - 1, 0)}});
  report.update({{"distinct_histories", both.size()}, {"histories", table}});
  return report;
}

void printHistoryTable(const Json& table, std::size_t distinct) {
  constexpr const char* format = "{:>4}  {:>16}  {:>8}  {:>13}{}  {:>6}  {}\n";
  constexpr const char* comparison = "  {:>13}  {:>8}";
  if (table.empty()) return;
  const bool compares = table.front().contains("chi2");
  fmt::print(format, "rank", "code", "fraction", "count",
             compares ? fmt::format(comparison, "other count", "chi2") : "", "length", "label");
  const std::size_t shown = std::min<std::size_t>(table.size(), 32);
  for (std::size_t k = 0; k < shown; ++k) {
    const Json& row = table[k];
    fmt::print(format, k + 1, row["code"].get<std::string>(),
               fmt::format("{:.6f}", row["fraction"].get<double>()), withCommas(row["count"]),
               compares ? fmt::format(comparison, withCommas(row["other_count"]),
                                      fmt::format("{:.2f}", row["chi2"].get<double>()))
                        : "",
               row["length"].get<int>(), row["label"].get<std::string>());
  }
  if (distinct > shown) fmt::print("and {} rarer histories\n", withCommas(distinct - shown));
}

}  // namespace balls
