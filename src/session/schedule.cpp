#include "session/schedule.hpp"

#include <algorithm>
#include <cmath>

#include "core/stopwatch.hpp"

namespace balls {

Schedule::Schedule(Simulation& simulation, const RunLength& length)
    : simulation_(&simulation),
      length_(length),
      rollback_(*simulation.system().device),
      begin_(simulation.time()),
      start_(begin_ + length.warmup) {
  if (length.warmup == 0) beginCounting();
  simulation.buildKernels();
  sampleIfDue();
}

void Schedule::beginCounting() {
  startStep_ = simulation_->steps();
  if (length_.begin) length_.begin(*simulation_);
}

double Schedule::nextSampleTime() const {
  if (!length_.sample) return never;
  const double due = samples_ == 0 ? 0 : static_cast<double>(samples_) * length_.every;
  // Three times 0.1 is not quite 0.3, but the last sample is meant to fall on the end.
  return start_ + (std::abs(due - length_.time) < 1e-9 * length_.every ? length_.time : due);
}

void Schedule::sampleIfDue() {
  if (!startStep_ || simulation_->time() < nextSampleTime()) return;
  samples_++;
  length_.sample(*simulation_, time());
}

void Schedule::sampleWithinNextStep() {
  rollback_.around([&] {
    Simulation copy = *simulation_;
    copy.dismissWitnesses();
    copy.advanceTo(nextSampleTime());
    samples_++;
    length_.sample(copy, countedTime(copy.time()));
  });
}

// The scrubber can go back beyond the start of a schedule that Undo has made.
std::uint64_t Schedule::stepsLeft() const {
  return startStep_ ? length_.steps - (std::max(simulation_->steps(), *startStep_) - *startStep_)
                    : UINT64_MAX;
}

bool Schedule::finished() const {
  return startStep_ && (stepsLeft() == 0 || simulation_->time() >= start_ + length_.time);
}

double Schedule::countedTime(double now) const {
  const double earlier = length_.warmup > 0 ? 0 : begin_ - simulation_->observables().averages.start;
  return earlier + (now == start_ + length_.time ? length_.time : std::max(0.0, now - start_));
}

double Schedule::progress() const {
  if (finished()) return 1;
  const double done = simulation_->time() - begin_;
  const double stepsAhead = static_cast<double>(startStep_ ? stepsLeft() : length_.steps);
  const double counted = std::min(start_ + length_.time - std::max(start_, simulation_->time()),
                                  stepsAhead * simulation_->timeStep());
  return done / (done + std::max(0.0, start_ - simulation_->time()) + counted);
}

void Schedule::advance(double seconds, double past, std::uint64_t lastStep, double until) {
  const Stopwatch slice;
  for (double left = seconds;
       !finished() && simulation_->time() < std::min(past, until) && simulation_->steps() < lastStep;) {
    // With attraction or links the cost of steps jumps, so a long batch leaves some time over, and a shorter
    // one uses that. Other scenes would only lose by the extra batches.
    double likely = secondsPerStep_ == never ? 1 : left / secondsPerStep_;
    if (simulation_->system().state.features().pulled) likely = std::min(likely, 0.7 * likely + 8);
    const auto affordable = static_cast<std::uint64_t>(std::clamp(likely, 1.0, 1e6));
    const double end = startStep_ ? start_ + length_.time : start_;
    const Stopwatch batch;
    const auto steps = static_cast<double>(
        simulation_->advance({.steps = std::min({affordable, stepsLeft(), lastStep - simulation_->steps()}),
                              .time = isAbout(until, end) ? end : std::min(until, end),
                              .past = past,
                              .before = nextSampleTime()}));
    if (steps == 0 && startStep_) {
      sampleWithinNextStep();
      if (seconds > 0 && slice.seconds() > seconds) return;
      continue;
    }
    // A cost that seems to have fallen is believed by halves, so that one cheap batch cannot cause a stall.
    const double cost = batch.seconds() / std::max(steps, 1.0);
    secondsPerStep_ = secondsPerStep_ == never ? cost : std::max(cost, secondsPerStep_ / 2);
    if (startStep_) {
      seconds_ += batch.seconds();
      ballSteps_ += steps * simulation_->count();
    } else if (simulation_->time() >= start_) {
      simulation_->resetAverages();
      beginCounting();
    }
    sampleIfDue();
    left = seconds - slice.seconds();
    if (left < secondsPerStep_) return;
  }
}

}  // namespace balls
