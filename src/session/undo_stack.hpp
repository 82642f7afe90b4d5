#pragma once

#include "readings/series.hpp"
#include "session/document.hpp"
#include "session/history.hpp"

namespace balls {

/// All that Undo or Redo returns to. Without a simulation, it is only the scene's annotations.
struct UndoStep {
  Checkpoint checkpoint;
  Document document;
  History::Mark mark;
  Series series;
};

/// The newest steps that fit in a budget of the device's memory.
class UndoStack {
 public:
  /// Forgets the oldest, until there is room for one more of this size. False if there never would be.
  bool makeRoom(std::uint64_t bytes, std::uint64_t budget) {
    constexpr std::size_t maxSteps = 100;
    const auto total = [&] {
      std::uint64_t sum = bytes;
      for (const std::deque<UndoStep>* steps : {&done, &undone}) {
        for (const UndoStep& step : *steps) sum += step.checkpoint.bytes;
      }
      return sum;
    };
    while (!done.empty() && (done.size() >= maxSteps || total() > budget)) done.pop_front();
    while (!undone.empty() && total() > budget) undone.pop_front();
    return bytes <= budget;
  }

  std::deque<UndoStep> done, undone;
};

}  // namespace balls
