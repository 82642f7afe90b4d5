#include "session/edits/design.hpp"

#include "core/random.hpp"
#include "engine/limits.hpp"
#include "engine/matter/link_edits.hpp"
#include "engine/measure/queries.hpp"
#include "engine/system.hpp"
#include "model/matter/references.hpp"
#include "session/edits/liquid_edits.hpp"
#include "session/edits/scene_changes.hpp"
#include "setup/ids/named_balls.hpp"
#include "setup/ids/racers.hpp"
#include "setup/ids/roll.hpp"
#include "setup/liquid/filling.hpp"
#include "setup/population.hpp"
#include "setup/start.hpp"

namespace balls {
namespace {

// A longer list would weigh on every command and snapshot.
constexpr std::size_t longestList = 10'000;

void addToGroup(Simulation& simulation, std::vector<Ball> balls, std::size_t group) {
  for (Ball& ball : balls) ball.group = groupIndex(group);
  displaceLiquid(simulation, balls);
  if (!balls.empty()) addBalls(simulation, std::move(balls), true);
}

Roll rollOf(const Design& design) {
  return {design.scene.groups, design.firstIds};
}

// The ordinary balls that a group must keep clear of, and the particles. Only a liquid keeps clear of those:
// other balls displace them.
std::vector<Group> neighboursOf(const Group& group, Simulation& simulation) {
  std::vector<Group> kinds{{}, {.hasTable = true, .material = {.liquid = Liquid()}}};
  std::vector<Ball> near;
  simulation.edit([&](System& system) {
    if (!group.listed.empty()) return;
    near = group.orbit || simulation.hasLiquid()
               ? system.frame().balls()
               : ballsWithin(system, group.region.value_or(Region{{0, 0}, simulation.settings().size}));
  });
  std::ranges::sort(near, {}, [](const Ball& ball) { return std::pair(ball.position.x, ball.position.y); });
  const bool isWet = simulation.hasLiquid();
  for (const Ball& ball : near) {
    const bool isParticle = isWet && simulation.isLiquid(ball);
    if (!isParticle || group.isFilled()) kinds[isParticle ? 1 : 0].listed.push_back(ball);
  }
  for (Group& kind : kinds) kind.count = kind.listed.size();
  if (kinds.back().count == 0) kinds.pop_back();
  return kinds;
}

// Makes a group's balls anew, clear of all the others. Returns the first of their ids.
std::uint32_t refill(Scene& scene, Simulation& simulation, std::size_t index) {
  Group& group = scene.groups[index];
  requireRoom(simulation.device().info(), simulation.count() + group.count, simulation.store().features());
  emptyGroup(simulation, index, false);
  Scene patch{.settings = scene.settings, .apparatus = {simulation.components().standing()}};
  Random random(scene.settings.seed, 0xF1, simulation.nextId());
  patch.settings.seed = static_cast<std::uint64_t>(random.uniform() * 0x1p53);
  patch.groups = neighboursOf(group, simulation);
  patch.groups.push_back(group);
  std::vector<Ball> balls = populate(patch);
  std::erase_if(balls, [&](const Ball& ball) { return ball.group + 1U < patch.groups.size(); });
  const std::uint32_t first = simulation.nextId();
  addToGroup(simulation, std::move(balls), index);
  for (std::uint32_t id = first; Ball & ball : group.listed) ball.id = id++;
  return first;
}

// Balls of one kind must not turn into the other, and a liquid must not fill the room around one that is
// about to go. Returns whether any particle is left.
bool drainForRevision(Simulation& simulation, const Scene& old, const Scene& next) {
  for (const std::size_t index : emittersOfOtherKind(old, next))
    emptyGroup(simulation, FIRST_EMITTER_GROUP + index, false);
  for (std::size_t index = 0; index < old.groups.size(); ++index) {
    if ((old.groups[index].isFilled() || next.groups[index].isFilled()) && makesOtherBalls(old, next, index))
      emptyGroup(simulation, index, false);
  }
  return simulation.liquids().sums().liquid.total.x > 0;
}

// The ball in the scene's list. At the start, a small group that was made from a recipe is listed for this.
Ball* listedBall(Design& design, const Simulation& simulation, const Ball& ball) {
  if (ball.group >= design.scene.groups.size() || !design.hasRecipe) return nullptr;
  Group& group = design.scene.groups[ball.group];
  if (group.listed.empty() && simulation.steps() == 0 && simulation.count() <= longestList) {
    group = {.name = group.name,
             .sizes = group.sizes,
             .takesAdded = group.takesAdded,
             .hasTable = true,
             .material = group.material};
    std::ranges::copy_if(simulation.balls(), std::back_inserter(group.listed),
                         [&](const Ball& own) { return own.group == ball.group; });
    group.count = group.listed.size();
  }
  const auto found = std::ranges::find(group.listed, ball.id, &Ball::id);
  return found == group.listed.end() ? nullptr : &*found;
}

}  // namespace

Design::Design(Scene started)
    : scene(std::move(started)), hasRecipe(!scene.snapshot), firstIds(firstIdsOf(scene)) {
  scene.snapshot.reset();
  numberListedBalls(scene);
  takeRacersFromGroups(scene, firstIds);
  for (Group& group : scene.groups) {
    hasRecipe &= group.listed.size() <= longestList;
    if (group.listed.size() > longestList) forgetList(group);
  }
}

Scene withStartingIds(const Design& design, Scene next) {
  if (next.links.empty() && next.racers.empty() && namedBallsOf(next).empty()) return next;
  if (!design.hasRecipe) {
    // The groups are as they were opened, but their names may have been changed since.
    for (Group& group : next.groups) group.names = group.pictures = {};
    renumberLinks(next.links, [&](std::uint32_t id) { return id < design.idsAtStart ? id : NO_BALL; });
    return next;
  }
  // It may list balls that the timeline has since taken from the running groups.
  const std::vector<Group> given = next.groups;
  numberListedBalls(next);
  const auto startingId = [listed = Roll(given, {}), running = rollOf(design),
                           starting = Roll(next)](std::uint32_t id) {
    return (listed.find(id) ? listed : running).idIn(starting, id);
  };
  renumberLinks(next.links, startingId);
  renumberRacers(next.racers, [&](std::uint32_t id) {
    const bool comesAgain = id >= std::max<std::uint64_t>(design.idsAtStart, next.count()) &&
                            !next.apparatus.emitters.empty() && startingId(id) == NO_BALL;
    return comesAgain ? id : startingId(id);
  });
  renumberShown(next, [&](std::string_view /*key*/, std::uint32_t id) {
    return startingId(id) == NO_BALL ? id : startingId(id);
  });
  return next;
}

std::vector<std::string> revise(Design& design, Simulation& simulation, Scene next) {
  const Scene& old = design.scene;
  if (next.groups.size() < old.groups.size())
    throw Error("the list of groups cannot shrink as a whole. Remove them one by one");
  // Balls that came later have the number after the last group's, which a new group must not take.
  if (next.groups.size() > old.groups.size() && simulation.laterGroup() == old.groups.size() &&
      (design.isTouched || !design.hasRecipe || !old.apparatus.emitters.empty())) {
    design.scene.groups.push_back({.name = "added", .takesAdded = true, .hasTable = true});
    next.groups.insert(next.groups.begin() + std::ssize(old.groups) - 1, old.groups.back());
  }
  const std::string program = simulation.components().preamble();
  std::vector<std::string> remade;
  std::vector<std::uint32_t> firstIds = design.firstIds;
  firstIds.resize(next.groups.size());
  try {
    const bool wasWet = drainForRevision(simulation, old, next);
    conform(simulation, next);
    for (std::size_t index = 0; index < next.groups.size(); ++index) {
      if (!makesOtherBalls(old, next, index)) continue;
      firstIds[index] = refill(next, simulation, index);
      remade.push_back(next.groups[index].name);
      const auto newId = [&, roll = rollOf(design),
                          refilled = Roll(next.groups, firstIds)](std::uint32_t id) {
        const auto place = roll.find(id);
        return place && place->first == index ? roll.idIn(refilled, id) : id;
      };
      renumberLinks(next.links, newId);
      renumberRacers(next.racers, newId);
    }
    takeRacersFromGroups(next, firstIds);
    if (!wasWet && !remade.empty()) weighLiquids(simulation);
    if (simulation.components().preamble() != program) simulation.buildKernels();
  } catch (const Error&) {
    conform(simulation, old);
    throw;
  }
  if (next.laterGroup() != old.laterGroup()) simulation.setLaterGroup(next.laterGroup());
  // A mesh whose group has only been renamed keeps its constraints.
  std::vector<Link> running = simulation.links().list();
  followRenames(old, next, running);
  if (running != simulation.links().list())
    simulation.edit([&](System& system) { system.state.links.setRules(running); });
  design.scene = std::move(next);
  design.firstIds = firstIds;
  return remade;
}

void followMatter(const Design& design, Simulation& simulation, std::span<const std::string> remade) {
  setMatter(simulation, design.scene.matter());
  setLinks(simulation, design.scene.links, remade);
}

void changeBalls(Design& design, Simulation& simulation, std::span<const BallChange> changes) {
  std::vector<Ball> balls;
  for (const std::optional<Ball>& ball : findBalls(simulation, idsOf(changes))) {
    const BallChange& change = changes[balls.size()];
    if (!ball) throw Error("ball {} has gone", change.before.id);
    balls.push_back(withChange(*ball, change));
  }
  if (balls.empty()) return;
  const auto takesOtherRoom = [](const BallChange& own) {
    return own.before.position != own.after.position || own.before.radius != own.after.radius;
  };
  if (std::ranges::any_of(changes, takesOtherRoom)) displaceLiquid(simulation, balls);
  changeBalls(simulation, balls);
  for (std::size_t k = 0; k < balls.size(); ++k) {
    Ball* listed = listedBall(design, simulation, balls[k]);
    design.isTouched |= listed == nullptr;
    if (listed == nullptr) continue;
    BallChange change = changes[k];
    const Group& group = design.scene.groups[balls[k].group];
    for (Ball* ball : {&change.before, &change.after}) {
      ball->velocity -= group.drift;
      ball->charge -= static_cast<float>(group.charge);
    }
    *listed = withChange(*listed, change);
  }
}

void addBalls(Design& design, Simulation& simulation, std::vector<Ball> balls) {
  if (balls.empty()) return;
  std::vector<Group>& groups = design.scene.groups;
  // They are of the same kind as poured balls.
  const std::size_t later = design.scene.laterGroup();
  const Group kind = later < groups.size() && !isLinkedWhole(design.scene, groups[later])
                         ? Group{.name = groups[later].name, .material = groups[later].material}
                         : Group();
  const auto isOfKind = [&](const Group& group) {
    const bool isPaired = std::ranges::any_of(design.scene.pairs, [&](const PairRule& rule) {
      return std::ranges::any_of(rule.groups, [&](const std::string& name) {
        return isNameOf(name, group.name) != isNameOf(name, kind.name);
      });
    });
    return !isPaired && group.material == kind.material && !isLinkedWhole(design.scene, group);
  };
  const auto home = std::ranges::find_if(groups, [&](const Group& group) {
    return isOfKind(group) && group.count == group.listed.size() && group.paint == Paint::mixed &&
           group.drift == glm::dvec2(0) && group.swirl == 0 && group.charge == 0;
  });
  const auto index = static_cast<std::size_t>(home - groups.begin());
  std::uint32_t id = simulation.nextId();
  addToGroup(simulation, balls, index);
  if (index == groups.size())
    groups.push_back({.name = kind.name.empty() ? "added" : kind.name,
                      .takesAdded = later == index,
                      .material = kind.material});
  renumberLinks(design.scene.links, [&](std::uint32_t own) {
    return own >= FIRST_OBSTACLE_ID ? id + (own - FIRST_OBSTACLE_ID) : own;
  });
  for (Ball& ball : balls) ball.id = id++;
  Group& group = groups[index];
  group.hasTable = true;
  group.listed.insert(group.listed.end(), balls.begin(), balls.end());
  group.count = group.listed.size();
}

void placeListedBall(Scene& scene, const Place& place) {
  for (Group& group : scene.groups) {
    const auto ball = std::ranges::find(group.listed, place.id, &Ball::id);
    if (ball == group.listed.end()) continue;
    ball->position = place.position.value_or(ball->position);
    ball->velocity = place.velocity - group.drift;
  }
}

void removeBalls(Design& design, Simulation& simulation, Items items) {
  std::vector<Group>& groups = design.scene.groups;
  const std::vector<std::uint32_t> ids = ballsAmong(items);
  for (const Ball& ball : pickBalls(simulation, ids)) {
    const Ball* listed = listedBall(design, simulation, ball);
    design.isTouched |= listed == nullptr;
    if (listed != nullptr) groups[ball.group].count -= std::erase(groups[ball.group].listed, Ball(*listed));
  }
  if (!ids.empty()) removeBalls(simulation, ids);
  std::ranges::sort(items, std::greater{});
  const auto hasGone = [&, roll = rollOf(design)](std::uint32_t id) {
    const auto place = roll.find(id);
    return std::ranges::count(ids, id) > 0 ||
           (place && std::ranges::count(items, Item{Item::Kind::group, place->first}) > 0);
  };
  // A longer one stays as it is, so that the rest of its constraints do.
  std::erase_if(design.scene.links, [&](const Link& link) {
    const std::vector<std::uint32_t> own = link.ends.ids();
    return own.size() <= 2 ? std::ranges::any_of(own, hasGone) : std::ranges::all_of(own, hasGone);
  });
  for (const Item item : items) {
    if (item.kind != Item::Kind::group || item.index >= groups.size()) continue;
    emptyGroup(simulation, item.index, true);
    eraseAt(groups, std::array{item.index});
    eraseAt(design.firstIds, std::array{item.index});
    simulation.setLaterGroup(design.scene.laterGroup());
  }
  dropOrphans(design.scene);
  followMatter(design, simulation);
}

}  // namespace balls
