#pragma once

#include "compute/kernel.hpp"
#include "engine/colliders/parameter_table.hpp"
#include "engine/stepping/kernel_features.hpp"
#include "model/measurements.hpp"
#include "rays/gensteps.hpp"
#include "rays/media.hpp"

namespace balls {

/// Takes rays to their end through components that stand still. A ray's fate depends on the seed and on its
/// own number, and not on which others are traced with it.
class Tracer {
 public:
  /// Is asked every few bounces, with the steps that rays have made since it was last asked.
  using GoesOn = std::function<bool(std::uint64_t raySteps)>;

  Tracer(Device& device, const Settings& settings, std::span<const Component> components,
         const Optics& optics);

  /// Also starts the counts anew. Their rays will stop after so many bounces.
  void load(const Gensteps& gensteps, std::uint32_t bounces);
  /// The rays for one call of trace() that keep each of its launches short.
  [[nodiscard]] std::uint64_t maxAtOnce() const;
  /// Writes the event's rows from `firstRow` on. False if it was told to stop, and then none of these rays is
  /// counted.
  bool trace(std::uint64_t firstRay, std::uint32_t count, const Event& event, std::uint32_t firstRow,
             const GoesOn& goesOn);

  [[nodiscard]] std::vector<ComponentReading> readings() const;
  /// Rays that were stopped by the limit on bounces.
  [[nodiscard]] std::uint64_t truncated() const { return truncated_; }
  /// Rays that had a wavelength beyond what their records can hold.
  [[nodiscard]] std::uint64_t clipped() const { return clipped_; }

 private:
  void collectCounts();

  Device* device_;
  std::uint32_t bounces_ = 0;
  ParameterTable table_;
  Media media_;
  std::string preamble_ =
      KernelFeatures{.extras = table_.hasArcs(), .components = table_.preamble}.preamble();
  Kernel generate_{*device_, "transport/trace_rays.cl", "generateRays", preamble_};
  Kernel listLive_{*device_, "transport/trace_rays.cl", "listLiveRays", preamble_};
  Kernel intersect_{*device_, "transport/trace_rays.cl", "intersectRays", preamble_};
  Kernel scatter_{*device_, "transport/trace_rays.cl", "scatterRays", preamble_};
  Buffer<layout::ComponentParameters> parameterRows_{*device_, withSpare(table_.rows)};
  Buffer<float> parameters_{*device_, table_.parameters};
  Buffer<std::uint32_t> monitors_;
  Buffer<layout::float4> bounds_;
  std::uint32_t shards_ = std::clamp((1U << 17) / (table_.counters + 1), 1U, device_->tuning().rayShards);
  Buffer<layout::uint2> counters_{*device_, std::size_t{shards_} * table_.counters};
  std::vector<std::array<std::uint64_t, 2>> totals_;  // the low 32 bits, and the rest
  Buffer<std::uint32_t> goingOn_{*device_, 1};
  Buffer<std::uint32_t> clippedNow_{*device_, 1};
  std::uint64_t truncated_ = 0, clipped_ = 0;

  Buffer<layout::Genstep> gensteps_;
  Buffer<layout::Spectrum> spectra_;
  Buffer<std::array<float, 16>> neutrons_;
  Buffer<std::array<float, 8>> intersections_;
  Buffer<std::uint32_t> indices_;
  Buffer<layout::Trail> trails_;
  Buffer<std::uint32_t> listed_, nextListed_;
};

}  // namespace balls
