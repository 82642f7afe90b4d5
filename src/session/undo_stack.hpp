#pragma once

#include "session/past.hpp"
#include "session/readings/series.hpp"

namespace balls {

/// What is being edited. It stays the same one until another scene is opened.
struct Document {
  Scene opened;                  ///< or as last saved
  std::string origin{};          ///< see Open
  std::filesystem::path file{};  ///< that Save writes, if it has one of its own
  std::uint64_t openedRevision = 0, savedRevision = 0;
};

/// How far the editing of a document has got.
struct Progress {
  std::shared_ptr<Document> document;
  std::uint64_t revision = 0;  ///< no two states of a scene have the same
  bool isBuilt = false;        ///< more has changed than the world's settings and the plots
};

/// All that Undo or Redo returns to. Without a simulation, it is only the scene's annotations.
struct UndoStep {
  Moment moment;
  Progress progress;
  Past::Mark mark;
  Series series;
};

/// The newest steps that fit in a budget of the device's memory.
class UndoStack {
 public:
  /// Forgets the oldest, until there is room for one more of this size. False if there never would be.
  bool makeRoom(std::uint64_t bytes, std::uint64_t budget) {
    constexpr std::size_t mostSteps = 100;
    const auto total = [&] {
      std::uint64_t sum = bytes;
      for (const std::deque<UndoStep>* steps : {&done, &undone}) {
        for (const UndoStep& step : *steps) sum += step.moment.bytes;
      }
      return sum;
    };
    while (!done.empty() && (done.size() >= mostSteps || total() > budget)) done.pop_front();
    while (!undone.empty() && total() > budget) undone.pop_front();
    return bytes <= budget;
  }

  std::deque<UndoStep> done, undone;
};

}  // namespace balls
