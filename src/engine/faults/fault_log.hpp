#pragma once

#include "engine/faults/diagnosis.hpp"
#include "engine/measure/observables.hpp"

namespace balls {

/// The warnings of one run. Each kind of fault is reported once.
class FaultLog {
 public:
  /// After an epoch of so many steps, with this report and this end. May throw CrushError.
  void inspect(const System& system, const EpochReport& report, std::uint32_t steps, const Reading& reading,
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
  std::uint32_t stuckSteps_ = 0;  // in a row, with more force between two bodies than the scene accounts for
};

}  // namespace balls
