#include "rays/event_index.hpp"

#include <bit>

namespace balls {

std::uint32_t EventIndex::tabulate(const Event& event, std::uint32_t column) {
  const std::uint32_t rows = event.rows();
  const std::uint32_t slots = std::bit_ceil(rows + rows / 4 + 1);
  slots_.reserve(*device_, slots + 1);
  used_.reserve(*device_, rows);
  kernel("countCodes")
      .run(device_->spread(rows, std::size_t{4} * device_->info().computeUnits), event.sequences, column,
           rows, slots_, slots - 1, used_);
  const std::uint32_t distinct = slots_.get(slots).x;
  slots_.set(slots, {0, 0});
  table_.reserve(*device_, distinct);
  kernel("listCodes")
      .run(device_->spread(distinct), event.sequences, column, slots_, used_, distinct, table_);
  return distinct;
}

void EventIndex::count(const Event& event, HistoryCounts& counts) {
  const std::uint32_t distinct = tabulate(event, 0);
  for (const layout::Tallied& row : table_.read(distinct)) counts[row.code] += row.count;
}

std::vector<HistoryRow> EventIndex::rank(const Event& event) {
  for (const std::uint32_t column : {0, 1}) {
    const std::uint32_t distinct = tabulate(event, column);
    kernel("rankCodes").run(device_->spreadByGroup(1), table_, distinct, column, ranked_);
  }
  kernel("selectRows")
      .run(device_->spread(event.rows()), event.sequences, event.rows(), ranked_, event.domain.records,
           event.phosel, event.recsel);
  std::vector<HistoryRow> rows;
  for (const layout::Tallied& row : ranked_.read(RANKED)) {
    if (row.count > 0) rows.push_back({row.code, row.count});
  }
  return rows;
}

std::uint32_t EventIndex::countHits(const Event& event, std::uint32_t hitMask) {
  scan_.resize(event.rows());
  kernel("markHits").run(device_->spread(event.rows()), event.photons, event.rows(), hitMask, scan_.counts());
  scan_.run();
  return scan_.starts().get(event.rows());
}

Buffer<layout::Photon> EventIndex::hits(const Event& event, std::uint32_t hitMask) {
  Buffer<layout::Photon> selected(*device_, countHits(event, hitMask));
  kernel("gatherHits")
      .run(device_->spread(event.rows()), event.photons, event.rows(), scan_.starts(), selected);
  return selected;
}

}  // namespace balls
