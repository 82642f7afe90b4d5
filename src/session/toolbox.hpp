#pragma once

#include "session/playback.hpp"

namespace balls {

struct Pointer {
  glm::dvec2 point{0};  ///< m
  double pixel = 1;     ///< m: a nominal pixel, for what is to look the same at any zoom
  double time = 0;      ///< real seconds
};

/// What a tool does between a press and its release. It changes things only by commands.
class Gesture {
 public:
  virtual ~Gesture() = default;
  virtual void move(const Pointer& /*pointer*/) {}
  /// Once a frame, with the real time that the frame took.
  virtual void update(const Pointer& pointer, double elapsed) = 0;
  virtual void release(const Pointer& /*pointer*/) {}

  std::optional<ReplaceComponent> preview;
};

class Toolbox;

struct Tool {
  const char* name;
  const char* hint;
  /// Null if the press is all that there is to it.
  std::unique_ptr<Gesture> (*press)(Toolbox& tools, const Pointer& pointer);
  bool usesBrush = false;
};

/// In the order of the number keys, 1 to 0.
std::span<const Tool> toolTable();

/// The component under the pointer.
std::optional<std::size_t> componentAt(const System& system, const Pointer& pointer);

/// What the left button does: the chosen tool, its gesture, and the ball that is being inspected.
class Toolbox {
 public:
  explicit Toolbox(Playback& played) : playback(played) {}

  void choose(std::string_view name) {
    cancel();
    tool_ = &*std::ranges::find(toolTable(), name, &Tool::name);
  }
  [[nodiscard]] const Tool& tool() const { return *tool_; }

  void press(const Pointer& pointer) {
    cancel();
    gesture_ = tool_->press(*this, pointer);
  }
  void move(const Pointer& pointer) {
    if (gesture_) gesture_->move(pointer);
  }
  void update(const Pointer& pointer, double elapsed) {
    if (gesture_) gesture_->update(pointer, elapsed);
  }
  void release(const Pointer& pointer) {
    if (const auto gesture = std::move(gesture_)) gesture->release(pointer);
  }
  /// Ends the gesture with no effect.
  void cancel() {
    playback.session.apply(SetMouseJoint());
    gesture_.reset();
  }
  /// As they stand, with the one that is being drawn or moved.
  [[nodiscard]] std::vector<Component> shownComponents() const {
    const std::vector<Component> standing = playback.session.system().components().standing();
    return preview() ? preview()->in(standing) : standing;
  }
  [[nodiscard]] std::optional<ReplaceComponent> preview() const {
    return gesture_ ? gesture_->preview : std::nullopt;
  }

  void inspect(const std::optional<Ball>& ball) {
    inspected = ball;
    trail.clear();
  }
  /// Once a frame, after the play.
  void followInspected() {
    if (inspected) inspected = findBall(playback.session.system(), inspected->id);
    if (!inspected) return;
    const glm::dvec2 shown = inspected->position - glm::dvec2(inspected->velocity) * playback.lag();
    if (trail.empty() || trail.back() != shown) trail.push_back(shown);
    if (trail.size() > 1500) trail.pop_front();
  }

  Playback& playback;
  float brushPixels = 45;  ///< the brush's radius
  std::optional<Ball> inspected;
  std::deque<glm::dvec2> trail;  ///< of that ball
  bool following = false;        ///< the camera keeps it in the middle

 private:
  const Tool* tool_ = toolTable().data();
  std::unique_ptr<Gesture> gesture_;
};

}  // namespace balls
