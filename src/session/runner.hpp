#pragma once

#include "session/document.hpp"
#include "session/history.hpp"
#include "session/schedule.hpp"
#include "timeline/view_script.hpp"

namespace balls {

class LiveEvents;

/// How far Runner::advance() goes: until any one of the first four is reached, or the schedule ends.
struct Until {
  double budget = never;            ///< real seconds, roughly. One step is made even with none
  double past = never;              ///< a simulated time, which the last step may go beyond
  double exactly = never;           ///< a simulated time, at which the last step is cut short
  std::uint64_t step = UINT64_MAX;  ///< counted from the start
  double cues = never;  ///< entries of the timeline that lie beyond this time wait for the next call
  /// The real seconds since the last call, for a run that keeps a History.
  std::optional<double> played{};

  [[nodiscard]] bool isReached(const FrameState& frame) const {
    return frame.steps() >= step || frame.time() >= std::min(past, exactly);
  }
};

/// Takes a scene through time: it makes the steps, plays the timeline, takes the schedule's samples, and
/// keeps and replays the History. Only its Session may edit or restart it.
class Runner {
 public:
  /// The device and the document must outlive it. Only a run that is shown has events().
  Runner(Device& device, const Document& document, RunLength length, bool isShown);
  ~Runner();

  /// The one way to advance, for the window, the commands and the library alike.
  void advance(const Until& until);
  /// Goes to a checkpoint from which advance() soon reaches this step or this time, unless the present is as
  /// good. After work has been cancelled half way, the present `isSpoilt`.
  void rewindFor(std::uint64_t step, double time, bool isSpoilt = false);
  /// From the present on, and until the scene starts again.
  void reschedule(const RunLength& length);

  /// Gives the scene the view that its timeline has for this time.
  void showAt(double time);
  /// So many seconds of play, from the time that was last shown.
  [[nodiscard]] Passage passage(double from, double seconds) const {
    return viewScript_.passage(from, seconds, design_.scene.view.timeRate);
  }
  /// In each frame of a performance, with the camera as it is.
  void notePerformedView(const ViewSettings& view, double time);
  /// A scene without what the timeline has done so far.
  [[nodiscard]] Scene unscripted(Scene scene) const;

  [[nodiscard]] const Design& design() const { return design_; }
  [[nodiscard]] const ViewScript& viewScript() const { return viewScript_; }
  [[nodiscard]] const History& history() const { return history_; }
  [[nodiscard]] const RunLength& length() const { return length_; }
  [[nodiscard]] bool isShown() const { return isShown_; }
  [[nodiscard]] bool isPerforming() const { return isPerforming_; }
  /// It grows with every command and rewind.
  [[nodiscard]] std::uint64_t changes() const { return changes_; }
  [[nodiscard]] std::uint64_t starts() const { return starts_; }

  // Any command may replace these.
  [[nodiscard]] Simulation& simulation() const { return *simulation_; }
  [[nodiscard]] const Schedule& schedule() const { return *schedule_; }
  [[nodiscard]] LiveEvents& events() const { return *events_; }

 private:
  friend class Session;

  /// If this or takeUp() fails, the present run goes on.
  void start(const Scene& scene);
  void takeUp(Simulation simulation, Design design);
  /// Makes a command, which is noted in the performance if it `changesRun`.
  void perform(const Command& command, bool changesRun);
  void playCues(double until = never);
  void replayDue();
  void followOptics();

  Device* device_;
  const Document* document_;
  RunLength length_;
  bool isShown_;
  bool isPerforming_ = false;
  Design design_{{}};

  ViewScript viewScript_{{}, {}};
  History history_;
  std::unique_ptr<Simulation> simulation_;
  std::unique_ptr<Schedule> schedule_;
  std::unique_ptr<LiveEvents> events_;
  Optics optics_;  // that they show
  std::uint64_t changes_ = 0, starts_ = 0;
};

}  // namespace balls
