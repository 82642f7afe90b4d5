#pragma once

#include "editor/forces/force_presets.hpp"
#include "editor/handles.hpp"
#include "editor/liquid/liquid_presets.hpp"
#include "editor/paths.hpp"
#include "engine/measure/queries.hpp"
#include "session/playback.hpp"

namespace balls {

class Toolbox;

/// Among more, a selected link is not marked, since that would hold up each frame.
inline constexpr std::size_t maxConstraintsMarked = 20'000;

/// What a tool does from a press until it is over. It changes things only by commands.
class Gesture {
 public:
  virtual ~Gesture() = default;
  /// Whether it takes a further press as its own.
  virtual bool press(const Pointer& /*pointer*/) { return false; }
  virtual void move(const Pointer& /*pointer*/) {}
  /// Once a frame, with the real time that the frame took.
  virtual void update(const Pointer& /*pointer*/, double /*elapsed*/) {}
  virtual void release(const Pointer& /*pointer*/) { isOver = true; }
  /// As by Enter.
  virtual void finish() {}
  /// However it has ended.
  virtual void end() {}
  /// Shows in a draft what it would do, and returns a caption.
  virtual std::string preview(Draft& /*draft*/) const { return {}; }

  bool isOver = false;
  std::optional<Region> band;  ///< that is being dragged around things
};

struct Tool {
  enum class Use { plain, brush, selects, places, draws, links, joins, fields, wets };

  const char* name;
  char key;       ///< a capital needs Shift
  char32_t icon;  ///< of Font Awesome
  const char* hint;
  /// Null if the press is all that there is to it.
  std::unique_ptr<Gesture> (*press)(Toolbox& tools, const Pointer& pointer);
  Use use = Use::plain;
  std::string_view otherKeys{};

  /// Of a key without Shift, as GLFW has it.
  [[nodiscard]] bool answersTo(int code) const {
    return (std::toupper(key) == code && !needsShift()) ||
           std::ranges::any_of(otherKeys, [&](char other) { return std::toupper(other) == code; });
  }
  [[nodiscard]] bool needsShift() const { return std::isupper(key) != 0; }
  [[nodiscard]] std::string keyName() const {
    return fmt::format("{}{:c}", needsShift() ? "Shift+" : "", std::toupper(key));
  }
};

/// The first is the Pointer.
std::span<const Tool> toolTable();
// Its parts.
std::span<const Tool> selectingTools();
std::span<const Tool> playTools();
std::span<const Tool> buildTools();
std::span<const Tool> linkTools();
std::span<const Tool> mechanismTools();
std::span<const Tool> forceTools();
std::span<const Tool> liquidTools();
std::span<const Tool> measuringTools();
std::span<const Tool> lessonTools();
std::span<const Tool> raceTools();

/// What Pour does with a liquid.
std::unique_ptr<Gesture> pourStream(Toolbox& tools, const Pointer& pointer, LiquidKind kind);

// What a drag with the Pointer becomes.
/// The ball is given as it was at the press.
std::unique_ptr<Gesture> throwBall(Toolbox& tools, const Ball& ball, const Pointer& pointer);
std::unique_ptr<Gesture> throwBody(Toolbox& tools, std::size_t index, const Component& standing,
                                   const Pointer& pointer);
/// Pushes components through the balls while time runs. Anything else is put down elsewhere.
std::unique_ptr<Gesture> moveItems(Toolbox& tools, const Items& items, const Pointer& pointer, bool snaps);

/// The tools' dials.
struct ToolSettings {
  std::map<std::string, float> brushPixels{{"Pour", 45},  {"Erase", 45}, {"Attract", 140},
                                           {"Repel", 45}, {"Heat", 45},  {"Cool", 45}};
  double hot = 1, cold = 0;  ///< J: the kT that Heat and Cool bring balls to
  bool snapsToGrid = true, snapsToAngles = true;
  std::string finish = "Solid";  ///< of new shapes
  Link::Kind link = Link::Kind::rod;
  FieldKind field = FieldKind::acceleration;
  LiquidKind liquid = LiquidKind::water;
  std::optional<LiquidKind> poured;  ///< or else balls
};

/// What the left button does: the chosen tool, its gesture, and the selection.
class Toolbox {
 public:
  explicit Toolbox(Playback& played) : playback(played) { suitScene(); }

  /// For a scene that has just been opened.
  void suitScene();
  void choose(std::string_view name);
  /// Also chooses the Pointer.
  void select(Items items);
  [[nodiscard]] const Tool& tool() const { return *tool_; }

  void press(const Pointer& pointer);
  void move(const Pointer& pointer) {
    tell([&](Gesture& gesture) { gesture.move(pointer); });
  }
  void update(const Pointer& pointer, double elapsed) {
    tell([&](Gesture& gesture) { gesture.update(pointer, elapsed); });
  }
  void release(const Pointer& pointer) {
    tell([&](Gesture& gesture) { gesture.release(pointer); });
  }
  void finish() {
    tell([&](Gesture& gesture) { gesture.finish(); });
  }
  /// Ends the gesture, and drops what it has only shown.
  void cancel();
  [[nodiscard]] const Gesture* gesture() const { return gesture_.get(); }

  /// The scene as it stands, with the selected balls.
  Draft draft();
  /// Makes a step of Undo of what `change` does to that, and selects whatever it adds.
  void commit(const std::function<void(Draft&)>& change);
  [[nodiscard]] Snap snapFor(const Scene& shown, const Pointer& pointer) const;
  /// Those that can be dragged now.
  [[nodiscard]] std::vector<Handle> handles(const Draft& draft, double pixel) const;

  void copy();
  /// With its middle at the pointer.
  void paste(const Pointer& pointer);
  void duplicate(const Pointer& pointer);
  void remove();

  /// As a factor on the usual length.
  void setArrowSize(double size) { arrowSeconds *= size / std::exchange(arrowSize_, size); }
  [[nodiscard]] double arrowSize() const { return arrowSize_; }

  /// Before steps are made, so that they are those of the scene once it is saved or filmed.
  void readyRun();

  void inspect(const std::optional<Ball>& ball);
  /// Once a frame, after the play: brings all that follows up to date, and drops from the selection what has
  /// gone.
  void refresh();

  Playback& playback;
  Session& session = playback.session;
  ToolSettings settings;
  Items selection;
  Draft shown;              ///< with the gesture's preview
  std::string caption;      ///< of that
  double arrowSeconds = 1;  ///< see handlesOf()
  std::optional<Ball> inspected;
  bool following = false;  ///< the camera keeps it in the middle
  Paths paths;             ///< of that ball, and of those that the view asks for

 private:
  void tell(const std::function<void(Gesture&)>& news);

  void followParts();
  void startAsBuilt();

  std::map<Item, std::string> names_;  // of the parts at the last refresh, if there is a timeline
  Items lastSelection_;
  const Tool* tool_ = toolTable().data();
  std::unique_ptr<Gesture> gesture_;
  std::optional<Draft> copied_;
  double arrowSize_ = 1;
};

/// A drag that shows its effect as it goes, and makes it when it is let go.
class Shaping : public Gesture {
 public:
  struct Drag {
    glm::dvec2 from, to;
    Snap snap;
    double pixel = 1;
    bool isClick = true;  ///< it has not gone beyond the slop
  };
  using Effect = std::function<std::string(Draft&, const Drag&)>;

  Shaping(Toolbox& tools, const Pointer& pointer, Effect effect)
      : tools_(&tools),
        scene_(tools.draft().scene),
        effect_(std::move(effect)),
        drag_{pointer.point, pointer.point, tools.snapFor(scene_, pointer), pointer.pixel} {}

  void move(const Pointer& pointer) override {
    drag_.to = pointer.point;
    drag_.snap = tools_->snapFor(scene_, pointer);
    drag_.isClick &= glm::distance(drag_.from, drag_.to) < slopPixels * pointer.pixel;
  }
  void release(const Pointer& pointer) override {
    isOver = true;
    move(pointer);
    tools_->commit([&](Draft& draft) { preview(draft); });
  }
  std::string preview(Draft& draft) const override { return effect_(draft, drag_); }

 private:
  Toolbox* tools_;
  Scene scene_;
  Effect effect_;
  Drag drag_;
};

}  // namespace balls
