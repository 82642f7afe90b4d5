#pragma once

#include "io/outputs/set_aside.hpp"
#include "model/provenance.hpp"
#include "session/live_events.hpp"
#include "session/schedule.hpp"
#include "session/script/view_script.hpp"
#include "session/undo_stack.hpp"

namespace balls {

/// A scene that is being run, and its one owner. The simulation follows it, and holds only what time adds.
class Session {
 public:
  /// The device must outlive it. Only a session that is shown needs events().
  Session(Device& device, Scene scene, RunLength length = {}, bool isShown = false);

  /// A command that is refused throws Error, and leaves the scene as it was.
  void apply(Command command);
  /// For a program that drives the run itself: the change is kept neither for Undo nor in the Past.
  void editDirectly(const std::function<void(Design&, Simulation&, Duplicator&)>& change) {
    change(design_, simulation(), duplicator_);
  }
  /// From the present on, and until the scene starts again.
  void reschedule(const RunLength& length);
  /// Ends any pull on a ball or a component.
  void letGo();

  /// As Schedule::advance(), but it keeps the Past, and makes again the commands that it meets there.
  void advance(double seconds, double past, std::uint64_t lastStep = UINT64_MAX, double played = 0);
  /// Likewise, but it keeps nothing, and an entry of the timeline that lies beyond `past` waits for the next
  /// call.
  void runOn(double seconds, double past = never);
  /// With the timeline, and apart from the schedule.
  void advanceTo(Goal goal);
  /// Goes to a moment of the Past from which advance() soon reaches this step or this time, unless it is at
  /// one.
  void rewindFor(std::uint64_t step, double time);

  /// Gives the scene the view that its timeline has for this time.
  void showAt(double time);
  /// So many seconds of play, from the time that was last shown.
  [[nodiscard]] Passage passage(double from, double seconds) const {
    return viewScript_.passage(from, seconds, scene().view.timeRate);
  }
  /// As Reset would start it, with the edits.
  [[nodiscard]] Scene startingScene() const { return startOf(scene()); }

  /// Goes back to the start, and from there notes all that is done. So does every later start.
  void beginPerformance();
  /// In each frame of one, with the camera as it is.
  void notePerformedView(const ViewSettings& view, double time);
  /// The scene with a timeline that does it all again.
  Scene endPerformance();
  [[nodiscard]] bool isPerforming() const { return isPerforming_; }

  /// By its ending: a snapshot, a scene that carries on from here, one frame of a trajectory, or a CSV. `run`
  /// is for Snapshot::run.
  void save(
      const std::filesystem::path& path, const Warn& warn = [](const std::string&) {},
      const std::string& run = {}) const;
  /// The scene as Reset would start it. Balls from a snapshot or a long list are made from a recipe.
  void saveStart(
      const std::filesystem::path& path, const Warn& warn = [](const std::string&) {}) const;
  /// After a save. A `file` becomes the document's own.
  void noteSaved(const std::filesystem::path& file = {});
  /// As after edits.
  void noteUnsaved() { noteEdit(true); }

  [[nodiscard]] const Scene& scene() const { return design_.scene; }
  [[nodiscard]] Provenance provenance() const {
    return {scene().name, scene().settings.seed, device_->info().name};
  }
  [[nodiscard]] const Design& design() const { return design_; }
  [[nodiscard]] const Document& document() const { return *progress_.document; }
  [[nodiscard]] const Scene& opened() const { return document().opened; }
  [[nodiscard]] const Progress& progress() const { return progress_; }
  /// Turning the dials of a built-in scene is no work to lose.
  [[nodiscard]] bool hasUnsavedWork() const {
    return progress_.revision != document().savedRevision && (progress_.isBuilt || !document().file.empty());
  }
  [[nodiscard]] const UndoStack& undoStack() const { return steps_; }
  [[nodiscard]] const Past& past() const { return past_; }
  /// It grows with every command and rewind.
  [[nodiscard]] std::uint64_t changes() const { return changes_; }
  [[nodiscard]] std::uint64_t starts() const { return starts_; }
  [[nodiscard]] const RunLength& length() const { return length_; }
  [[nodiscard]] bool showsBeamsAlone() const {
    return !scene().optics.sources.empty() && system().emitted == 0;
  }

  // Any command may replace these.
  [[nodiscard]] Simulation& simulation() const { return *run_->simulation; }
  [[nodiscard]] const System& system() const { return simulation().system(); }
  [[nodiscard]] Schedule& schedule() const { return *run_->schedule; }
  [[nodiscard]] LiveEvents& events() const { return *run_->events; }

  Series series;

 private:
  struct Run {
    std::unique_ptr<Simulation> simulation;
    std::optional<LiveEvents> events;
    Optics optics;  // that they show
    std::unique_ptr<Schedule> schedule;
  };

  void takeUp(std::unique_ptr<Simulation> simulation, Design design);
  void start(const Scene& from);
  [[nodiscard]] Scene startOf(Scene scene) const;
  /// As startingScene(), but from before any snapshot.
  [[nodiscard]] Scene firstStart() const;
  /// Performs a command, and notes it for Undo and in the Past. Returns whether it has replaced a future.
  bool edit(Command command);
  void perform(const Command& command);
  /// For a command that changes the run.
  void performOnRun(const Command& command);
  void change(const Revise& revision);
  /// As Schedule::advance(), but no further than the timeline's next entry.
  void advanceToCue(double seconds, double past, std::uint64_t lastStep);
  /// Plays the entries that are due, up to this time. Returns whether there were any.
  bool followScript(double until = never);
  void followOptics();
  /// Without what the timeline has done so far.
  [[nodiscard]] Scene unscripted(Scene scene) const;
  void replayDue();
  void noteEdit(bool builds);
  std::optional<UndoStep> presentStep(bool withRun);
  void travel(std::deque<UndoStep>& from, std::deque<UndoStep>& to);

  Device* device_;
  RunLength length_;
  bool isShown_;
  Duplicator duplicator_{*device_};
  Design design_{{}};
  Progress progress_;
  Past past_;
  UndoStack steps_;
  ViewScript viewScript_{{}, {}};
  bool isPerforming_ = false;
  bool followsCheckpoint_ = false;
  std::uint64_t changes_ = 0;
  std::uint64_t starts_ = 0;
  std::unique_ptr<Run> run_;
};

}  // namespace balls
