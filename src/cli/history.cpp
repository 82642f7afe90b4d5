#include "cli/commands.hpp"
#include "cli/history_table.hpp"
#include "events/event_files.hpp"

namespace balls {
namespace {

HistoryCounts historiesIn(const std::filesystem::path& folder) {
  HistoryCounts counts = readHistories(folder);
  std::error_code ignored;
  if (!counts.empty() || !exists(folder / "balls" / "ph.npy", ignored)) return counts;
  fmt::print(stderr, "{} has no rays, so these are the histories of its balls\n", folder.string());
  return readHistories(folder / "balls");
}

}  // namespace

int historyCommand(const Request& request) {
  if (request.folders.empty() || request.folders.size() > 2)
    throw Error("`balls history` takes an event's folder, or two to compare");
  HistoryCounts counts = historiesIn(request.folders.front());
  std::uint64_t total = 0;
  for (const auto& [code, count] : counts) total += count;
  Json report = {{"particles", total}};
  if (request.folders.size() == 1) {
    report.update({{"distinct_histories", counts.size()}, {"histories", historyTable(counts)}});
  } else {
    HistoryCounts other = historiesIn(request.folders.back());
    const Comparison comparison = compare(counts, other);
    const Json table = historyTable(counts, &other);
    counts.merge(other);
    report.update({{"chi2", comparison.chiSquared},
                   {"degrees_of_freedom", comparison.freedoms},
                   {"distinct_histories", counts.size()},
                   {"histories", table}});
  }
  printReport(report, request.json);
  return 0;
}

}  // namespace balls
