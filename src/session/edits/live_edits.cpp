#include "session/edits/live_edits.hpp"

#include "core/parse.hpp"
#include "engine/colliders/components.hpp"
#include "engine/limits.hpp"
#include "engine/liquid/liquids.hpp"
#include "engine/rules/firing.hpp"
#include "io/kernel_trust.hpp"
#include "io/scene_file.hpp"
#include "io/timeline/cues.hpp"
#include "model/matter/references.hpp"
#include "session/edits/ball_edits.hpp"
#include "session/edits/crowd.hpp"
#include "session/edits/liquid_edits.hpp"
#include "session/edits/scene_changes.hpp"
#include "session/edits/scope.hpp"
#include "setup/idle_keys.hpp"
#include "setup/scaling.hpp"
#include "setup/start.hpp"
#include "timeline/restyle.hpp"

namespace balls {
namespace {

// The world's size and boundary must stay.
void reviseRunning(Design& design, Simulation& simulation, const Revise& revision) {
  Scene next = revision.scene;
  followRenames(design.scene, next);
  requireValid(next.settings, revision);
  // A group may turn out not to fit only when its old balls have gone, and a link only once the rest is done.
  const bool mayFailLate =
      groupsDiffer(design.scene, next) || next.links != design.scene.links ||
      (simulation.hasLiquid() && (!revision.added.empty() || !revision.changed.empty())) ||
      !emittersOfOtherKind(design.scene, next).empty();
  Checkpoint before(design, mayFailLate ? &simulation : nullptr);
  try {
    const Apparatus &old = design.scene.apparatus, &wanted = next.apparatus;
    if (!differOnlyInColour(old.components, wanted.components) ||
        !differOnlyInColour(old.emitters, wanted.emitters))
      applyEdit(simulation, Hold());
    const std::vector<std::string> remade = revise(design, simulation, next);
    changeBalls(design, simulation, revision.changed);
    addBalls(design, simulation, revision.added);
    followMatter(design, simulation, remade);
  } catch (const Error&) {
    design = before.design;
    if (before.simulation) simulation = std::move(*before.simulation);
    if (!before.simulation) conform(simulation, design.scene);
    throw;
  }
  if (next.timeline == before.design.scene.timeline) return;
  design.script.replace(next.timeline, simulation.time());
  setTrend(simulation, {});
}

// The scene has a shattered part as switched on already, so only switching it off first makes a change.
void switchOffToMend(Design& design, Simulation& simulation, const Assignments& values) {
  const std::vector<std::size_t> mended = mendedBy(values, simulation);
  if (mended.empty()) return;
  Scene off = design.scene;
  for (const std::size_t index : mended) off.apparatus.components.at(index).enabled = false;
  reviseRunning(design, simulation, {off});
}

// The group that takes such particles. The scene is given one if it has none.
std::size_t groupForLiquid(Design& design, Simulation& simulation, const Emitter& source) {
  const std::vector<Group>& groups = design.scene.groups;
  const auto found =
      std::ranges::find(groups, source.material.liquid, [](const Group& own) { return own.material.liquid; });
  if (found != groups.end()) return static_cast<std::size_t>(found - groups.begin());
  Scene next = design.scene;
  next.groups.push_back({.name = unusedName(next, source.name.empty() ? "liquid" : source.name),
                         .sizes = source.sizes,
                         .paint = source.colour != 0 ? Paint::plain : Paint::mixed,
                         .colour = source.colour,
                         .hasTable = true,
                         .material = {.liquid = source.material.liquid}});
  reviseRunning(design, simulation, {next});
  return groups.size() - 1;
}

// Without its emitter, a particle would be an ordinary ball.
void keepEmittedLiquid(Design& design, Simulation& simulation, const Items& removed) {
  for (const Item item : removed) {
    if (item.kind != Item::Kind::emitter || item.index >= design.scene.apparatus.emitters.size()) continue;
    Emitter source = design.scene.apparatus.emitters[item.index];
    if (!source.material.liquid ||
        std::ranges::count(simulation.balls(), FIRST_EMITTER_GROUP + item.index, &Ball::group) == 0)
      continue;
    source.name = source.name.substr(0, source.name.find(' '));
    handOver(simulation, item.index, groupForLiquid(design, simulation, source));
    design.isTouched = true;
  }
}

// The liquids fill their regions anew. What was poured or emitted goes, since it has the old size.
void refineLiquids(Design& design, Simulation& simulation, std::uint64_t count) {
  constexpr std::uint64_t fewest = 100;
  const auto solids = static_cast<std::uint64_t>(simulation.liquids().sums().solid.total.x);
  std::uint64_t others = 0;
  for (const Group& own : design.scene.groups) others += own.isFilled() && !own.fixed ? 0 : own.count;
  if (others == design.scene.count())
    throw Error("no liquid here fills a region, so none can be made finer. Change its source's radius");
  if (count < solids + fewest)
    throw Error("a liquid needs {} particles, so the count must be at least {}", fewest,
                withCommas(solids + fewest));
  const Scene next = scaled(design.scene, {.count = count - solids + others});
  if (!groupsDiffer(design.scene, next)) return;
  Checkpoint before(design, &simulation);
  try {
    std::vector<Ball> added = simulation.balls();
    std::erase_if(added, [&](const Ball& ball) {
      return !simulation.isLiquid(ball) ||
             (ball.group < next.groups.size() && next.groups[ball.group].count > 0);
    });
    if (!added.empty()) removeBalls(simulation, idsOf(added));
    reviseRunning(design, simulation, {next});
  } catch (const Error&) {
    simulation = std::move(*before.simulation);
    throw;
  }
}

void playCue(Design& design, Simulation& simulation, const Cue& cue) {
  if (!cue.changesRun()) return;  // it has only begun an ease, or resumed one
  if (cue.changesMotion()) simulation.catchUp();
  switchOffToMend(design, simulation, cue.set);
  const bool editsBalls =
      !cue.addedBalls.empty() || !cue.changedBalls.empty() || !cue.remove.empty() || cue.place;
  const Scene expected = editsBalls ? afterCue(design.scene, cue) : Scene();
  const bool wasTouched = design.isTouched;
  if (!cue.set.empty() || !cue.add.empty() || !cue.addedBalls.empty() || !cue.changedBalls.empty()) {
    Revise revision{withAdditions(design.scene, cue)};
    takeBalls(cue, simulation, revision);
    if (!cue.remakes) changeInPlace(simulation, design.scene, revision.scene);
    reviseRunning(design, simulation, revision);
  }
  for (const Command& command : laterCommands(cue, cue.remove.empty() ? Scene() : design.scene))
    editRunning(design, simulation, command);
  // The scene still describes its balls, since its timeline will do all this again.
  design.isTouched = wasTouched;
  if (editsBalls) design.script.noteBallEdits(expected, design.scene);
  if (cue.changesMotion()) setTrend(simulation, design.script.trend(design.scene, simulation.time()));
}

void setInPlace(Design& design, Simulation& simulation, const Set& set) {
  Revise revision{changed(design.scene, set)};
  requireNoNewIdleKeys(idleKeysOf(design.scene), revision.scene);
  admitKernels(revision.scene);
  if (Cue{.set = set.values}.changesMotion()) simulation.catchUp();
  switchOffToMend(design, simulation, set.values);
  changeInPlace(simulation, design.scene, revision.scene);
  // A group that is made anew keeps the number of balls that it has now, unless that is what is changed.
  for (std::size_t index = 0; index < std::min(design.scene.groups.size(), revision.scene.groups.size());
       ++index) {
    const Group& old = design.scene.groups[index];
    Group& wanted = revision.scene.groups[index];
    if (groupsDiffer({.groups = {old}}, {.groups = {wanted}}) && wanted.count == old.count &&
        wanted.listed.empty() && !wanted.hasTable)
      wanted.count = static_cast<std::uint64_t>(std::ranges::count(simulation.balls(), index, &Ball::group));
  }
  reviseRunning(design, simulation, revision);
}

}  // namespace

void requireValid(const Settings& settings, const Revise& revision) {
  requireValid(settings, revision.added);
  for (const BallChange& each : revision.changed) requireValid(settings, {&each.after, 1});
}

void editRunning(Design& design, Simulation& simulation, const Command& command) {
  std::visit(
      Overloaded{[&](const Set& set) {
                   const Revise revision{changed(design.scene, set)};
                   switchOffToMend(design, simulation, set.values);
                   reviseRunning(design, simulation, revision);
                 },
                 [&](const Revise& revision) { reviseRunning(design, simulation, revision); },
                 [&](const SetInPlace& change) { setInPlace(design, simulation, change.set); },
                 [&](const EditBalls& edit) { editBalls(design, simulation, edit); },
                 [&](const SetVelocities& edit) {
                   setVelocities(simulation, edit.velocities);
                   design.isTouched = true;
                 },
                 [&](const ShortStep& step) { simulation.advance({.steps = 1, .time = step.time}); },
                 [&](const Remove& remove) {
                   keepEmittedLiquid(design, simulation, remove.items);
                   reviseRunning(design, simulation, {changed(without(design.scene, remove.items), {})});
                   removeBalls(design, simulation, remove.items);
                 },
                 [&](const AddBall& add) {
                   if (!addAt(design.scene, simulation, add.point)) throw Error("no room for a ball there");
                   design.isTouched = true;
                 },
                 [&](const SetCount& wanted) {
                   if (simulation.hasLiquid()) return refineLiquids(design, simulation, wanted.count);
                   // Balls at random places would be no part of a ring, so that is made anew.
                   if (std::ranges::any_of(design.scene.groups,
                                           [](const Group& own) { return own.orbit.has_value(); }))
                     return reviseRunning(design, simulation,
                                          {scaled(design.scene, {.count = wanted.count})});
                   setCount(design.scene, simulation, wanted.count);
                   design.isTouched = true;
                 },
                 [&](const SetMouseJoint& pull) { simulation.setMouseJoint(pull.joint); },
                 [&](const Hold& hold) {
                   for (const auto& [index, origin] : hold.targets) {
                     if (index >= design.scene.apparatus.components.size())
                       throw Error("that component has gone");
                   }
                   applyEdit(simulation, hold);
                   if (hold.targets.empty())
                     design.scene.apparatus.components = simulation.components().list();
                 },
                 [&](const Place& place) {
                   if (simulation.hasLiquid() && place.position) {
                     std::vector<PickedBall> moved = pickBalls(simulation, {place.id});
                     for (Ball& ball : moved) {
                       ball.position = *place.position;
                       displaceLiquid(simulation, {&ball, 1});
                     }
                   }
                   applyEdit(simulation, place);
                   if (place.position && simulation.steps() == 0) placeListedBall(design.scene, place);
                 },
                 [&](const Pour& pour) {
                   if (pour.emitter.material.liquid) {
                     pourLiquid(simulation, pour, groupForLiquid(design, simulation, pour.emitter));
                   } else {
                     applyEdit(simulation, pour);
                   }
                   design.isTouched = true;
                 },
                 [&](const Brush& brush) {
                   applyEdit(simulation, brush);
                   design.isTouched |= brush.erase;
                 },
                 [](const auto& /*other*/) { throw std::logic_error("not an edit of a running scene"); }},
      command);
}

bool playRules(Design& design, Simulation& simulation) {
  bool hasPlayed = false;
  for (std::optional<RuleSetting> due; (due = takeRuleSetting(simulation)); hasPlayed = true) {
    const Component& owner = design.scene.apparatus.components.at(due->component);
    const Assignments values = owner.onHit.value_or(HitRule()).set;
    inContext(fmt::format("the rule of {}, at {:g} s", owner.nameAt(due->component), due->time), [&] {
      playCue(design, simulation, design.script.takeSetting(values, due->time, design.scene));
    });
  }
  return hasPlayed;
}

bool playDue(Design& design, Simulation& simulation, double until) {
  const double now = simulation.time(), last = std::min(now, until);
  bool hasPlayed = playRules(design, simulation);
  for (double due = 0; (due = design.script.nextTime()) <= last || isAbout(due, last); hasPlayed = true) {
    inContext(fmt::format("the timeline, at {:g} s", due),
              [&] { playCue(design, simulation, design.script.takeNext(design.scene, now)); });
    playRules(design, simulation);  // the entry may have had them fire
  }
  return hasPlayed;
}

}  // namespace balls
