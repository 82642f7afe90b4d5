#pragma once

#include <span>

#include "engine/archive.hpp"
#include "engine/frame_state.hpp"
#include "engine/measure/gauge_reading.hpp"

namespace balls {

struct Instrument;

/// The means of gauges over time, from a reading at the end of each epoch.
class GaugeAverages {
 public:
  /// Takes the gauges that `average`. One that it has already keeps its sums.
  void watch(std::span<const Instrument> instruments);
  /// Reads them, for an epoch of so many seconds. See readGauges() for the displacement.
  void add(const FrameState& frame, double displacement, double seconds);
  void restart();
  /// With `now` standing for the last `seconds`. It is just `now` for a gauge that has no means.
  [[nodiscard]] GaugeProfile meanOf(const Instrument& gauge, const GaugeProfile& now, double seconds) const;
  void transfer(const Archive& archive);

 private:
  /// What a gauge reads, in numbers that a snapshot can hold.
  struct Key {
    Region region;
    double profile = 0, bins = 0;

    bool operator==(const Key&) const = default;
  };

  static Key keyOf(const Instrument& gauge);

  std::vector<Key> keys_;
  std::vector<GaugeProfile> integrals_;
};

}  // namespace balls
