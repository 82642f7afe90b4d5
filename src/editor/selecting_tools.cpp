// The Pointer. A click selects and inspects, and a drag throws, moves, resizes or boxes.
#include "editor/draft/picking.hpp"
#include "editor/presets.hpp"
#include "editor/toolbox.hpp"
#include "engine/measure/queries.hpp"
#include "session/edits/liquid_edits.hpp"

namespace balls {
namespace {

// The group or the emitter whose liquid is at a point.
std::optional<Item> liquidAt(const FrameState& frame, glm::dvec2 point) {
  const std::optional<Ball> usual = usualParticle(frame);
  const std::optional<Ball> found = usual ? ballNear(frame, point, usual->radius) : std::nullopt;
  if (!found || !frame.isLiquid(*found)) return {};
  if (found->group < FIRST_EMITTER_GROUP) return Item{Item::Kind::group, found->group};
  return Item{Item::Kind::emitter, static_cast<std::size_t>(found->group - FIRST_EMITTER_GROUP)};
}

// One that no gate starts goes round from running to stopped to running anew.
void clickStopwatch(Session& session, Item item) {
  const Instrument& watch = session.scene().instruments[item.index];
  const bool runs = watch.started && !watch.stopped;
  Set set(item.path() + (runs ? ".stopped" : ".started"), session.simulation().time());
  if (!runs && watch.stop.empty()) set.values.emplace_back(item.path() + ".stopped", "");
  session.apply(set);
}

// Selects what lies wholly in a rectangle.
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

// What lay under the pointer at the press.
struct Target {
  std::optional<Item> item{};
  std::optional<Ball> ball{};
  std::optional<std::pair<std::size_t, Component>> body{};  // also one beneath a joint
};

bool isSelected(const Toolbox& tools, Item item) {
  return std::ranges::count(tools.selection, item) > 0;
}

Target targetAt(const Toolbox& tools, const Draft& draft, const Pointer& pointer) {
  const FrameState& frame = tools.session.simulation();
  std::optional<Item> item = itemAt(draft.scene, pointer);
  // A group's region is drawn only in a pause.
  if (item && item->kind == Item::Kind::group && !tools.playback.paused && !isSelected(tools, *item))
    item = {};
  // Among balls too small to aim at, a click means what lies under them.
  const bool isBallFirst =
      !item || (item->kind != Item::Kind::instrument && usualRadius(tools.session) > 4 * pointer.pixel);
  if (isBallFirst && pointer.point == draft.within(pointer.point)) {
    if (const auto ball = solidNear(frame, pointer.point, item ? 0 : 3 * pointer.pixel))
      return {Item{Item::Kind::ball, ball->id}, ball};
  }
  Target target{item ? item : linkAt(frame, pointer)};
  if (item && (item->kind == Item::Kind::joint || item->kind == Item::Kind::component)) {
    const std::vector<Component>& components = draft.scene.apparatus.components;
    if (const auto under = componentAt(draft.scene, pointer); under && components[*under].body() != nullptr)
      target.body.emplace(*under, components[*under]);
  }
  // A field that is selected can be dragged by its inside.
  if (const auto field = fieldAround(draft.scene, pointer.point);
      !target.item && field && isSelected(tools, *field))
    target.item = field;
  return target;
}

// In a scene that is being set up it is placed, so that it is still there after going back to the start.
void addBallAt(Toolbox& tools, const Pointer& pointer) {
  Session& session = tools.session;
  if (tools.playback.paused && session.simulation().steps() == 0 &&
      (session.document.isBuilt || session.scene().count() == 0)) {
    std::ranges::find(buildTools(), std::string_view("Ball"), &Tool::name)
        ->press(tools, pointer)
        ->release(pointer);
    return tools.selection.clear();
  }
  session.apply(BeginUndoStep());
  session.apply(AddBall{pointer.point});
}

// With nothing there and nothing to let go of, it adds a ball.
void clickOn(Toolbox& tools, const Target& target, const Pointer& pointer) {
  Session& session = tools.session;
  const Draft draft = tools.draft();
  const bool isInWorld = pointer.point == draft.within(pointer.point);
  std::optional<Item> item = target.item;
  if (!item && isInWorld) item = liquidAt(session.simulation(), pointer.point);
  if (!item) item = fieldAround(draft.scene, pointer.point);
  if (pointer.extends) {
    if (item && std::erase(tools.selection, *item) == 0) tools.selection.push_back(*item);
    return;
  }
  const bool wasIdle = tools.selection.empty() && !tools.inspected;
  tools.selection = item ? Items{*item} : Items();
  if (!item || target.ball) tools.inspect(target.ball);
  if (!item && wasIdle && isInWorld && !session.showsBeamsAlone()) {
    addBallAt(tools, pointer);
  } else if (item && item->kind == Item::Kind::instrument) {
    const Instrument& own = draft.scene.instruments.at(item->index);
    if (own.kind != Instrument::Kind::stopwatch || !own.start.empty()) return;
    session.apply(BeginUndoStep());
    clickStopwatch(session, *item);
  }
}

// While time runs, a hand on a ball or a shape is play, and leaves the selection and the panel as they are.
std::unique_ptr<Gesture> dragFrom(Toolbox& tools, const Target& target, const Pointer& pointer) {
  if (!target.item) {
    if (!pointer.extends) tools.selection.clear();
    return std::make_unique<Lasso>(tools, pointer);
  }
  const Item item = *target.item;
  const bool wasSelected = isSelected(tools, item);
  if (!tools.playback.paused && !pointer.extends && !(wasSelected && tools.selection.size() > 1)) {
    if (target.ball) return throwBall(tools, *target.ball, pointer);
    if (target.body) return throwBody(tools, target.body->first, target.body->second, pointer);
    if (item.kind == Item::Kind::component) return moveItems(tools, {item}, pointer, wasSelected);
  }
  if (!wasSelected && !pointer.extends) tools.selection.clear();
  if (!wasSelected) tools.selection.push_back(item);
  return moveItems(tools, tools.selection, pointer, true);
}

// It changes nothing until it is known to be a click or a drag, so that a click does not disturb a run.
class Pointing : public Gesture {
 public:
  Pointing(Toolbox& tools, Target target, const Pointer& pointer)
      : tools_(&tools), target_(std::move(target)), press_(pointer) {}

  void move(const Pointer& pointer) override {
    if (!drag_ && glm::distance(press_.point, pointer.point) >= slopPixels * pointer.pixel) beginDrag();
    pass(&Gesture::move, pointer);
  }

  void update(const Pointer& pointer, double elapsed) override {
    // A ball that is held for a while is caught. One slow frame must not make a click into that.
    constexpr double catchSeconds = 0.25, longestFrame = 0.04;
    held_ += std::min(elapsed, longestFrame);
    if (!drag_ && held_ > catchSeconds && (target_.ball || target_.body) && !tools_->playback.paused)
      beginDrag();
    pass(&Gesture::update, pointer, elapsed);
  }

  void release(const Pointer& pointer) override {
    if (drag_) return pass(&Gesture::release, pointer);
    isOver = true;
    clickOn(*tools_, target_, press_);
  }

  void end() override { pass(&Gesture::end); }
  std::string preview(Draft& draft) const override { return drag_ ? drag_->preview(draft) : ""; }

 private:
  void beginDrag() { drag_ = dragFrom(*tools_, target_, press_); }

  template <typename News, typename... Values>
  void pass(News news, const Values&... values) {
    if (!drag_) return;
    std::invoke(news, *drag_, values...);
    isOver = drag_->isOver;
    band = drag_->band;
  }

  Toolbox* tools_;
  Target target_;
  Pointer press_;
  double held_ = 0;
  std::unique_ptr<Gesture> drag_;
};

std::unique_ptr<Gesture> beginPointing(Toolbox& tools, const Pointer& pointer) {
  const Draft draft = tools.draft();
  for (const Handle& handle : tools.handles(draft, pointer.pixel)) {
    if (glm::distance(handle.at, pointer.point) > (slopPixels + 2) * pointer.pixel) continue;
    return std::make_unique<Shaping>(tools, pointer, [handle](Draft& own, const Shaping::Drag& drag) {
      return drag.isClick ? "" : handle.drag(own, handle.at + drag.to - drag.from, drag.snap);
    });
  }
  return std::make_unique<Pointing>(tools, targetAt(tools, draft, pointer), pointer);
}

}  // namespace

std::span<const Tool> selectingTools() {
  static constexpr auto table = std::to_array<Tool>(
      {{"Pointer", 's', 0xF245,
        "Drag to throw or move things. Click one to see and change it, or click a gap to add a ball.",
        beginPointing, Tool::Use::selects, "190"}});
  return table;
}

}  // namespace balls
