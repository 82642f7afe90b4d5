// The tools that act on the running balls, and leave the scene as it is.
#include "editor/presets.hpp"
#include "editor/toolbox.hpp"
#include "engine/measure/queries.hpp"
#include "engine/size_statistics.hpp"
#include "session/edits/liquid_edits.hpp"

namespace balls {
namespace {

constexpr double followRate = 25;  // per real second

glm::dvec2 withinWorld(const Session& session, glm::dvec2 point) {
  return glm::clamp(point, glm::dvec2(0), session.scene().settings.size);
}

class Grab : public Gesture {
 public:
  Grab(Playback& playback, const Ball& ball, const Pointer& pointer)
      : playback_(&playback),
        ball_(ball),
        offset_(session_.scene().settings.shortestWay(ball.position - pointer.point)),
        trail_{pointer} {
    Grab::update(pointer, 0);
  }

  void move(const Pointer& pointer) override {
    hasMoved_ = true;
    trail_.push_back(pointer);
    while (trail_.size() > 2 && trail_[1].time < pointer.time - throwSeconds) trail_.pop_front();
  }

  void update(const Pointer& pointer, double /*elapsed*/) override {
    const Settings& settings = session_.scene().settings;
    glm::dvec2 target = pointer.point + offset_;
    for (int axis = 0; axis < 2; ++axis) {
      if (!settings.isPeriodic(axis))
        target[axis] =
            std::max<double>(ball_.radius, std::min(target[axis], settings.size[axis] - ball_.radius));
    }
    session_.apply(
        SetMouseJoint{MouseJoint{ball_.id, target, followRate / playback_->timeRate(), topSpeed()}});
    if (playback_->paused && std::exchange(hasMoved_, false)) session_.apply(Place{ball_.id, target});
  }

  void end() override { session_.apply(SetMouseJoint()); }

  void release(const Pointer& pointer) override {
    isOver = true;
    update(pointer, 0);
    session_.apply(SetMouseJoint());
    if (playback_->paused) return;
    const double seconds = std::clamp(pointer.time - trail_.front().time, throwSeconds / 4, 2 * throwSeconds);
    glm::dvec2 velocity = (trail_.back().point - trail_.front().point) / (seconds * playback_->timeRate());
    if (pointer.time - trail_.back().time > throwSeconds) velocity = {0, 0};
    session_.apply(Place{ball_.id, {}, velocity / std::max(1.0, glm::length(velocity) / topSpeed())});
  }

 private:
  static constexpr double throwSeconds = 0.12;  // a throw takes the cursor's velocity over this long

  // In m/s of simulated time. Beyond 100 diameters a frame, the mouse would only slow the clock.
  [[nodiscard]] double topSpeed() const {
    const FrameState& frame = session_.simulation();
    const double onScreen =
        std::min(4 * glm::length(frame.settings().size), 100 * 60 * 2 * frame.sizes().meanRadius());
    return std::min(onScreen / playback_->timeRate(), fastestHand(session_));
  }

  Playback* playback_;
  Session& session_ = playback_->session;
  Ball ball_;
  glm::dvec2 offset_;  // from the cursor to the ball's centre
  std::deque<Pointer> trail_;
  bool hasMoved_ = false;
};

// Holds a body by the point that was clicked. It keeps the velocity that it has when it is let go.
class GrabBody : public Gesture {
 public:
  GrabBody(Playback& playback, std::size_t index, const Component& standing, const Pointer& pointer)
      : playback_(&playback),
        joint_{.id = static_cast<std::uint32_t>(index), .point = standing.toFrame(pointer.point)} {
    GrabBody::update(pointer, 0);
  }

  void update(const Pointer& pointer, double /*elapsed*/) override {
    joint_.target = withinWorld(playback_->session, pointer.point);
    joint_.rate = followRate / playback_->timeRate();
    joint_.maxSpeed =
        std::min(2 * glm::length(playback_->session.scene().settings.size) / playback_->timeRate(),
                 fastestHand(playback_->session));
    playback_->session.apply(SetMouseJoint{joint_});
  }
  void end() override { playback_->session.apply(SetMouseJoint()); }

 private:
  Playback* playback_;
  MouseJoint joint_;
};

// One frame's work of a brush. Strengths are relative to `speed`: the balls' own, or a slow one on screen.
struct Dab {
  const Session& session;
  const ToolSettings& settings;
  glm::dvec2 centre;
  double radius, speed, seconds;
};

Command pour(const Dab& dab) {
  const Ball usual = usualBall(dab.session);
  const glm::dvec2 low(usual.radius);
  const glm::dvec2 high = glm::max(low, dab.session.scene().settings.size - low);
  const Region region{glm::clamp(dab.centre - 0.7 * dab.radius, low, high),
                      glm::clamp(dab.centre + 0.7 * dab.radius, low, high)};
  // A third of the brush's area in a tenth of a second.
  const double count =
      std::clamp(3 * dab.seconds * discArea(dab.radius) / discArea(usual.radius), 1.0, 2000.0);
  return Pour{{.region = region, .sizes = {{usual.radius, usual.radius}, usual.mass}},
              static_cast<std::uint64_t>(count)};
}

Command erase(const Dab& dab) {
  return Brush{.centre = dab.centre, .radius = dab.radius, .erase = true};
}

// A pull goes with braking, so that holding on does not heat without end.
template <int pull, int braking>
Command pulling(const Dab& dab) {
  return Brush{dab.centre, dab.radius, pull * dab.speed * dab.seconds, std::exp(-braking * dab.seconds)};
}

// The balls give up a share of their energy, and draw the same share of the target.
template <double ToolSettings::*target>
Command bathe(const Dab& dab) {
  const double kept = std::exp(-20 * dab.seconds);
  return Brush{.centre = dab.centre,
               .radius = dab.radius,
               .scale = std::sqrt(kept),
               .heat = (1 - kept) * dab.settings.*target};
}

template <Command (*commandFor)(const Dab&)>
class Stroke : public Gesture {
 public:
  // The speed is that at the press: one that followed the balls would feed on its own work.
  explicit Stroke(Toolbox& tools) : tools_(&tools), speed_(tools.playback.measurements().rmsSpeed) {}

  static std::unique_ptr<Gesture> begin(Toolbox& tools, const Pointer& pointer) {
    tools.session.apply(BeginUndoStep());
    auto stroke = std::make_unique<Stroke>(tools);
    stroke->update(pointer, 1.0 / 60);  // a click may be over before the next frame
    return stroke;
  }

  void update(const Pointer& pointer, double elapsed) override {
    Session& session = tools_->session;
    const double radius = tools_->settings.brushPixels.at(tools_->tool().name) * pointer.pixel;
    const double fall = std::sqrt(session.scene().settings.gravityMagnitude() * radius);
    const double speed = std::max({speed_, fall, 0.2 * radius / tools_->playback.timeRate()});
    session.apply(commandFor({session, tools_->settings, withinWorld(session, pointer.point), radius, speed,
                              std::min(elapsed, 0.05)}));
  }

 private:
  Toolbox* tools_;
  double speed_;
};

std::unique_ptr<Gesture> beginPouring(Toolbox& tools, const Pointer& pointer) {
  const std::optional<LiquidKind> liquid = tools.settings.poured;
  return liquid ? pourStream(tools, pointer, *liquid) : Stroke<pour>::begin(tools, pointer);
}

}  // namespace

std::unique_ptr<Gesture> throwBall(Toolbox& tools, const Ball& ball, const Pointer& pointer) {
  tools.session.apply(BeginUndoStep());
  return std::make_unique<Grab>(tools.playback, ball, pointer);
}

std::unique_ptr<Gesture> throwBody(Toolbox& tools, std::size_t index, const Component& standing,
                                   const Pointer& pointer) {
  tools.session.apply(BeginUndoStep());
  return std::make_unique<GrabBody>(tools.playback, index, standing, pointer);
}

std::span<const Tool> playTools() {
  using enum Tool::Use;
  static constexpr auto table = std::to_array<Tool>(
      {{"Pour", '2', 0xF043, "Hold the button to pour in balls or a liquid.", beginPouring, brush},
       {"Erase", '3', 0xF12D, "Hold the button to erase balls.", Stroke<erase>::begin, brush},
       {"Attract", '4', 0xF076, "Hold the button to pull balls in.", Stroke<pulling<25, 10>>::begin, brush},
       {"Repel", '5', 0xF0B2, "Hold the button to push balls away.", Stroke<pulling<-25, 4>>::begin, brush},
       {"Heat", '6', 0xF06D, "Hold the button to heat balls to the target.",
        Stroke<bathe<&ToolSettings::hot>>::begin, brush},
       {"Cool", '7', 0xF2DC, "Hold the button to cool balls to the target.",
        Stroke<bathe<&ToolSettings::cold>>::begin, brush}});
  return table;
}

}  // namespace balls
