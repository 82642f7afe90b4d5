#pragma once

#include "compute/buffer.hpp"
#include "engine/archive.hpp"
#include "layouts/hits.h"
#include "model/component.hpp"
#include "model/settings.hpp"

namespace balls {

/// The components' rules on the device, with the hits that each has counted. A warm-up does not reset those.
class HitRules {
 public:
  HitRules(Device& device, const Settings& settings, std::span<const Component> components);

  /// Whether no component has a rule, or notes.
  [[nodiscard]] bool empty() const { return rows_.empty(); }
  [[nodiscard]] bool changeBalls() const { return changeBalls_; }
  [[nodiscard]] bool resizeBalls() const { return resizeBalls_; }
  [[nodiscard]] std::uint32_t maxBalls() const { return maxBalls_; }
  [[nodiscard]] const Buffer<layout::HitRule>& rows() const { return rows_; }

  /// Of each component. They are all 0, and stay so, if there are no rules.
  [[nodiscard]] std::vector<std::uint32_t> hits() const;
  void setHits(std::span<const std::uint32_t> hits) const;
  /// Keeps the hits from wrapping. A large number loses whole rounds of its tune, and stays above any
  /// `breaks-after`, so nothing shows.
  void windBack(std::span<const Component> components) const;
  /// Takes the colours of their rules, which differ in nothing else from the old ones.
  void repaint(std::span<const Component> components) const;
  /// Those that have had all the hits that they can take.
  [[nodiscard]] std::vector<std::size_t> broken() const;

  void transfer(const Archive& archive) const;

 private:
  std::size_t components_;
  Buffer<layout::HitRule> rows_;
  bool changeBalls_ = false, resizeBalls_ = false, mayBreak_ = false;
  std::uint32_t maxBalls_ = UINT32_MAX;
};

}  // namespace balls
