#pragma once

#include <deque>

#include "session/edits/design.hpp"

namespace balls {

/// A copy of a simulation that stays on the device, and the scene that it was running.
struct Checkpoint {
  /// Clones the simulation, if one is given.
  Checkpoint(Design running, const Simulation* original);
  /// About what that would take.
  static std::uint64_t likelyBytes(const Simulation& original);

  Design design;
  std::optional<Simulation> simulation;
  std::uint64_t bytes = 0;  ///< on the device
};

/// What the checkpoints of the History may take on a device, and those of Undo again.
std::uint64_t historyBudget(const Device& device);

/// The recent past of a run: a checkpoint now and then, and the commands between them. A run depends on
/// nothing else, so any step can be reached again, to the bit, from the checkpoint before it.
class History {
 public:
  /// A place in it. Those of one `line` lead to each other.
  struct Mark {
    std::uint64_t line = 0, step = 0, entry = 0;
    double time = 0;
  };
  struct Entry {
    std::uint64_t step = 0;  ///< those made before it
    Command command;
  };
  struct Keyframe {
    Mark mark;
    Checkpoint checkpoint;
  };

  /// Before steps are made, `played` real seconds after the last call. Keeps a checkpoint if one is due.
  void keepIfDue(const Design& design, const Simulation& simulation, double played);
  /// After steps, or a command.
  void noteProgress(const Simulation& simulation);
  /// A new command, which replaces all that was to come.
  void record(Entry entry, const Simulation& simulation);
  /// Keeps what led to this mark, or nothing if it lies on another line.
  void endAt(const Mark& mark);
  void clear() { endAt({}); }

  /// The last that is not after this step and this time, or else the first. There must be one.
  [[nodiscard]] const Keyframe& keyframeBefore(std::uint64_t step, double time) const;
  void resumeAt(const Keyframe& keyframe) {
    now_ = {now_.line, keyframe.mark.step, keyframe.mark.entry, keyframe.mark.time};
  }
  /// The next command to be made again, or null.
  [[nodiscard]] const Entry* due() const {
    return now_.entry < end_.entry ? &log_[now_.entry - firstEntry_] : nullptr;
  }
  void passDue() { now_.entry++; }

  [[nodiscard]] bool empty() const { return keyframes_.empty(); }
  [[nodiscard]] bool hasFuture() const { return now_.step < end_.step || now_.entry < end_.entry; }
  [[nodiscard]] const Mark& now() const { return now_; }
  [[nodiscard]] const Mark& first() const { return empty() ? now_ : keyframes_.front().mark; }
  [[nodiscard]] const Mark& last() const { return end_; }
  [[nodiscard]] std::uint64_t bytes() const;

 private:
  std::deque<Keyframe> keyframes_;
  std::deque<Entry> log_;
  std::uint64_t firstEntry_ = 0;
  Mark now_{.line = 1}, end_;
  double sinceKeyframe_ = 0;
};

}  // namespace balls
