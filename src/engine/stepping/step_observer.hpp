#pragma once

#include <tuple>

#include "compute/buffer.hpp"
#include "layouts/events.h"
#include "layouts/hits.h"

namespace balls {

namespace layout {
struct EpochStatus;
}

/// JOURNAL_PARAMETERS of kernels/events/journal.h.
using Journal = std::tuple<layout::Domain, BufferRef, BufferRef, BufferRef, BufferRef, BufferRef, BufferRef,
                           std::uint32_t>;
/// Where the laws list what is to be heard: SOUND_PARAMETERS of kernels/hits/sound.h.
struct ImpactRecorder {
  layout::Hearing hearing{};
  BufferRef sounds{};
};

/// Is told of every step, and has the laws write down what happens. It changes nothing about the balls.
class StepObserver {
 public:
  virtual ~StepObserver() = default;

  [[nodiscard]] virtual Journal journal() const = 0;
  /// Before steps are queued, when all earlier ones have run. Balls and components may have changed since.
  virtual void catchUp() = 0;
  virtual void enqueueAfterStep(const layout::Step& step, const Buffer<layout::EpochStatus>& status) = 0;
};

}  // namespace balls
