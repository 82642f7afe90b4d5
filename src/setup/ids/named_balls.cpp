#include "setup/ids/named_balls.hpp"

#include <regex>

#include "io/tables/ball_csv.hpp"
#include "io/timeline/cues.hpp"
#include "setup/ids/racers.hpp"
#include "setup/ids/roll.hpp"
#include "setup/population.hpp"

namespace balls {
namespace {

// The pattern's two parts are what comes before the id, and the id.
void renumberIn(std::string& text, const std::regex& pattern, std::string_view key, const Renumber& next) {
  std::string result;
  for (std::smatch match; std::regex_search(text, match, pattern); text = match.suffix())
    result += fmt::format("{}{}{}", match.prefix().str(), match.str(1),
                          next(key, static_cast<std::uint32_t>(std::stoul(match.str(2)))));
  text = result + text;
}

void renumberGestures(Scene& scene, const Renumber& next) {
  static const std::regex removed(R"((^ball\.)(\d{1,10})$)");
  for (Cue& cue : scene.timeline.edit()) {
    if (cue.grab) cue.grab->id = next("timeline", cue.grab->id);
    if (cue.place) cue.place->id = next("timeline", cue.place->id);
    for (std::string& part : cue.remove) renumberIn(part, removed, "timeline", next);
    if (cue.changedBalls.empty()) continue;
    const std::vector<Ball> given = parseBallCsv(cue.changedBalls);
    std::vector<Ball> balls = given;
    for (Ball& ball : balls) ball.id = next("timeline", ball.id);
    if (balls != given) cue.changedBalls = ballCsvText(balls);
  }
}

}  // namespace

void renumberShown(Scene& scene, const Renumber& next) {
  static const std::regex alone(R"(^()(\d{1,10})$)"), inQuantity(R"((^ball |, {0,9}ball )(\d{1,10}))");
  renumberIn(scene.view.follow, alone, "view.follow", next);
  for (Instrument& instrument : scene.instruments)
    renumberIn(instrument.quantity, inQuantity, "instruments", next);
  for (Control& control : scene.lesson.controls) renumberIn(control.key, inQuantity, "lesson", next);
  for (PlotSettings& plot : scene.plots) {
    for (std::string* text : {&plot.x, &plot.y}) renumberIn(*text, inQuantity, "plots", next);
    for (double& id : plot.balls) id = next("plots", static_cast<std::uint32_t>(id));
  }
}

NamedBalls namedBallsOf(const Scene& scene) {
  NamedBalls keys;
  Scene copy{.instruments = scene.instruments,
             .plots = scene.plots,
             .view = scene.view,
             .timeline = scene.timeline,
             .lesson = scene.lesson};
  const Renumber note = [&](std::string_view key, std::uint32_t id) {
    return keys.emplace(id, key).first->first;
  };
  renumberShown(copy, note);
  renumberGestures(copy, note);
  for (const Cue& cue : scene.timeline.cues()) {
    const Set follows = Set(cue.set).under("view.follow");
    if (follows.values.empty()) continue;
    Scene then = changed({}, follows);
    renumberShown(then, note);
  }
  return keys;
}

void followCounts(std::vector<Group> oldGroups, Scene& scene, const Set& changes) {
  if (std::ranges::equal(oldGroups, scene.groups, {}, &Group::count, &Group::count)) return;
  Scene old{.groups = std::move(oldGroups)}, next{.groups = scene.groups};
  numberListedBalls(old);
  numberListedBalls(next);
  const Roll before(old), after(next);
  const Renumber follow = [&](std::string_view key, std::uint32_t id) {
    // Balls that come later are numbered on from those at the start.
    if (!before.find(id))
      return id < old.count() || key == "links" ? id
                                                : static_cast<std::uint32_t>(id - old.count() + next.count());
    if (const std::uint32_t same = before.idIn(after, id); same != NO_BALL) return same;
    if (changes.has(key)) return id;
    throw Error(
        "`{}` names ball {}, which is no longer there among so few. Ask for more balls, or change the id",
        key, id);
  };
  const auto renumber = [&](Scene& own) {
    renumberShown(own, follow);
    for (Link& link : own.links) link.ends.renumber([&](std::uint32_t id) { return follow("links", id); });
  };
  const auto setsLinks = [](const Cue& cue) {
    return Set(cue.add).has("links") || Set(cue.set).has("links");
  };
  if (!namedBallsOf(scene).empty() || std::ranges::any_of(scene.timeline.cues(), setsLinks))
    rescaleTimeline(scene, renumber);
  renumberGestures(scene, follow);
  renumberRacers(scene.racers, [&](std::uint32_t id) {
    return before.find(id) ? before.idIn(after, id) : follow("racers", id);
  });
  renumber(scene);
}

bool makesMoreBalls(const Scene& scene) {
  const auto splits = [](const Component& own) {
    return own.onHit && (own.onHit->split || own.onHit->spawn || !own.onHit->set.empty());
  };
  const auto adds = [](const Cue& cue) {
    const auto mayMake = [](const auto& value) {
      return !isOfLook(value.first) && !value.first.starts_with("world.");
    };
    return !cue.add.empty() || std::ranges::any_of(cue.set, mayMake) || cue.pour || cue.drop || cue.count ||
           !cue.addedBalls.empty();
  };
  return !scene.apparatus.emitters.empty() || std::ranges::any_of(scene.apparatus.components, splits) ||
         std::ranges::any_of(scene.timeline.cues(), adds);
}

void requireNamedBalls(const Scene& scene, const NamedBalls& known) {
  NamedBalls named = namedBallsOf(scene);
  for (const auto& [id, key] : known) named.erase(id);
  if (named.empty()) return;
  Scene numbered{.groups = scene.groups};
  numberListedBalls(numbered);
  const Roll roll(numbered);
  std::uint64_t nextId = scene.count();
  for (const Group& group : numbered.groups) {
    for (const Ball& ball : group.listed) nextId = std::max<std::uint64_t>(nextId, ball.id + 1ULL);
  }
  if (scene.snapshot) nextId = rowsOf<std::uint32_t>(scene.snapshot->state, "state_next_id").at(0);
  for (const auto& [id, key] : named) {
    if (id >= nextId ? !makesMoreBalls(scene) : !scene.snapshot && !roll.find(id))
      throw Error(
          "`{}` names ball {}, but there is none. Ids count from 0, through the groups in order, unless a "
          "table gives them",
          key, id);
  }
}

}  // namespace balls
