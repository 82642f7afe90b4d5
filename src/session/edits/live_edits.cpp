#include "session/edits/live_edits.hpp"

#include "engine/colliders/components.hpp"
#include "engine/limits.hpp"
#include "io/kernel_trust.hpp"
#include "io/scene_file.hpp"
#include "io/timeline/cues.hpp"
#include "model/matter/references.hpp"
#include "session/edits/ball_edits.hpp"
#include "session/edits/crowd.hpp"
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
  const bool mayFailLate = groupsDiffer(design.scene, next) || next.links != design.scene.links;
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

void playCue(Design& design, Simulation& simulation, const Cue& cue) {
  if (!cue.changesRun()) return;  // it has only begun an ease, or resumed one
  if (cue.changesMotion()) simulation.catchUp();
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
      Overloaded{[&](const Set& set) { reviseRunning(design, simulation, {changed(design.scene, set)}); },
                 [&](const Revise& revision) { reviseRunning(design, simulation, revision); },
                 [&](const SetInPlace& change) { setInPlace(design, simulation, change.set); },
                 [&](const EditBalls& edit) { editBalls(design, simulation, edit); },
                 [&](const SetVelocities& edit) {
                   setVelocities(simulation, edit.velocities);
                   design.isTouched = true;
                 },
                 [&](const ShortStep& step) { simulation.advance({.steps = 1, .time = step.time}); },
                 [&](const Remove& remove) {
                   reviseRunning(design, simulation, {changed(without(design.scene, remove.items), {})});
                   removeBalls(design, simulation, remove.items);
                 },
                 [&](const AddBall& add) {
                   if (!addAt(design.scene, simulation, add.point)) throw Error("no room for a ball there");
                   design.isTouched = true;
                 },
                 [&](const SetCount& wanted) {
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
                   applyEdit(simulation, place);
                   if (place.position && simulation.steps() == 0) placeListedBall(design.scene, place);
                 },
                 [&](const Pour& pour) {
                   applyEdit(simulation, pour);
                   design.isTouched = true;
                 },
                 [&](const Brush& brush) {
                   applyEdit(simulation, brush);
                   design.isTouched |= brush.erase;
                 },
                 [](const auto& /*other*/) { throw std::logic_error("not an edit of a running scene"); }},
      command);
}

bool playDue(Design& design, Simulation& simulation, double until) {
  const double now = simulation.time(), last = std::min(now, until);
  bool hasPlayed = false;
  for (double due = 0; (due = design.script.nextTime()) <= last || isAbout(due, last); hasPlayed = true)
    inContext(fmt::format("the timeline, at {:g} s", due),
              [&] { playCue(design, simulation, design.script.takeNext(design.scene, now)); });
  return hasPlayed;
}

}  // namespace balls
