#pragma once

#include <span>

#include "compute/buffer.hpp"
#include "engine/goal.hpp"
#include "layouts/hits.h"

namespace balls {

/// A ball that has hit, passed or left a component.
struct Hit {
  double time = 0;
  std::uint32_t id = 0, component = 0;
  std::uint32_t purposes = 0;  ///< as layout::HitRule::lists
  float normal = 0;            ///< rad
};

/// Where the kernels list the hits that the host must know of. It is empty between two batches of steps.
class HitList {
 public:
  /// Before a batch, among so many balls.
  void prepare(Device& device, std::uint32_t balls);
  /// After it, in order of step, time and id. `steps` are the batch's, and `first` is the place of the first
  /// in its epoch.
  std::vector<Hit> take(std::span<const Interval> steps, std::uint32_t first);

  [[nodiscard]] BufferRef buffer() const { return records_; }

 private:
  void clear() const { records_.set(0, {.component = records_.count() - 1}); }

  Buffer<layout::ListedHit> records_;
  std::size_t most_ = 0;  // in any batch so far
};

}  // namespace balls
