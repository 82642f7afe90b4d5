#pragma once

#include <deque>

#include "session/command.hpp"
#include "session/live_events.hpp"
#include "session/schedule.hpp"

namespace balls {

/// A scene that is being run, and its one owner. The simulation follows it, and holds only what time adds.
class Session {
 public:
  /// The device must outlive it. Only a session that is shown needs events().
  Session(Device& device, Scene scene, RunLength length = {}, bool isShown = false);

  /// A command that is refused throws Error, and leaves the scene as it was.
  void apply(Command command);
  /// A snapshot if the name ends in .npz, a scene that carries on from here if in .toml, and else a CSV.
  void save(const std::filesystem::path& path) const;

  [[nodiscard]] const Scene& scene() const { return scene_; }
  /// Before any command.
  [[nodiscard]] const Scene& opened() const { return opened_; }
  [[nodiscard]] const RunLength& length() const { return length_; }
  [[nodiscard]] bool showsBeamsAlone() const {
    return !scene_.optics.sources.empty() && system().emitted == 0;
  }

  // Undo, Reset and Open replace these.
  [[nodiscard]] Simulation& simulation() const { return *run_->simulation; }
  [[nodiscard]] const System& system() const { return simulation().system(); }
  [[nodiscard]] Schedule& schedule() const { return *run_->schedule; }
  [[nodiscard]] LiveEvents& events() const { return *run_->events; }

 private:
  struct Run {
    std::unique_ptr<Simulation> simulation;
    std::optional<LiveEvents> events;
    std::optional<Schedule> schedule;
  };

  void start(const Scene& from, ViewSettings view);
  void perform(Command& command);
  void change(Scene next);
  void checkpoint();

  Device* device_;
  RunLength length_;
  bool isShown_;
  Scene opened_;
  Scene scene_;
  std::deque<Scene> checkpoints_;
  bool followsCheckpoint_ = false;
  std::unique_ptr<Run> run_;
};

}  // namespace balls
