#include "rays/ray_run.hpp"

#include <algorithm>

#include "core/parse.hpp"

namespace balls {

RayRun::RayRun(Device& device, const Settings& settings, std::span<const Component> components,
               const Optics& optics, const Gensteps& gensteps, const TraceOptions& options)
    : options_(options),
      total_(gensteps.rayCount()),
      event_(device, domainOf(settings.size, 0, gensteps.lastTime(optics, settings.size),
                              options.keep && options.records ? optics.records : 0)),
      index_(device),
      tracer_(device, settings, components, optics) {
  if (options_.keep) event_.resize(total_);
  event_.resize(0);
  if (options_.chunk == 0) options_.chunk = device.tuning().rayChunk;
  // A ray in flight takes about as much memory again as its row.
  const std::uint64_t maximum = std::min(eventRoom(device, 0) / 2, tracer_.maxAtOnce());
  options_.chunk = static_cast<std::uint32_t>(std::clamp<std::uint64_t>(maximum, 1, options_.chunk));
  tracer_.load(gensteps, optics.bounces);
}

void RayRun::traceChunk(const std::function<bool()>& goesOn) {
  constexpr std::size_t maxHistories = 10'000'000;
  const auto count = static_cast<std::uint32_t>(std::min<std::uint64_t>(options_.chunk, total_ - traced_));
  const std::uint32_t firstRow = options_.keep ? event_.rows() : 0;
  event_.resize(firstRow + count);
  if (!tracer_.trace(traced_, count, event_, firstRow, [&](std::uint64_t) { return goesOn(); }))
    return event_.resize(firstRow);
  traced_ += count;
  if (options_.keep) return;
  index_.count(event_, histories_);
  hits_ += index_.countHits(event_, options_.hitMask);
  if (histories_.size() > maxHistories)
    throw Error("the rays have more than {} different histories. Lower --bounces, or the count",
                withCommas(maxHistories));
}

const HistoryCounts& RayRun::histories() {
  if (options_.keep) {
    histories_.clear();
    index_.count(event_, histories_);
  }
  return histories_;
}

}  // namespace balls
