// How a drag moves things.
#include "core/quantity_text.hpp"
#include "editor/presets.hpp"
#include "editor/toolbox.hpp"
#include "engine/colliders/components.hpp"
#include "engine/size_statistics.hpp"

namespace balls {
namespace {

// A hand on components, in a world whose time runs. They get to the pointer at a finite speed, even after the
// button has been let go.
class Push : public Gesture {
 public:
  Push(Toolbox& tools, const Items& items, const Pointer& pointer, Snap snap)
      : playback_(&tools.playback),
        from_(pointer.point),
        to_(from_),
        snap_(std::move(snap)),
        speed_(playback_->measurements().rmsSpeed) {
    const std::vector<Component> standing = session_.simulation().components().standing();
    for (const Item item : items) held_.emplace_back(item.index, standing.at(item.index));
  }

  void move(const Pointer& pointer) override {
    if (releasedAt_) return;
    to_ = pointer.point;
    if (hasBegun_ || glm::distance(from_, to_) < slopPixels * pointer.pixel) return;
    hasBegun_ = true;
    wasPaused_ = std::exchange(playback_->paused, false);
    session_.apply(BeginUndoStep());
  }

  void update(const Pointer& pointer, double /*elapsed*/) override {
    if (!hasBegun_) return;
    const FrameState& frame = session_.simulation();
    const std::vector<Component> standing = frame.components().standing();
    Hold hold;
    glm::dvec2 way(0);
    for (const auto& [index, start] : held_) {
      if (index >= standing.size()) throw Error("that component has gone");
      hold.targets.emplace_back(index, targetOf(start));
      const glm::dvec2 own = hold.targets.back().second - standing[index].origin();
      if (glm::length(own) >= glm::length(way)) way = own;
    }
    hold.pace = std::min(paceFor(glm::length(way), pointer.pixel), fastestHand(session_));
    // A hand has only so much strength: it stops at a jam, and at a gas that it has made far too hot.
    const bool isStopped = glm::dot(way, lastWay_) > 0 &&
                           (frame.lastOverlap() > 0.15 || playback_->measurements().rmsSpeed > 5 * speed_);
    if (isStopped) {
      hold.pace = 0;
    } else {
      lastWay_ = way;
    }
    speed_ = std::max(speed_, hold.pace);
    session_.apply(hold);
    // In seconds of play, so that a slow device still gets the piston there.
    constexpr double longestWay = 12;
    if (releasedAt_)
      isOver = isStopped || playback_->paused || glm::length(way) < 1e-3 * pointer.pixel ||
               std::abs(session_.simulation().time() - *releasedAt_) > longestWay * playback_->timeRate();
  }

  void release(const Pointer& pointer) override {
    move(pointer);
    releasedAt_ = session_.simulation().time();
    isOver = !hasBegun_;
  }

  void end() override {
    session_.apply(Hold());
    playback_->paused |= wasPaused_;
  }

 private:
  [[nodiscard]] glm::dvec2 targetOf(const Component& start) const {
    if (const Piston* piston = start.piston()) {
      const double travel = piston->travel + glm::dot(to_ - from_, piston->direction);
      return start.position + piston->direction * std::clamp(travel, piston->stroke.low, piston->stroke.high);
    }
    const glm::dvec2 position = start.position + snap_.point(to_ - from_);
    return start.origin() - start.position +
           glm::clamp(position, glm::dvec2(0), session_.scene().settings.size);
  }

  // In m/s of simulated time. A piston that outran its gas would only make a shock.
  [[nodiscard]] double paceFor(double distance, double pixel) const {
    const FrameState& frame = session_.simulation();
    const double world = glm::length(frame.settings().size);
    const double maximum =
        held_.front().second.piston() != nullptr
            ? std::max(playback_->measurements().rmsSpeed * playback_->timeRate() / 2, world / 14)
            : std::min(2 * world, frame.count() > 0 ? 100 * 60 * 2 * frame.sizes().meanRadius() : never);
    return distance < 1e-3 * pixel ? 0
                                   : std::min(12 * distance + 10 * pixel, maximum) / playback_->timeRate();
  }

  Playback* playback_;
  Session& session_ = playback_->session;
  std::vector<std::pair<std::size_t, Component>> held_;  // as they stood at the press
  glm::dvec2 from_, to_;
  Snap snap_;
  double speed_;  // of the balls at first, or of the hand
  glm::dvec2 lastWay_{0};
  bool hasBegun_ = false, wasPaused_ = false;
  std::optional<double> releasedAt_;
};

std::unique_ptr<Gesture> shift(Toolbox& tools, const Items& items, const Pointer& pointer, bool snaps) {
  return std::make_unique<Shaping>(
      tools, pointer, [items, snaps, start = tools.draft().balls](Draft& draft, const Shaping::Drag& drag) {
        if (drag.isClick) return std::string();
        for (const Ball& ball : start) {
          if (Ball* own = draft.ball(ball.id); own != nullptr && snaps) own->position = ball.position;
        }
        const glm::dvec2 way = Snap{snaps ? drag.snap.step : 0}.point(drag.to - drag.from);
        transform(draft, items, {way});
        return fmt::format("{}, {}", quantityText(way.x, "m"), quantityText(way.y, "m"));
      });
}

}  // namespace

std::unique_ptr<Gesture> moveItems(Toolbox& tools, const Items& items, const Pointer& pointer, bool snaps) {
  const FrameState& frame = tools.session.simulation();
  const bool areComponents =
      std::ranges::all_of(items, [](Item own) { return own.kind == Item::Kind::component; });
  if (!areComponents || (frame.count() == 0 && !frame.components().hasFreeBodies()))
    return shift(tools, items, pointer, snaps);
  // A piston that jumped would leave its gas behind, so time runs for it.
  const bool isPiston =
      tools.session.scene().apparatus.components.at(items.front().index).piston() != nullptr;
  if (tools.playback.paused && !isPiston) return shift(tools, items, pointer, snaps);
  return std::make_unique<Push>(tools, items, pointer, Snap{snaps ? tools.snapFor({}, pointer).step : 0});
}

}  // namespace balls
