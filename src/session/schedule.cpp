#include "session/schedule.hpp"

#include <algorithm>
#include <cmath>

#include "engine/storage/ball_store.hpp"

namespace balls {

Schedule::Schedule(Simulation& simulation, const RunLength& length)
    : simulation_(&simulation),
      length_(length),
      place_{simulation.time(), simulation.time() + length.warmup} {
  place_.firstSample = place_.start;
  if (length.warmup == 0) beginCounting();
  if (length.resumed) place_ = *length.resumed;
  simulation.buildKernels();
  sampleIfDue();
}

void Schedule::beginCounting() {
  place_.startStep = simulation_->steps();
  if (length_.begin) length_.begin(*simulation_);
}

double Schedule::nextSampleTime() const {
  if (!length_.sample) return never;
  const double due = place_.samples == 0 ? 0 : static_cast<double>(place_.samples) * length_.every;
  // Three times 0.1 is not quite 0.3, but the last sample is meant to fall on the end.
  const bool isLast = std::abs(place_.firstSample - place_.start + due - length_.time) < 1e-9 * length_.every;
  return isLast ? end() : place_.firstSample + due;
}

void Schedule::sampleIfDue() {
  if (!place_.startStep || simulation_->time() < nextSampleTime()) return;
  length_.sample(*simulation_, time());
  place_.samples++;
}

// The scrubber can go back beyond the start of a schedule that Undo has made.
std::uint64_t Schedule::stepsLeft() const {
  return place_.startStep
             ? length_.steps - (std::max(simulation_->steps(), *place_.startStep) - *place_.startStep)
             : UINT64_MAX;
}

bool Schedule::finished() const {
  return place_.startStep && (stepsLeft() == 0 || simulation_->time() >= end());
}

double Schedule::time() const {
  const double now = simulation_->time();
  const double earlier = length_.warmup > 0 ? 0 : place_.begin - simulation_->averagesStart();
  return earlier + (now == end() ? length_.time : std::max(0.0, now - place_.start));
}

double Schedule::progress() const {
  if (finished()) return 1;
  const double done = simulation_->time() - place_.begin;
  const double stepsAhead = static_cast<double>(place_.startStep ? stepsLeft() : length_.steps);
  const double counted =
      std::min(end() - std::max(place_.start, simulation_->time()), stepsAhead * simulation_->timeStep());
  return done / (done + std::max(0.0, place_.start - simulation_->time()) + counted);
}

Goal Schedule::nextGoal(double seconds) const {
  // With attraction or links the cost of steps jumps, so a long batch leaves some time over, and a shorter
  // one uses that. Other scenes would only lose by the extra batches.
  double likely = secondsPerStep_ == never ? 1 : seconds / secondsPerStep_;
  if (simulation_->store().features().hasForces) likely = std::min(likely, 0.7 * likely + 8);
  return {.steps = std::min(static_cast<std::uint64_t>(std::clamp(likely, 1.0, 1e6)), stepsLeft()),
          .time = place_.startStep ? end() : place_.start,
          .before = nextSampleTime()};
}

void Schedule::noteSteps(std::uint64_t steps, double seconds) {
  if (steps == 0 && place_.startStep && length_.sample) {
    // The next step would pass the sample.
    simulation_->peek([&] {
      simulation_->advanceTo(nextSampleTime());
      length_.sample(*simulation_, time());
    });
    place_.samples++;
    return;
  }
  // A cost that seems to have fallen is believed by halves, so that one cheap batch cannot cause a stall.
  const double cost = seconds / std::max(static_cast<double>(steps), 1.0);
  secondsPerStep_ = secondsPerStep_ == never ? cost : std::max(cost, secondsPerStep_ / 2);
  if (place_.startStep) {
    seconds_ += seconds;
    ballSteps_ += static_cast<double>(steps) * simulation_->count();
  } else if (simulation_->time() >= place_.start) {
    simulation_->resetAverages();
    beginCounting();
  }
  sampleIfDue();
}

}  // namespace balls
