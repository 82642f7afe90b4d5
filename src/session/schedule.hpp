#pragma once

#include "compute/rollback.hpp"
#include "engine/simulation.hpp"

namespace balls {

/// How far a schedule has come. The times are the simulation's.
struct SchedulePlace {
  double begin = 0;
  double start = 0;                          ///< of the part that counts
  std::optional<std::uint64_t> startStep{};  ///< once that has been reached
  double firstSample = 0;
  std::uint64_t samples = 0;  ///< so far
};

/// The length of a run, after a warm-up that is left out of all counts, averages and timings.
struct RunLength {
  double warmup = 0;
  double time = never;
  std::uint64_t steps = UINT64_MAX;
  /// If set, is called at the start and then at exact intervals of `every`, with the time that the report
  /// gives. Between two steps it gets a copy that has been taken to that instant, and is then thrown away, so
  /// the run is the same with samples as without.
  std::function<void(Simulation&, double time)> sample{};
  double every = never;
  /// If set, is called once, when the warm-up is over.
  std::function<void(Simulation&)> begin{};
  /// Of a run that was saved, and now goes on.
  std::optional<SchedulePlace> resumed{};

  [[nodiscard]] bool ends() const { return time < never || steps < UINT64_MAX; }
};

/// Takes a simulation through a run, a slice of real time at a time.
class Schedule {
 public:
  Schedule(Simulation& simulation, const RunLength& length);

  /// Advances for about `seconds` of real time, or until the simulated time is `past` or the step is
  /// `lastStep`. Makes at least one step if one is due.
  /// A step ends exactly at `until`, and is the last.
  void advance(double seconds, double past = never, std::uint64_t lastStep = UINT64_MAX,
               double until = never);

  [[nodiscard]] bool finished() const;
  /// Whether the warm-up is over.
  [[nodiscard]] bool isCounting() const { return place_.startStep.has_value(); }
  [[nodiscard]] const SchedulePlace& place() const { return place_; }
  /// From 0 to 1.
  [[nodiscard]] double progress() const;
  /// Simulated time since the warm-up or, if there is none, since the simulation's averages began.
  [[nodiscard]] double time() const { return countedTime(simulation_->time()); }
  /// Ball-steps for each real second spent stepping since the warm-up.
  [[nodiscard]] double ballStepsPerSecond() const { return seconds_ > 0 ? ballSteps_ / seconds_ : 0; }

 private:
  [[nodiscard]] std::uint64_t stepsLeft() const;
  [[nodiscard]] double countedTime(double now) const;

  [[nodiscard]] double nextSampleTime() const;
  void sampleIfDue();
  void sampleWithinNextStep();
  void beginCounting();

  Simulation* simulation_;
  RunLength length_;
  Rollback rollback_;
  SchedulePlace place_;
  double secondsPerStep_ = never;
  double seconds_ = 0;
  double ballSteps_ = 0;
};

}  // namespace balls
