#pragma once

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
  /// gives. Between two steps the simulation is taken to that instant and then put back, so the run is the
  /// same with samples as without.
  std::function<void(Simulation&, double time)> sample{};
  double every = never;
  /// If set, is called once, when the warm-up is over.
  std::function<void(Simulation&)> begin{};
  /// Of a run that was saved, and now goes on.
  std::optional<SchedulePlace> resumed{};

  [[nodiscard]] bool ends() const { return time < never || steps < UINT64_MAX; }
};

/// Knows where a run's warm-up, samples and end lie, and how many steps fit in a slice of real time.
class Schedule {
 public:
  Schedule(Simulation& simulation, const RunLength& length);

  /// As far as the next batch of steps may go, if it is to take about so many real seconds.
  [[nodiscard]] Goal nextGoal(double seconds) const;
  /// After each such batch. It takes any sample that is due.
  void noteSteps(std::uint64_t steps, double seconds);
  [[nodiscard]] bool affordsStep(double seconds) const {
    return seconds >= (secondsPerStep_ == never ? 0 : secondsPerStep_);
  }

  [[nodiscard]] bool finished() const;
  /// Whether the warm-up is over.
  [[nodiscard]] bool isCounting() const { return place_.startStep.has_value(); }
  [[nodiscard]] const SchedulePlace& place() const { return place_; }
  /// From 0 to 1.
  [[nodiscard]] double progress() const;
  /// Simulated time since the warm-up or, if there is none, since the simulation's averages began.
  [[nodiscard]] double time() const;
  /// Ball-steps for each real second spent stepping since the warm-up.
  [[nodiscard]] double ballStepsPerSecond() const { return seconds_ > 0 ? ballSteps_ / seconds_ : 0; }

 private:
  [[nodiscard]] double end() const { return place_.start + length_.time; }
  [[nodiscard]] std::uint64_t stepsLeft() const;
  [[nodiscard]] double nextSampleTime() const;
  void sampleIfDue();
  void beginCounting();

  Simulation* simulation_;
  RunLength length_;

  SchedulePlace place_;
  double secondsPerStep_ = never;
  double seconds_ = 0;
  double ballSteps_ = 0;
};

}  // namespace balls
