#include "timeline/view_script.hpp"

#include "io/key_paths.hpp"
#include "io/scene_file.hpp"
#include "io/scene_writer.hpp"

namespace balls {
namespace {

Scene sceneShowing(const ViewSettings& view, Assignments values) {
  std::erase_if(values, [](const auto& value) { return !isOfView(value.first); });
  return changed({.view = view}, Set(std::move(values)));
}

std::string textOrNone(const Field& field) {
  return field.isAbsent ? quotedText("") : valueText(field);
}

}  // namespace

ViewScript::ViewScript(const Scene& scene, const Timeline& timeline) : timeline_(timeline) {
  addTracks(scene, timeline);
}

// A key keeps its track when no entry has it any more, so that going back before a rule fired puts it back.
void ViewScript::followRules(const Timeline& ruled, const Scene& scene) {
  if (ruled == ruled_) return;
  ruled_ = ruled;
  const Scene start{.settings = scene.settings, .view = unwound(scene.view)};
  for (auto& [key, track] : tracks_) track.resize(1);
  Timeline all = timeline_;
  std::ranges::copy(ruled.cues(), std::back_inserter(all.edit()));
  addTracks(start, all);
}

void ViewScript::addTracks(const Scene& scene, const Timeline& timeline) {
  Scene start{.view = scene.view};
  for (const std::size_t index : timeline.order()) {
    const Cue& cue = timeline.cues()[index];
    if (std::ranges::none_of(cue.set, isOfView, &Assignments::value_type::first)) continue;
    ViewSettings before = sceneShowing(scene.view, valuesAt(cue.at)).view;
    before.centre = before.centre.value_or(scene.settings.size / 2.0);
    Scene from = sceneShowing(before, cue.from), to = sceneShowing(before, cue.set), last = to;
    for (ViewSettings* end : {&from.view, &to.view}) {
      constexpr std::uint32_t darkTheme = 0xFF111523;
      end->centre = end->centre.value_or(scene.settings.size / 2.0);
      if (end->background == 0) end->background = darkTheme;
    }
    for (const auto& [given, text] : cue.set) {
      if (!isOfView(given)) continue;
      const auto fieldIn = [&, &key = given](Scene& own) { return locate(own, key).at(0).field; };
      const Located target = locate(to, given).at(0);
      Track& track = tracks_[target.key];
      if (track.empty()) track.push_back({-never, 0, cue.ease, {}, textOrNone(fieldIn(start))});
      track.push_back({cue.at, cue.over, cue.ease,
                       Blend::between(fieldIn(from), target.field, target.element),
                       textOrNone(fieldIn(last))});
    }
  }
}

ViewScript::Track::const_iterator ViewScript::stretchAt(const Track& track, double time) {
  return std::prev(std::ranges::upper_bound(track, time, {}, &Stretch::at));
}

std::vector<double> ViewScript::numbersAt(Track::const_iterator stretch, double time) {
  const auto shareOf = [&](const Stretch& own) {
    return own.over > 0 ? eased(own.ease, (time - own.at) / own.over) : 1;
  };
  auto first = stretch;
  while (!first->blend->ownsAll() && first[-1].blend) --first;
  std::vector<double> numbers = first->blend->numbersAt(0);
  for (; first <= stretch; ++first) numbers = first->blend->among(numbers, shareOf(*first));
  return numbers;
}

Assignments ViewScript::valuesAt(double time) const {
  Assignments values;
  for (const auto& [key, track] : tracks_) {
    const auto own = stretchAt(track, time);
    const bool isEasing = own->blend && (time < own->at + own->over || !own->blend->ownsAll());
    values.emplace_back(key, isEasing ? own->blend->textOf(numbersAt(own, time)) : own->text);
  }
  return values;
}

void ViewScript::show(ViewSettings& view, double time) {
  // Thirty frames of a sixtieth may add up to just under a half.
  Assignments values = valuesAt(time + 1e-11 * std::abs(time));
  const Assignments before = std::exchange(shown_, values);
  std::erase_if(values, [&](const auto& value) { return std::ranges::count(before, value) > 0; });
  if (!values.empty()) view = sceneShowing(view, values).view;
}

bool ViewScript::hasShown(const std::string& key, const ViewSettings& view) const {
  const auto value = std::ranges::find(shown_, key, &Assignments::value_type::first);
  if (value == shown_.end()) return false;
  Scene own{.view = view}, shown = sceneShowing(view, {*value});
  return textOrNone(locate(own, key).at(0).field) == textOrNone(locate(shown, key).at(0).field);
}

ViewSettings ViewScript::unwound(const ViewSettings& view) const {
  return sceneShowing(view, valuesAt(-never)).view;
}

Passage ViewScript::passage(double from, double seconds, double rate) const {
  const auto found = tracks_.find("view.time-rate");
  if (found == tracks_.end()) return {{{from, 0}, {from + seconds * rate, seconds}}};
  const Track& track = found->second;
  const auto scripted = [&](const Stretch& own, double time) {
    return own.blend && time < own.at + own.over
               ? own.blend->numbersAt(eased(own.ease, (time - own.at) / own.over))[0]
               : *toNumber(own.text);
  };
  const double first = scripted(*stretchAt(track, from), from);

  // By the midpoint rule, with a knot wherever an entry begins.
  const double slice = std::min(seconds / 8, 0.01);
  Passage passage{{{from, 0}}};
  while (passage.seconds() < seconds) {
    const double time = passage.end(), played = passage.seconds();
    const auto own = stretchAt(track, time);
    const auto rateAt = [&](double then) {
      return scripted(*own, then) == first ? rate : scripted(*own, then);
    };
    const double until = std::min(played + slice, seconds),
                 pace = rateAt(time + rateAt(time) * (until - played) / 2);
    const double next = own + 1 == track.end() ? never : own[1].at;
    const bool meetsNext = time + pace * (until - played) > next;
    passage.nodes.emplace_back(meetsNext ? next : time + pace * (until - played),
                               meetsNext ? played + (next - time) / pace : until);
  }
  return passage;
}

}  // namespace balls
