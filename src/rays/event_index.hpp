#pragma once

#include "compute/scan.hpp"
#include "rays/event.hpp"
#include "rays/histories.hpp"

namespace balls {

/// Counts, ranks and selects an event's rows on the device. Rows with no history are left out.
class EventIndex {
 public:
  explicit EventIndex(Device& device) : device_(&device) {}

  /// Adds the event's histories to `counts`.
  void count(const Event& event, HistoryCounts& counts);
  /// Fills phosel and recsel, and returns the histories that got a rank, in order.
  std::vector<HistoryRow> rank(const Event& event);

  /// Of the rows whose mask has all the bits of `hitMask`.
  std::uint32_t countHits(const Event& event, std::uint32_t hitMask);
  Buffer<layout::Photon> hits(const Event& event, std::uint32_t hitMask);

 private:
  Kernel kernel(const char* name) { return {*device_, "events/index.cl", name}; }
  /// Fills table_, and returns its length.
  std::uint32_t tabulate(const Event& event, std::uint32_t column);

  Device* device_;
  Scan scan_{*device_};
  Buffer<layout::uint2> slots_;
  Buffer<std::uint32_t> used_;
  Buffer<layout::Tallied> table_;
  Buffer<layout::Tallied> ranked_{*device_, std::size_t{2} * RANKED};
};

}  // namespace balls
