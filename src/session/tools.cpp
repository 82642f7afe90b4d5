#include <glm/common.hpp>

#include "session/crowd.hpp"
#include "session/toolbox.hpp"

namespace balls {
namespace {

constexpr double slopPixels = 6;

glm::dvec2 withinWorld(const Session& session, glm::dvec2 point) {
  return glm::clamp(point, glm::dvec2(0), session.scene().settings.size);
}

class Grab : public Gesture {
 public:
  Grab(Playback& playback, const Ball& ball, const Pointer& pointer)
      : playback_(&playback),
        ball_(ball),
        offset_(playback.session.scene().settings.shortestWay(ball.position - pointer.point)),
        trail_{pointer} {
    Grab::update(pointer, 0);
  }

  void move(const Pointer& pointer) override {
    hasMoved_ = true;
    trail_.push_back(pointer);
    while (trail_.size() > 2 && trail_[1].time < pointer.time - throwSeconds) trail_.pop_front();
  }

  void update(const Pointer& pointer, double /*elapsed*/) override {
    constexpr double followRate = 25;  // per real second
    const Settings& settings = playback_->session.scene().settings;
    glm::dvec2 target = pointer.point + offset_;
    for (int axis = 0; axis < 2; ++axis) {
      if (!settings.isPeriodic(axis))
        target[axis] =
            std::max<double>(ball_.radius, std::min(target[axis], settings.size[axis] - ball_.radius));
    }
    playback_->session.apply(
        SetMouseJoint{MouseJoint{ball_.id, target, followRate / playback_->timeRate(), topSpeed()}});
    if (playback_->paused && std::exchange(hasMoved_, false))
      playback_->session.apply(Place{ball_.id, target});
  }

  void release(const Pointer& pointer) override {
    update(pointer, 0);
    playback_->session.apply(SetMouseJoint());
    if (playback_->paused) return;
    const double seconds = std::clamp(pointer.time - trail_.front().time, throwSeconds / 4, 2 * throwSeconds);
    glm::dvec2 velocity = (trail_.back().point - trail_.front().point) / (seconds * playback_->timeRate());
    if (pointer.time - trail_.back().time > throwSeconds) velocity = {0, 0};
    playback_->session.apply(
        Place{ball_.id, {}, velocity / std::max(1.0, glm::length(velocity) / topSpeed())});
  }

 private:
  static constexpr double throwSeconds = 0.12;  // a throw takes the cursor's velocity over this long

  // In m/s of simulated time. Beyond 100 diameters a frame, the mouse would only slow the clock.
  [[nodiscard]] double topSpeed() const {
    const System& system = playback_->session.system();
    return std::min(4 * glm::length(system.settings.size), 100 * 60 * 2 * system.state.sizes().meanRadius()) /
           playback_->timeRate();
  }

  Playback* playback_;
  Ball ball_;
  glm::dvec2 offset_;  // from the cursor to the ball's centre
  std::deque<Pointer> trail_;
  bool hasMoved_ = false;
};

std::unique_ptr<Gesture> grab(Toolbox& tools, const Pointer& pointer) {
  Session& session = tools.playback.session;
  if (pointer.point != withinWorld(session, pointer.point)) return nullptr;
  session.apply(Checkpoint());
  if (const auto ball = ballNear(session.system(), pointer.point, 3 * pointer.pixel))
    return std::make_unique<Grab>(tools.playback, *ball, pointer);
  session.apply(AddBall{pointer.point});
  return nullptr;
}

// One frame's work of a brush. Strengths are relative to `speed`: the balls' own, or a slow one on screen.
struct Dab {
  const Session& session;
  glm::dvec2 centre;
  double radius, speed, seconds;
};

Command pour(const Dab& dab) {
  const Ball usual = usualBall(dab.session.scene(), dab.session.system());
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

// A pull goes with braking, so that holding on does not heat without end.
template <int pull, int braking, int heating = 0, bool erases = false>
Command brush(const Dab& dab) {
  return Brush{dab.centre,
               dab.radius,
               pull * dab.speed * dab.seconds,
               std::exp(-braking * dab.seconds),
               dab.speed * std::sqrt(heating * dab.seconds),
               erases};
}

template <Command (*commandFor)(const Dab&)>
class Stroke : public Gesture {
 public:
  explicit Stroke(Toolbox& tools) : tools_(&tools) {}

  static std::unique_ptr<Gesture> press(Toolbox& tools, const Pointer& pointer) {
    tools.playback.session.apply(Checkpoint());
    auto stroke = std::make_unique<Stroke>(tools);
    stroke->update(pointer, 1.0 / 60);  // a click may be over before the next frame
    return stroke;
  }

  void update(const Pointer& pointer, double elapsed) override {
    Playback& playback = tools_->playback;
    const double radius = tools_->brushPixels * pointer.pixel;
    const double fall = std::sqrt(std::abs(playback.session.scene().settings.gravity) * radius);
    const double speed =
        std::max({playback.measurements().rmsSpeed, fall, 0.2 * radius / playback.timeRate()});
    playback.session.apply(commandFor({playback.session, withinWorld(playback.session, pointer.point), radius,
                                       speed, std::min(elapsed, 0.05)}));
  }

 private:
  Toolbox* tools_;
};

// Moves the component at an index or, past the last, draws a new one.
class Placing : public Gesture {
 public:
  Placing(Session& session, std::size_t index, const Pointer& pointer)
      : session_(&session), index_(index), start_(withinWorld(session, pointer.point)) {
    session.apply(Checkpoint());
  }

  void update(const Pointer& pointer, double /*elapsed*/) override {
    const glm::dvec2 drag = withinWorld(*session_, pointer.point) - start_;
    Component placed{.position = start_, .shape = Circle{14 * pointer.pixel}};
    if (index_ < session_->scene().apparatus.components.size()) {
      placed = session_->system().components().standing()[index_];
      placed.position = withinWorld(*session_, placed.position + drag);
    } else if (glm::length(drag) >= slopPixels * pointer.pixel) {
      placed = {.position = start_ + drag / 2.0,
                .shape = Segment{{{-drag / 2.0, drag / 2.0}, 4 * pointer.pixel}}};
    }
    preview = {index_, placed};
  }

  void release(const Pointer& pointer) override {
    update(pointer, 0);
    session_->apply(*preview);
  }

 private:
  Session* session_;
  std::size_t index_;
  glm::dvec2 start_;
};

std::unique_ptr<Gesture> draw(Toolbox& tools, const Pointer& pointer) {
  Session& session = tools.playback.session;
  return std::make_unique<Placing>(session, session.scene().apparatus.components.size(), pointer);
}

std::unique_ptr<Gesture> moveComponent(Toolbox& tools, const Pointer& pointer) {
  const auto index = componentAt(tools.playback.session.system(), pointer);
  return index ? std::make_unique<Placing>(tools.playback.session, *index, pointer) : nullptr;
}

std::unique_ptr<Gesture> inspect(Toolbox& tools, const Pointer& pointer) {
  tools.inspect(ballNear(tools.playback.session.system(), pointer.point, slopPixels * pointer.pixel));
  return nullptr;
}

}  // namespace

std::optional<std::size_t> componentAt(const System& system, const Pointer& pointer) {
  const double margin = slopPixels * pointer.pixel;
  return Obstacles(system.settings, system.components().standing(), margin)
      .componentAt(pointer.point, margin);
}

std::span<const Tool> toolTable() {
  static constexpr std::array table{
      Tool{"Grab", "Drag a ball and let go to throw it. Click on empty space to add one.", grab},
      Tool{"Pour", "Hold the button to pour in balls.", Stroke<pour>::press, true},
      Tool{"Erase", "Hold the button to erase balls.", Stroke<brush<0, 0, 0, true>>::press, true},
      Tool{"Attract", "Hold the button to pull balls in.", Stroke<brush<25, 10>>::press, true},
      Tool{"Repel", "Hold the button to push balls away.", Stroke<brush<-25, 4>>::press, true},
      Tool{"Heat", "Hold the button to speed balls up.", Stroke<brush<0, 0, 8>>::press, true},
      Tool{"Cool", "Hold the button to slow balls down.", Stroke<brush<0, 10>>::press, true},
      Tool{"Draw", "Drag to draw a wall, or click for a peg.", draw},
      Tool{"Move", "Drag a wall or a peg to move it. Delete removes the one under the cursor.",
           moveComponent},
      Tool{"Inspect", "Click a ball to see its values and its path.", inspect}};
  return table;
}

}  // namespace balls
