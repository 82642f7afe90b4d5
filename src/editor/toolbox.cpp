#include "editor/toolbox.hpp"

#include "core/quantity_text.hpp"
#include "editor/draft/picking.hpp"
#include "editor/presets.hpp"
#include "engine/matter/link_edits.hpp"
#include "engine/matter/links.hpp"
#include "engine/measure/queries.hpp"
#include "session/standing.hpp"

namespace balls {

std::span<const Tool> toolTable() {
  static const std::vector<Tool> table = [] {
    std::vector<Tool> all;
    for (const std::span<const Tool> part :
         {selectingTools(), playTools(), buildTools(), linkTools(), mechanismTools(), forceTools(),
          liquidTools(), measuringTools(), lessonTools(), raceTools()})
      all.insert(all.end(), part.begin(), part.end());
    return all;
  }();
  return table;
}

void Toolbox::suitScene() {
  cancel();
  inspect({});
  paths.clear();
  selection.clear();
  settings.hot = rounded(4 * usualTemperature(session), 1);
  settings.cold = 0;
  settings.poured = session.simulation().hasLiquid() ? std::optional(LiquidKind::water) : std::nullopt;
  arrowSeconds = 0;
  refresh();
}

void Toolbox::choose(std::string_view name) {
  const auto found = std::ranges::find(toolTable(), name, &Tool::name);
  if (found == toolTable().end()) throw Error("there is no tool '{}'", name);
  cancel();
  tool_ = &*found;
}

void Toolbox::select(Items items) {
  choose("Pointer");
  selection = std::move(items);
}

void Toolbox::tell(const std::function<void(Gesture&)>& news) {
  if (!gesture_) return;
  try {
    news(*gesture_);
  } catch (const Error&) {
    cancel();
    throw;
  }
  if (gesture_->isOver) cancel();
}

void Toolbox::press(const Pointer& pointer) {
  bool isTaken = false;
  tell([&](Gesture& gesture) { isTaken = gesture.press(pointer); });
  if (isTaken) return;
  cancel();
  gesture_ = tool_->press(*this, pointer);
}

void Toolbox::cancel() {
  if (const auto gesture = std::move(gesture_)) gesture->end();
}

Draft Toolbox::draft() {
  const FrameState& frame = session.simulation();
  const std::vector<PickedBall> balls = pickBalls(frame, ballsAmong(selection));
  Draft now{standingScene(session.scene(), frame), {balls.begin(), balls.end()}};
  std::vector<std::size_t> links;
  for (const Item item : selection) {
    if (item.kind == Item::Kind::link) links.push_back(item.index);
  }
  if (!links.empty() && frame.links().constraints().size() <= maxConstraintsMarked)
    now.lines = constraintLines(frame, links);
  if (links.size() == 1 && links.front() < frame.links().list().size())
    now.linkReading = readLinks(frame)[links.front()];
  return now;
}

void Toolbox::commit(const std::function<void(Draft&)>& change) {
  const Draft before = draft();
  Draft after = before;
  change(after);
  recountLiquids(session, after.scene);
  const Revise revision = revisionOf(session.scene(), before, after);
  session.apply(BeginUndoStep());
  session.apply(revision);

  // What is new lies at the ends of the lists.
  Items added;
  const Items old = itemsOf(before.scene), wanted = itemsOf(after.scene);
  std::ranges::set_difference(wanted, old, std::back_inserter(added));
  std::erase_if(added, [](Item item) { return !isOnStage(item); });
  for (Item& item : added) {
    if (item.kind == Item::Kind::group && revision.added.empty())
      item.index += session.scene().groups.size() - after.scene.groups.size();
  }
  for (std::size_t k = revision.added.size(); k > 0; --k)
    added.push_back({Item::Kind::ball, session.simulation().nextId() - k});
  // The links of a new group are a part of it.
  if (!added.empty() && added.front().kind == Item::Kind::group)
    std::erase_if(added, [](Item item) { return item.kind == Item::Kind::link; });
  // So is the axle of a new pulley.
  if (!added.empty() && added.front().kind == Item::Kind::component &&
      std::ranges::count(added, Item::Kind::component, &Item::kind) == 1)
    added.resize(added.back().kind == Item::Kind::joint ? 1 : added.size());
  if (!added.empty()) selection = added;
  // A liquid starts around the balls, and not heaped above them.
  if (session.simulation().hasLiquid() && (!revision.added.empty() || !revision.changed.empty()))
    startAsBuilt();
}

Snap Toolbox::snapFor(const Scene& scene, const Pointer& pointer) const {
  constexpr std::size_t maxCorners = 2000;
  if (pointer.isFree) return {};
  Snap snap{settings.snapsToGrid ? roundStep(9 * pointer.pixel) : 0, settings.snapsToAngles,
            slopPixels * pointer.pixel};
  for (const Component& component : scene.apparatus.components) {
    if (!settings.snapsToGrid || snap.corners.size() > maxCorners) break;
    for (const glm::dvec2 point : component.outline().points)
      snap.corners.push_back(tidied(component.toWorld(point)));
  }
  return snap;
}

std::vector<Handle> Toolbox::handles(const Draft& draft, double pixel) const {
  return tool_->use == Tool::Use::selects ? handlesOf(draft, selection, pixel, arrowSeconds)
                                          : std::vector<Handle>();
}

void Toolbox::copy() {
  if (selection.empty()) throw Error("nothing is selected. Click something with the Pointer");
  copied_ = copyOf(draft(), selection);
}

void Toolbox::paste(const Pointer& pointer) {
  if (!copied_) throw Error("nothing has been copied");
  cancel();
  const Region bounds = boundsOf(*copied_, copied_->items(), pointer.pixel);
  commit([&](Draft& now) {
    const glm::dvec2 way = bounds.low.x < never ? now.within(pointer.point) - bounds.centre() : glm::dvec2(0);
    addCopies(now, *copied_, snapFor({}, pointer).point(way));
  });
}

void Toolbox::duplicate(const Pointer& pointer) {
  if (selection.empty()) throw Error("nothing is selected. Click something with the Pointer");
  cancel();
  commit([&](Draft& now) {
    const double way = 2 * roundStep(9 * pointer.pixel);
    const double width = now.balls.empty() ? 0 : boundsOf(now, selection, pointer.pixel).size().x;
    addCopies(now, copyOf(now, selection), {way + width, now.balls.empty() ? -way : 0});
  });
}

void Toolbox::remove() {
  cancel();
  session.apply(BeginUndoStep());
  session.apply(Remove{selection});
  selection.clear();
}

void Toolbox::readyRun() {
  if (!gesture_) startAsBuilt();
}

void Toolbox::startAsBuilt() {
  if (!session.isBuiltButNotRun()) return;
  const std::vector<PickedBall> selected = pickBalls(session.simulation(), ballsAmong(selection));
  session.startAsBuilt();
  // The balls may have other ids now.
  std::erase_if(selection, [](Item item) { return item.kind == Item::Kind::ball; });
  for (const Ball& ball : selected) {
    if (const auto same = ballNear(session.simulation(), ball.position, 0))
      selection.push_back({Item::Kind::ball, same->id});
  }
  if (inspected) inspected = ballNear(session.simulation(), inspected->position, 0);
}

void Toolbox::inspect(const std::optional<Ball>& ball) {
  if (ball && inspected && ball->id != inspected->id && !session.scene().view.paths) paths.clear();
  inspected = ball;
}

// A timeline, or going back in it, takes parts out of the middle of their lists, and puts them back.
void Toolbox::followParts() {
  std::map<Item, std::string> names;
  forEachList(session.scene(), [&](Item::Kind kind, const auto& list) {
    for (std::size_t index = 0; index < list.size() && !session.scene().timeline.empty(); ++index)
      names[{kind, index}] = list[index].name;
  });
  const std::map<Item, std::string> before = std::exchange(names_, names);
  // A rename changes one name, and no more.
  const auto differs = [&](const auto& own) {
    return !names.contains(own.first) || names.at(own.first) != own.second;
  };
  const bool isShifted = names.size() < before.size() ||
                         std::ranges::count_if(before, differs) > (names.size() == before.size() ? 1 : 0);
  if (!isShifted || names.empty() || selection != lastSelection_) return;
  cancel();
  Items kept;
  for (const Item item : selection) {
    if (!before.contains(item)) {
      kept.push_back(item);
      continue;
    }
    const auto isIt = [&](const auto& own) {
      return own.first.kind == item.kind && !own.second.empty() && own.second == before.at(item);
    };
    if (const auto found = std::ranges::find_if(names, isIt); found != names.end())
      kept.push_back(found->first);
  }
  selection = kept;
}

void Toolbox::refresh() {
  followParts();
  shown = draft();
  if (!playback.isSeeking()) {
    std::erase_if(selection, [&](Item item) {
      return item.kind == Item::Kind::ball ? shown.ball(item.index) == nullptr
                                           : !visitPart(shown.scene, item, [](const auto&) {});
    });
  }
  lastSelection_ = selection;
  caption.clear();
  tell([&](Gesture& gesture) { caption = gesture.preview(shown); });

  // Arrows keep their scale, so that they can be compared, until it is far from useful.
  const Measurements now = arrowSeconds == 0 ? session.simulation().measure() : playback.measurements();
  const double speed = now.balls < 10 ? now.maxSpeed : now.rmsSpeed;
  const glm::dvec2 size = shown.scene.settings.size;
  const double length = std::min(size.x / 7, 5 * usualRadius(session));
  if (arrowSeconds == 0) arrowSeconds = length * arrowSize_ / usualSpeed(session);
  if (!gesture_ && speed * arrowSeconds > 2.5 * length * arrowSize_)
    arrowSeconds = length * arrowSize_ / speed;

  paths.follow(playback, selection, inspected);
}

}  // namespace balls
