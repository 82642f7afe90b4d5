#include "cli/commands.hpp"
#include "platform/console.hpp"
#include "rays/event_files.hpp"

namespace balls {
namespace {

HistoryCounts historiesIn(const std::filesystem::path& folder) {
  HistoryCounts counts = readHistories(folder);
  std::error_code ignored;
  if (!counts.empty() || !exists(folder / "balls" / "ph.npy", ignored)) return counts;
  tell("{} has no rays, so these are the histories of its balls\n", folder.string());
  return readHistories(folder / "balls");
}

}  // namespace

int historyCommand(const Request& request) {
  if (request.folders.empty() || request.folders.size() > 2)
    throw Error("`balls history` takes an event's folder, or two to compare");
  const HistoryCounts counts = historiesIn(request.folders.front());
  const bool compares = request.folders.size() == 2;
  const HistoryCounts other = compares ? historiesIn(request.folders.back()) : HistoryCounts();
  printReport(historyReport(counts, compares ? &other : nullptr), request.json);
  return 0;
}

}  // namespace balls
