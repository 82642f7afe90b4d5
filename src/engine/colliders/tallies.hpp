#pragma once

#include "engine/archive.hpp"
#include "engine/colliders/parameter_table.hpp"
#include "model/measurements.hpp"

namespace balls {

/// What the components count on the device: hits and histograms, the passes of monitors, and their loads.
class Tallies {
 public:
  Tallies() = default;
  /// Tells the table's rows where their passes and loads lie.
  Tallies(Device& device, const Settings& settings, ParameterTable& table);

  [[nodiscard]] const Buffer<std::uint32_t>& buffer() const { return counters_; }
  [[nodiscard]] std::vector<ComponentReading> read() const;
  void reset();
  /// After each epoch, with its steps times its balls. Returns whether it has had to look at the counts.
  bool noteWork(std::uint64_t ballSteps);
  /// See layout::Step.
  [[nodiscard]] float loadScale() const { return static_cast<float>(loadScale_); }
  /// Before an epoch, in which all the momentum is about this much.
  void scaleLoads(double momentum);
  /// Each component takes over the counts of the old one that it has for its source, if there is such a one.
  void keep(std::span<const std::size_t> sources, const Tallies& old);
  /// For a snapshot from before bodies, in which a piston still had the last step's impulse to come.
  std::int32_t takeSpare(std::size_t index);
  void transfer(const Archive& archive);

 private:
  /// The device's counters have 32 bits. Each is unwrapped from its total at the last look, which is never
  /// 2³² counts ago.
  [[nodiscard]] std::vector<std::uint64_t> counts() const;
  /// Those of all the components, and then the parts of those that liquids have given.
  [[nodiscard]] std::vector<glm::dvec3> loads() const;
  void foldLoads();
  void transferLoads(const Archive& archive, std::string_view name, std::size_t first);
  [[nodiscard]] std::size_t size() const { return firstCounters_.size() - 1; }

  Buffer<std::uint32_t> counters_;
  std::vector<std::uint32_t> firstCounters_{0};  // and the end, where the passes start
  std::uint32_t firstLoads_ = 0;
  std::vector<std::uint64_t> totals_;
  std::vector<glm::dvec3> earlierLoads_;
  double arm_ = 1, loadScale_ = 1;
  std::uint64_t ballStepsSinceLook_ = 0;
  std::uint32_t epochsOfLoads_ = 0;
};

}  // namespace balls
