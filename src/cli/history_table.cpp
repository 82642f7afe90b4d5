#include "cli/history_table.hpp"

#include "core/parse.hpp"

namespace balls {

Json historyTable(const HistoryCounts& counts, const HistoryCounts* other) {
  constexpr std::size_t mostRows = 1000;
  const auto countIn = [](const HistoryCounts& table, std::uint64_t code) {
    return table.contains(code) ? table.at(code) : 0;
  };
  std::uint64_t total = 0;
  for (const auto& [code, count] : counts) total += count;
  HistoryCounts both = other != nullptr ? *other : HistoryCounts();
  for (const auto& [code, count] : counts) both[code] += count;

  Json table = Json::array();
  for (const HistoryRow& ranked : rankedRows(both)) {
    const std::uint64_t count = countIn(counts, ranked.code);
    Json row = {
        {"rank", table.size() + 1},
        {"code", fmt::format("{:x}", ranked.code)},
        {"fraction", static_cast<double>(count) / static_cast<double>(std::max<std::uint64_t>(total, 1))},
        {"count", count},
        {"length", historyLength(ranked.code)},
        {"label", historyLabel(ranked.code)}};
    if (other != nullptr)
      row.update(
          {{"other_count", ranked.count - count}, {"chi2", chiSquaredTerm(count, ranked.count - count)}});
    table.push_back(row);
    if (table.size() == mostRows) break;
  }
  return table;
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
