#pragma once

#include "compute/kernel.hpp"
#include "model/measurements.hpp"
#include "rays/gensteps.hpp"
#include "rays/media.hpp"

namespace balls {

/// Takes rays to their end through components that stand still. A ray's fate depends on the seed and on its
/// own number, and not on which others are traced with it.
class Tracer {
 public:
  Tracer(Device& device, const Settings& settings, std::span<const Component> components,
         const Optics& optics);

  /// Also starts the counts anew.
  void load(const Gensteps& gensteps);
  /// The rays for one call of trace() that keep each of its launches short.
  [[nodiscard]] std::uint64_t mostAtOnce() const;
  /// Writes the event's rows from `firstRow` on.
  void trace(std::uint64_t firstRay, std::uint32_t count, const Event& event, std::uint32_t firstRow);

  [[nodiscard]] std::vector<ComponentReading> readings() const;
  /// Rays that were stopped by the limit on bounces.
  [[nodiscard]] std::uint64_t truncated() const { return truncated_; }
  /// Rays that had a wavelength beyond what their records can hold.
  [[nodiscard]] std::uint32_t clipped() const { return clipped_.get(0); }

 private:
  void collectCounts();

  Device* device_;
  std::uint32_t bounces_;
  ParameterTable table_;
  Media media_;
  Kernel generate_{*device_, "transport/trace_rays.cl", "generateRays", table_.preamble};
  Kernel intersect_{*device_, "transport/trace_rays.cl", "intersectRays", table_.preamble};
  Kernel scatter_{*device_, "transport/trace_rays.cl", "scatterRays", table_.preamble};
  Buffer<layout::ComponentParameters> parameterRows_{*device_, withSpare(table_.rows)};
  Buffer<float> parameters_{*device_, table_.parameters};
  Buffer<std::uint32_t> monitors_;
  std::uint32_t shards_ = std::clamp((1U << 17) / (table_.counters + 1), 1U, device_->tuning().rayShards);
  Buffer<layout::uint2> counters_{*device_, std::size_t{shards_} * table_.counters};
  std::vector<std::array<std::uint64_t, 2>> totals_;  // the low 32 bits, and the rest
  Buffer<std::uint32_t> goingOn_{*device_, 1};
  Buffer<std::uint32_t> clipped_{*device_, 1};
  std::uint64_t truncated_ = 0;

  Buffer<layout::Genstep> gensteps_;
  Buffer<layout::Spectrum> spectra_;
  Buffer<std::array<float, 16>> neutrons_;
  Buffer<std::array<float, 8>> intersections_;
  Buffer<std::uint32_t> indices_;
  Buffer<layout::Trail> trails_;
};

}  // namespace balls
