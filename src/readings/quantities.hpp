#pragma once

#include <glm/vec4.hpp>
#include "engine/measure/gauge.hpp"
#include "engine/measure/groups.hpp"
#include "engine/measure/queries.hpp"
#include "model/instrument.hpp"
#include "readings/sheet.hpp"

namespace balls {

/// What each component has been given so far. A load is the growth of that from one time to another.
struct Impulses {
  double time = -never;
  std::vector<std::array<double, 4>> values{};  ///< along x and y, about its position, and upward by liquids
};

Impulses impulsesOf(const FrameState& frame, std::span<const ComponentReading> readings);

/// Reads the quantities that plots, readouts and logs name.
class QuantityMeter {
 public:
  /// The loads of the first read are the means since then, or else since the averages began.
  explicit QuantityMeter(Impulses earlier = {}) : impulses_(std::move(earlier)) {}

  /// The usual ones, those of a few `chosen` balls, and any others that `keys` names. If a key comes twice,
  /// the later holds.
  std::vector<Measured> read(Simulation& simulation, std::span<const Instrument> instruments,
                             const Sample& sample, std::span<const std::string> keys,
                             std::vector<std::uint32_t> chosen = {});

  /// As of the last read: by the index of the component, and the chosen and named balls.
  [[nodiscard]] const std::vector<ComponentReading>& counts() const { return counts_; }
  [[nodiscard]] const std::vector<PickedBall>& balls() const { return balls_; }
  [[nodiscard]] const Impulses& impulses() const { return impulses_; }
  /// In s, at the time `now`.
  [[nodiscard]] double readingOf(const Instrument& stopwatch, std::span<const Component> components,
                                 double now) const;

 private:
  struct Reader;

  void takeCounts(const Simulation& simulation);

  std::vector<ComponentReading> counts_;
  Impulses impulses_;
  std::vector<glm::dvec4> loads_;  // the force, the torque and the buoyancy
  std::vector<PickedBall> balls_;
};

/// For each key, the last that has it, or null if none has.
std::vector<const Measured*> findQuantities(std::span<const Measured> all, std::span<const std::string> keys);

/// `keys` with each quantity in place of "all". Throws Error for one that is unknown.
std::vector<std::string> resolveQuantities(Simulation& simulation, std::span<const Instrument> instruments,
                                           std::span<const std::string> keys);

/// Throws Error if a key names a ball that has never been made.
void requireBallsSoFar(const FrameState& frame, std::span<const std::string> keys);

}  // namespace balls
