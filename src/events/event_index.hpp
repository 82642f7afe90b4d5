#pragma once

#include "compute/scan.hpp"
#include "events/event.hpp"
#include "events/histories.hpp"

namespace balls {

/// Counts, ranks and selects an event's rows on the device. Rows with no history are left out.
class EventIndex {
 public:
  explicit EventIndex(Device& device);

  /// Adds the event's histories to `counts`.
  void count(const Event& event, HistoryCounts& counts);
  /// Fills phosel and recsel, and returns the histories that got a rank, in order.
  std::vector<HistoryRow> rank(const Event& event);

  /// Of the rows whose mask has all the bits of `hitMask`.
  std::uint32_t countHits(const Event& event, std::uint32_t hitMask);
  Buffer<layout::Photon> hits(const Event& event, std::uint32_t hitMask);

 private:
  /// Fills table_, and returns its length.
  std::uint32_t tabulate(const Event& event, std::uint32_t column);

  Device* device_;
  Kernel countCodes_;
  Kernel listCodes_;
  Kernel rankCodes_;
  Kernel selectRows_;
  Kernel markHits_;
  Kernel gatherHits_;
  Scan scan_;
  Buffer<layout::uint2> slots_;
  Buffer<std::uint32_t> used_;
  Buffer<layout::Tallied> table_;
  Buffer<layout::Tallied> ranked_;
};

}  // namespace balls
