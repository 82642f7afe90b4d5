#pragma once

#include "compute/kernel.hpp"
#include "transport/gensteps.hpp"
#include "transport/media.hpp"

namespace balls {

/// What one component has counted of rays. The histogram's first and last bins hold what lies outside its
/// range.
struct RayReading {
  std::uint64_t hits = 0;
  std::uint64_t absorbed = 0;
  std::uint64_t detected = 0;
  std::vector<double> weights;
  std::vector<double> errors;  ///< the roots of the summed squares of the weights
};

/// Takes rays to their end through components that stand still. A ray's fate depends on the seed and on its
/// own number, and not on which others are traced with it.
class Tracer {
 public:
  Tracer(Device& device, const Settings& settings, std::span<const Component> components,
         const Optics& optics);

  /// Also starts the counts anew.
  void load(const Gensteps& gensteps);
  /// Writes the event's rows from `firstRow` on.
  void trace(std::uint64_t firstRay, std::uint32_t count, const Event& event, std::uint32_t firstRow);

  [[nodiscard]] std::vector<RayReading> readings() const;
  /// Rays that were stopped by the limit on bounces.
  [[nodiscard]] std::uint64_t truncated() const { return truncated_; }

 private:
  void collectCounts();

  Device* device_;
  std::uint32_t bounces_;
  ParameterTable table_;
  Media media_;
  Kernel generate_;
  Kernel intersect_;
  Kernel scatter_;
  Buffer<layout::ComponentParameters> parameterRows_;
  Buffer<float> parameters_;
  Buffer<std::uint32_t> monitors_;
  std::uint32_t shards_;
  Buffer<layout::uint2> counters_;
  std::vector<std::array<std::uint64_t, 2>> totals_;  // the low 32 bits, and the rest
  Buffer<std::uint32_t> goingOn_;
  std::uint64_t truncated_ = 0;

  Buffer<layout::Genstep> gensteps_;
  Buffer<layout::Spectrum> spectra_;
  Buffer<std::array<float, 16>> neutrons_;
  Buffer<std::array<float, 8>> intersections_;
  Buffer<std::uint32_t> indices_;
  Buffer<layout::Trail> trails_;
};

}  // namespace balls
