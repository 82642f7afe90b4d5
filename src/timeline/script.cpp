#include "timeline/script.hpp"

#include "core/take_back.hpp"
#include "io/timeline/cues.hpp"
#include "model/film/key_references.hpp"
#include "timeline/differences.hpp"

namespace balls {
namespace {

void keepKeys(Cue& cue, bool ofView) {
  for (Assignments* values : {&cue.set, &cue.from})
    std::erase_if(*values, [&](const auto& value) { return isOfView(value.first) != ofView; });
}

}  // namespace

void Script::replace(const Timeline& timeline, double now) {
  timeline_ = timeline;
  easings_.clear();
  std::vector<std::size_t> order = timeline.order();
  std::erase_if(order, [&](std::size_t index) { return !timeline.cues()[index].changesRun(); });
  order_ = std::make_shared<std::vector<std::size_t>>(std::move(order));
  for (next_ = nextMoving_ = 0; timeOf(next_) <= now;) ++next_;
  findNextMoving();
}

void Script::findNextMoving() {
  nextMoving_ = std::max(nextMoving_, next_);
  while (nextMoving_ < order_->size() && !timeline_.cues()[(*order_)[nextMoving_]].changesMotion())
    ++nextMoving_;
}

double Script::nextStop() const {
  double time = timeOf(nextMoving_);
  for (const auto& [index, easing] : easings_)
    time = std::min(time, easing.changesMotion() ? easing.nextTime() : never);
  return time;
}

double Script::nextTime() const {
  double time = timeOf(next_);
  for (const auto& [index, easing] : easings_) time = std::min(time, easing.nextTime());
  return time;
}

Cue Script::takeNext(const Scene& scene, double now) {
  const double time = nextTime();
  const auto due =
      std::ranges::find(easings_, time, [](const auto& entry) { return entry.second.nextTime(); });
  Cue cue;
  if (due != easings_.end()) {
    cue.set = due->second.takeTick(scene, easings_);
  } else {
    const std::size_t index = (*order_)[next_++];
    cue = begin(timeline_.cues()[index], index, scene, now);
  }
  std::erase_if(easings_, [](const auto& entry) { return entry.second.isOver(); });
  findNextMoving();
  return cue;
}

Cue Script::takeSetting(const Assignments& values, double time, const Scene& scene) {
  Cue shown{.at = time, .set = values};
  keepKeys(shown, true);
  if (!shown.set.empty()) {
    // A rule may fire without end. Its last time is what counts, and its first covers the moment before that.
    std::vector<Cue>& cues = ruledView_.edit();
    if (const auto first = std::ranges::find(cues, shown.set, &Cue::set); first != cues.end())
      cues.erase(std::remove_if(first + 1, cues.end(), [&](const Cue& own) { return own.set == shown.set; }),
                 cues.end());
    cues.push_back(shown);
  }
  Cue cue = begin({.at = time, .set = values}, 0, scene, time);
  std::erase_if(easings_, [](const auto& entry) { return entry.second.isOver(); });
  return cue;
}

Cue Script::begin(Cue cue, std::size_t index, const Scene& scene, double now) {
  keepKeys(cue, false);
  if (cue.grab || cue.letsGo) hands_.grab = cue.grab;
  if (cue.drag) hands_.drag = cue.drag->components.empty() ? std::nullopt : cue.drag;
  if (cue.set.empty() && cue.add.empty() && cue.remove.empty()) return cue;

  Assignments stops;
  for (auto& [earlier, easing] : easings_)
    std::ranges::copy(easing.yield(scene, cue.set), std::back_inserter(stops));
  const Scene whole = withAdditions(scene, cue);
  const Easing* easing = nullptr;
  if (cue.over > 0) {
    const Scene ready = withAdditions(scene, {.set = stops, .add = cue.add});
    easing = &easings_.try_emplace(index, cue, ready, now).first->second;
  }
  cue.set.insert(cue.set.begin(), stops.begin(), stops.end());

  const auto noteUndoing = [&](Cue inverse) {
    if (!inverse.set.empty() || !inverse.add.empty() || !inverse.remove.empty())
      undoing_.add(std::move(inverse));
  };
  noteUndoing(difference(whole, scene));
  if (!cue.remove.empty()) {
    // Rules forget the parts that go. They get them back once the parts are back.
    const Scene left = afterCue(whole, {.remove = cue.remove});
    Scene forgetful = whole;
    dropOrphansOfRules(forgetful.apparatus.components, left);
    noteUndoing(difference(forgetful, whole));
    noteUndoing(insertions(left, forgetful));
  }
  if (easing != nullptr) noteUndoing({.set = easing->undoing()});
  return cue;
}

Trend Script::trend(const Scene& scene, double now) const {
  double next = never;
  for (const auto& [index, easing] : easings_)
    next = std::min(next, easing.hasTrend() ? easing.nextTime() : never);
  if (next == never || next <= now || isAbout(next, now)) return {};
  Scene later = scene;
  for (const auto& [index, easing] : easings_)
    later = withAdditions(later, {.set = easing.trendingAt(later, next)});
  return {scene, later, now, next - now};
}

void Script::noteBallEdits(const Scene& expected, const Scene& scene) {
  if (expected.groups == scene.groups && expected.links == scene.links) return;
  // Each holds whole lists of balls, so a series of them is kept as one, unless the lists' lengths change.
  const auto* last = std::get_if<BallEdits>(undoing_.newest());
  if (last != nullptr && last->groupsAfter == expected.groups && last->linksAfter == expected.links &&
      last->groupsBefore.size() == scene.groups.size() && last->linksBefore.size() == scene.links.size())
    undoing_.replaceNewest(BallEdits{last->groupsBefore, scene.groups, last->linksBefore, scene.links});
  else
    undoing_.add(BallEdits{expected.groups, scene.groups, expected.links, scene.links});
}

Scene Script::unwound(Scene scene) const {
  for (const auto& step : undoing_.newestFirst()) {
    if (const auto* edits = std::get_if<BallEdits>(&step)) {
      takeBack(scene.groups, edits->groupsAfter, edits->groupsBefore);
      takeBack(scene.links, edits->linksAfter, edits->linksBefore);
      continue;
    }
    try {
      scene = afterCue(scene, std::get<Cue>(step));
    } catch (const Error&) {
      // The user has changed that part since, and it stays as they have it.
    }
  }
  return scene;
}

Timeline Script::rest(double now, double origin) const {
  Timeline rest = timeline_;
  std::vector<Cue>& cues = rest.edit();
  for (const std::size_t index : std::span(*order_).first(next_)) {
    const Cue& whole = timeline_.cues()[index];
    Cue& cue = cues[index] = {whole.name, whole.at, whole.over, whole.ease, whole.set, whole.from};
    keepKeys(cue, true);
    if (const auto easing = easings_.find(index); easing != easings_.end()) easing->second.describeRest(cue);
    if (cue.set.empty()) cue.at = never;
  }
  std::erase_if(cues, [](const Cue& cue) { return cue.at == never; });
  if (hands_.changesRun()) cues.insert(cues.begin(), hands_)->at = now;
  cues.insert(cues.end(), ruledView_.cues().begin(), ruledView_.cues().end());
  for (Cue& cue : cues) cue.at -= origin;
  return rest;
}

}  // namespace balls
