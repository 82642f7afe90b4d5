#pragma once

#include "session/runner.hpp"
#include "session/undo_stack.hpp"

namespace balls {

/// Applies commands to a scene that is being run, and can undo them. The Runner takes the scene through time,
/// the Document knows its file, and session/saving.hpp writes it.
class Session {
 public:
  /// The device must outlive it. See Runner for `isShown`.
  Session(Device& device, Scene scene, RunLength length = {}, bool isShown = false);

  /// A command that is refused throws Error, and leaves the scene as it was.
  void apply(Command command);
  /// Ends any pull on a ball or a component.
  void letGo();
  /// Edits leave the balls in another order than the scene's file would, and so the run would take another
  /// course. Before the first step, starting again mends that unseen. It makes no step of Undo.
  [[nodiscard]] bool isBuiltButNotRun() const;
  void startAsBuilt();
  /// Goes back to the start, and from there notes all that is done. So does every later start.
  void beginPerformance();
  /// The scene with a timeline that does it all again.
  Scene endPerformance();

  [[nodiscard]] const Scene& scene() const { return runner.design().scene; }
  [[nodiscard]] const Scene& opened() const { return document.source->opened; }
  /// Any command may replace it.
  [[nodiscard]] Simulation& simulation() const { return runner.simulation(); }
  [[nodiscard]] const UndoStack& undoStack() const { return steps_; }
  [[nodiscard]] bool showsBeamsAlone() const {
    return !scene().optics.sources.empty() && simulation().nextId() == 0;
  }

  Document document;
  Runner runner;
  Series series;

 private:
  /// Makes a command, and notes it for Undo and in the History. Returns whether to let go, since what was
  /// being pulled at that moment of the past has no hand on it now.
  bool edit(Command command);
  /// Throws Error if the command is refused. If it calls for a new start, makes that and returns true.
  bool checkAndRestart(const Command& command);
  void checkRevision(const Revise& revision);
  /// Whether a new start would lose nothing, and take no time.
  [[nodiscard]] bool startsUnseen() const;
  void open(const Open& command);
  void reset(const Reset& command);
  void start(const Scene& from);
  std::optional<UndoStep> presentStep(bool withRun);
  void travel(std::deque<UndoStep>& from, std::deque<UndoStep>& to);

  UndoStack steps_;
  bool beginsStep_ = false;  // the next command that changes anything
};

}  // namespace balls
