#pragma once

#include "rays/trace_options.hpp"
#include "rays/tracer.hpp"

namespace balls {

/// Traces all rays of some gensteps, a chunk at a time. Totals alone take bounded memory.
class RayRun {
 public:
  /// Throws Error if the event is to be kept and would not fit.
  RayRun(Device& device, const Settings& settings, std::span<const Component> components,
         const Optics& optics, const Gensteps& gensteps, const TraceOptions& options);

  /// `goesOn` is asked now and then within a chunk. If it says no, that chunk is left for the next call.
  void traceChunk(const std::function<bool()>& goesOn = [] { return true; });

  [[nodiscard]] std::uint64_t traced() const { return traced_; }
  [[nodiscard]] bool finished() const { return traced_ == total_; }

  /// Of the rays traced so far.
  const HistoryCounts& histories();
  std::uint64_t hits() { return options_.keep ? index_.countHits(event_, options_.hitMask) : hits_; }
  /// If it is kept.
  [[nodiscard]] const Event& event() const { return event_; }
  [[nodiscard]] const Tracer& tracer() const { return tracer_; }

 private:
  TraceOptions options_;
  std::uint64_t total_;
  std::uint64_t traced_ = 0;
  Event event_;
  EventIndex index_;
  Tracer tracer_;
  HistoryCounts histories_;
  std::uint64_t hits_ = 0;
};

}  // namespace balls
