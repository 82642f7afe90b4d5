#pragma once

#include "cli/report.hpp"
#include "cli/request.hpp"
#include "rays/ball_histories.hpp"

namespace balls {

/// The rays and histories of `trace`, and of `run --event`. It must not outlive a simulation that it watches.
class EventRun {
 public:
  /// Throws Error if the event is known not to fit.
  EventRun(const Request& request, const Scene& scene, Device& device);

  /// Starts the balls' histories, which will go on for `length`.
  void watch(Simulation& simulation, const RunLength& length);
  /// Traces the rays, writes any event, and returns the report. `rayCount` scales the balls' light.
  Json finish(const std::vector<Component>& components, std::optional<std::uint64_t> rayCount = {});

 private:
  [[nodiscard]] std::uint32_t records() const { return request_->trace.records ? optics_.records : 0; }
  [[nodiscard]] bool writesBalls() const { return request_->command == "run"; }
  void requireRoomFor(std::uint64_t rows) const;

  const Request* request_;
  Settings settings_;
  Optics optics_;
  Device* device_;
  std::optional<BallHistories> balls_;
};

}  // namespace balls
