#pragma once

#include "engine/faults/diagnosis.hpp"
#include "engine/measure/observables.hpp"

namespace balls {

/// Thrown by a step after which the run cannot usefully go on.
class StoppedError : public Error {
 public:
  using Error::Error;
};

/// A ball's velocity or spin is no longer a finite number.
class NonFiniteError : public StoppedError {
 public:
  using StoppedError::StoppedError;
};

/// See Fault::crush and Fault::squash. The state is sound, and can be measured and saved.
class CrushError : public StoppedError {
 public:
  using StoppedError::StoppedError;
};

/// The warnings of one run. Each kind of fault is reported once.
class FaultLog {
 public:
  /// After an epoch with this report and this end. May throw CrushError.
  void inspect(const System& system, const EpochReport& report, const Reading& reading,
               const std::function<double()>& worstOverlap);

  [[nodiscard]] const std::vector<Warning>& warnings() const { return warnings_; }
  /// Those that this has not returned before.
  std::span<const Warning> takeNew() {
    return std::span(warnings_).subspan(std::exchange(taken_, warnings_.size()));
  }

  FaultWatch watch;

 private:
  std::vector<Warning> warnings_;
  std::size_t taken_ = 0;
};

}  // namespace balls
