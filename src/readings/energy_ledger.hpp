#pragma once

#include <map>

#include "engine/frame_state.hpp"
#include "model/measurements.hpp"

namespace balls {

struct EnergyShare {
  std::string_view name;
  double joules = 0;  ///< NaN if it cannot be known
};

/// Kinetic, spin, gravitational, stored, lost as heat, and the total of those.
using EnergyShares = std::array<EnergyShare, 6>;

/// Keeps the account of a run's energy. What has gone from the balls and the bodies has become heat, but
/// what an edit has given or taken has not.
class EnergyLedger {
 public:
  /// Notes the energy after so many edits. The first for each number is taken as what that edit left.
  void note(std::uint64_t edits, double energy);
  /// For a past that has been changed.
  void forgetAfter(std::uint64_t edits) { totals_.erase(totals_.upper_bound(edits), totals_.end()); }
  /// The heat cannot be known unless the world `isClosed`.
  [[nodiscard]] EnergyShares sharesOf(const FrameState& frame, const Measurements& now, bool isClosed) const;

 private:
  std::map<std::uint64_t, double> totals_;  // J, with the heat, from each edit on
  double heat_ = 0;
};

}  // namespace balls
