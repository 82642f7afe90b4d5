#pragma once

#include "rays/ball_histories.hpp"
#include "rays/ray_run.hpp"
#include "run/event_request.hpp"
#include "run/report.hpp"

namespace balls {

/// The rays and histories of `trace`, and of `run --event`. It must not outlive a simulation that it watches.
class EventRun {
 public:
  /// Is told the rays traced and their total after each chunk, and returns whether to go on.
  using GoesOn = std::function<bool(std::uint64_t traced, std::uint64_t total)>;

  /// Throws Error if the event is known not to fit.
  EventRun(EventRequest request, const Scene& scene, Device& device);

  /// Starts the balls' histories, which will go on for `length`.
  void watch(Simulation& simulation, const RunLength& length);
  /// Traces the rays, writes the event unless it was stopped, and returns the report. `rayCount` scales the
  /// balls' light.
  Json finish(const std::vector<Component>& components, const GoesOn& goesOn,
              std::optional<std::uint64_t> rayCount = {});

 private:
  [[nodiscard]] std::uint32_t records() const { return request_.trace.records ? optics_.records : 0; }
  void requireRoomFor(std::uint64_t rows) const;
  /// The text files of an event's folder, by name: those that Opticks' reader needs, and the names behind the
  /// numbers. Like the arrays, they are the same in every run of one scene.
  [[nodiscard]] std::map<std::string, std::string> notes(const Event& event, std::size_t gensteps,
                                                         std::span<const Component> components) const;
  void write(const RayRun& run, const Gensteps& gensteps, std::span<const Component> components);

  EventRequest request_;
  Settings settings_;
  Optics optics_;
  Provenance provenance_;
  std::string sceneText_;
  Device* device_;
  std::optional<BallHistories> balls_;
};

/// Throws Error unless the scene has rays. Returns how long its balls must run first, if they make light.
std::optional<RunLength> lengthBeforeTrace(const Scene& scene, RunLength asked);

}  // namespace balls
