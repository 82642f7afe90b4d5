#pragma once

#include "compute/buffer.hpp"
#include "engine/archive.hpp"
#include "layouts/hits.h"
#include "model/component.hpp"
#include "model/settings.hpp"

namespace balls {

/// Whether the host fires its rule, between two epochs. The laws fire any other at the hit.
bool isFiredByHost(const Component& component);
/// What its rule does to a ball.
layout::HitRule effectsOf(const Settings& settings, const Component& component);

/// Among so many balls, whether a rule that needs the host ends the epoch in the step of the hit. In a crowd
/// that would end every epoch at once.
constexpr bool rulesHaltAmong(std::uint32_t balls) {
  return balls <= 256;
}

/// The components' rules on the device, with the hits that each has counted. A warm-up does not reset those.
class HitRules {
 public:
  HitRules(Device& device, const Settings& settings, std::span<const Component> components);

  /// Whether no component has a rule or notes, or is the finish of a ranking.
  [[nodiscard]] bool empty() const { return rows_.empty(); }
  [[nodiscard]] bool changeBalls() const { return changeBalls_; }
  [[nodiscard]] bool resizeBalls() const { return resizeBalls_; }
  [[nodiscard]] std::uint32_t maxBalls() const { return maxBalls_; }
  /// The greatest `most-balls` of those that spawn, or 0.
  [[nodiscard]] std::uint32_t maxSpawning() const { return maxSpawning_; }
  /// Whether the kernels list any hits.
  [[nodiscard]] bool needList() const { return anyForHost_ || !ranked_.empty(); }
  [[nodiscard]] const Buffer<layout::HitRule>& rows() const { return rows_; }

  /// Of each component, or of all that share its tune. They are all 0, and stay so, if there are no rules.
  [[nodiscard]] std::vector<std::uint32_t> hits() const;
  void setHits(std::span<const std::uint32_t> hits) const;
  /// Keeps the hits from wrapping. A large number loses whole rounds of its tune, and stays above any
  /// `breaks-after`, so nothing shows.
  void windBack(std::span<const Component> components) const;
  /// Takes the colours of their rules, which differ in nothing else from the old ones.
  void repaint(std::span<const Component> components) const;
  /// Those that have had all the hits that they can take.
  [[nodiscard]] std::vector<std::size_t> broken() const;
  /// Until then, in s, the kernels list no hit for the component's rule.
  void rest(std::size_t index, double until) const;
  /// Has the kernels list every hit on these components, and no others, for a ranking.
  void rank(Device& device, const std::vector<std::size_t>& finishes);

  void transfer(const Archive& archive) const;

 private:
  std::size_t components_;
  Buffer<layout::HitRule> rows_;
  std::vector<std::size_t> ranked_;
  bool changeBalls_ = false, resizeBalls_ = false, mayBreak_ = false, anyForHost_ = false;
  std::uint32_t maxBalls_ = UINT32_MAX, maxSpawning_ = 0;
};

}  // namespace balls
