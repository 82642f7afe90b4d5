// The tools that pick things out and move them.
#include "core/quantity_text.hpp"
#include "editor/presets.hpp"
#include "editor/toolbox.hpp"
#include "engine/colliders/components.hpp"
#include "engine/measure/queries.hpp"
#include "engine/size_statistics.hpp"
#include "session/edits/liquid_edits.hpp"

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
    if (sinceRelease_) return;
    to_ = pointer.point;
    if (hasBegun_ || glm::distance(from_, to_) < slopPixels * pointer.pixel) return;
    hasBegun_ = true;
    wasPaused_ = std::exchange(playback_->paused, false);
    session_.apply(BeginUndoStep());
  }

  void update(const Pointer& pointer, double elapsed) override {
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
    if (sinceRelease_)
      isOver = isStopped || playback_->paused || glm::length(way) < 1e-3 * pointer.pixel ||
               (*sinceRelease_ += elapsed) > 12;
  }

  void release(const Pointer& pointer) override {
    move(pointer);
    sinceRelease_ = 0;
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
  std::optional<double> sinceRelease_;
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

// The group or the emitter whose liquid is at a point.
std::optional<Item> liquidAt(const FrameState& frame, glm::dvec2 point) {
  const std::optional<Ball> usual = usualParticle(frame);
  const std::optional<Ball> found = usual ? ballNear(frame, point, usual->radius) : std::nullopt;
  if (!found || !frame.isLiquid(*found)) return {};
  if (found->group < FIRST_EMITTER_GROUP) return Item{Item::Kind::group, found->group};
  return Item{Item::Kind::emitter, static_cast<std::size_t>(found->group - FIRST_EMITTER_GROUP)};
}

// Selects what lies wholly in a rectangle or, with a mere click, the liquid or the field that is there.
class Lasso : public Gesture {
 public:
  Lasso(Toolbox& tools, const Pointer& pointer) : tools_(&tools), from_(pointer.point) {}

  void move(const Pointer& pointer) override { band = Region::around({from_, pointer.point}); }

  void release(const Pointer& pointer) override {
    constexpr std::uint32_t maxBalls = 1000;
    isOver = true;
    move(pointer);
    const Draft draft = tools_->draft();
    Items& selection = tools_->selection;
    const FrameState& frame = tools_->session.simulation();
    if (glm::distance(from_, pointer.point) < slopPixels * pointer.pixel) {
      const std::optional<Item> liquid = from_ == draft.within(from_) ? liquidAt(frame, from_) : std::nullopt;
      if (const std::optional<Item> item = liquid ? liquid : fieldAround(draft.scene, from_))
        selection.push_back(*item);
    }
    for (const Item item : itemsOf(draft.scene)) {
      const Region own = boundsOf(draft, {item}, pointer.pixel);
      const bool isList = item.kind == Item::Kind::group && !draft.scene.groups[item.index].listed.empty();
      if (band->holds(own.low) && band->holds(own.high) && !isList) selection.push_back(item);
    }
    const auto balls = solidsWithin(frame, *band, maxBalls);
    for (const Ball& ball : balls.value_or(std::vector<PickedBall>())) {
      if (std::ranges::count(selection, Item{Item::Kind::group, ball.group}) == 0)
        selection.push_back({Item::Kind::ball, ball.id});
    }
    std::ranges::sort(selection);
    selection.erase(std::unique(selection.begin(), selection.end()), selection.end());
    if (!balls)
      throw Error("a box selects {} balls at most, so these are left out. Select their group, or use a brush",
                  withCommas(maxBalls));
  }

 private:
  Toolbox* tools_;
  glm::dvec2 from_;
};

std::unique_ptr<Gesture> select(Toolbox& tools, const Pointer& pointer) {
  const Draft draft = tools.draft();
  for (const Handle& handle : tools.handles(draft, pointer.pixel)) {
    if (glm::distance(handle.at, pointer.point) > (slopPixels + 2) * pointer.pixel) continue;
    return std::make_unique<Shaping>(tools, pointer, [handle](Draft& own, const Shaping::Drag& drag) {
      return drag.isClick ? "" : handle.drag(own, handle.at + drag.to - drag.from, drag.snap);
    });
  }
  const FrameState& frame = tools.session.simulation();
  std::optional<Item> item = itemAt(draft.scene, pointer);
  const bool isInWorld = pointer.point == draft.within(pointer.point);
  // Among balls too small to aim at, a click means what lies under them.
  const bool isBallFirst =
      !item || (item->kind != Item::Kind::instrument && usualRadius(tools.session) > 4 * pointer.pixel);
  if (isInWorld && isBallFirst) {
    if (const auto ball = solidNear(frame, pointer.point, item ? 0 : 2 * pointer.pixel))
      item = {Item::Kind::ball, ball->id};
  }
  if (!item) item = linkAt(frame, pointer);
  Items& selection = tools.selection;
  // A field that is selected can be dragged by its inside.
  if (const std::optional<Item> field = fieldAround(draft.scene, pointer.point);
      !item && field && std::ranges::count(selection, *field) > 0)
    item = field;
  const bool wasSelected = item && std::ranges::count(selection, *item) > 0;
  if (!pointer.extends && !wasSelected) selection.clear();
  if (!item) return std::make_unique<Lasso>(tools, pointer);
  if (!wasSelected) selection.push_back(*item);
  if (wasSelected && pointer.extends) std::erase(selection, *item);
  if (pointer.extends) return nullptr;
  const bool areComponents =
      std::ranges::all_of(selection, [](Item own) { return own.kind == Item::Kind::component; });
  return areComponents && !tools.playback.paused ? dragComponents(tools, selection, pointer, true)
                                                 : shift(tools, selection, pointer, true);
}

std::unique_ptr<Gesture> moveComponent(Toolbox& tools, const Pointer& pointer) {
  const Scene shown = tools.draft().scene;
  const std::optional<Item> item = itemAt(shown, pointer);
  if (!item) return nullptr;
  return item->kind == Item::Kind::component ? dragComponents(tools, {*item}, pointer, false)
                                             : shift(tools, {*item}, pointer, false);
}

std::unique_ptr<Gesture> inspect(Toolbox& tools, const Pointer& pointer) {
  const FrameState& frame = tools.session.simulation();
  const double slop = slopPixels * pointer.pixel;
  std::optional<Ball> ball = solidNear(frame, pointer.point, slop);
  tools.selection.clear();
  if (const std::optional<Item> item = itemAt(tools.draft().scene, pointer);
      item && (item->kind == Item::Kind::joint || item->kind == Item::Kind::component))
    tools.selection = {*item};
  if (!ball && tools.selection.empty() && frame.hasLiquid()) ball = ballNear(frame, pointer.point, slop);
  tools.inspect(ball);
  if (tools.inspected) tools.selection = {{Item::Kind::ball, tools.inspected->id}};
  return nullptr;
}

}  // namespace

std::unique_ptr<Gesture> dragComponents(Toolbox& tools, const Items& components, const Pointer& pointer,
                                        bool snaps) {
  // A piston that jumped would leave its gas behind, so time runs for it.
  const bool isPiston =
      tools.session.scene().apparatus.components[components.front().index].piston() != nullptr;
  const FrameState& frame = tools.session.simulation();
  if ((frame.count() == 0 && !frame.components().hasFreeBodies()) || (tools.playback.paused && !isPiston))
    return shift(tools, components, pointer, snaps);
  return std::make_unique<Push>(tools, components, pointer,
                                Snap{snaps ? tools.snapFor({}, pointer).step : 0});
}

std::span<const Tool> selectingTools() {
  static constexpr auto table = std::to_array<Tool>(
      {{"Select", 's', 0xF245, "Click or box things to edit them. Drag them, or their handles.", select,
        Tool::Use::selects},
       {"Move", '9', 0xF047, "Drag a wall, a piston or an instrument. Walls push balls while time runs.",
        moveComponent},
       {"Inspect", '0', 0xF05B,
        "Click a ball to see its values and its path, or a body or a joint to see its forces.", inspect}});
  return table;
}

}  // namespace balls
