#include "session/session.hpp"

#include "io/ball_csv.hpp"
#include "io/files.hpp"
#include "io/scene_file.hpp"
#include "io/scene_writer.hpp"
#include "io/snapshot.hpp"
#include "session/crowd.hpp"
#include "setup/start.hpp"

namespace balls {
namespace {

// Keeps a group's count, and the size and mass of its first ball.
void forgetList(Group& group) {
  if (!group.listed.empty())
    group.sizes = {Range{1, 1} * group.listed.front().radius, group.listed.front().mass};
  group.listed = std::vector<Ball>();
  group.hasTable = false;
}

// A scene that starts where the system is now, and carries on as it would.
Scene presentScene(Scene scene, Simulation& simulation) {
  const System& system = simulation.system();
  const double overlap =
      system.mayOverlap ? 0 : std::min(std::ceil(1001 * simulation.overlaps().worst) / 1000, 1.0);
  scene.apparatus = {system.components().restarting(system.nextStep()),
                     system.emitters.restarting(system.controller.time())};
  std::ranges::for_each(scene.groups, forgetList);
  for (const Ball& ball : system.balls()) {
    if (ball.group >= scene.groups.size()) scene.groups.resize(ball.group + 1U);
    scene.groups[ball.group].listed.push_back(ball);
  }
  for (Group& group : scene.groups) {
    // The balls have had their drift and their colours.
    if (!group.listed.empty())
      group = {.name = group.name, .overlap = overlap, .listed = std::move(group.listed)};
    group.count = group.listed.size();
    group.takesAdded = &group - scene.groups.data() == system.laterGroup;
  }
  return scene;
}

}  // namespace

Session::Session(Device& device, Scene scene, RunLength length, bool isShown)
    : device_(&device), length_(std::move(length)), isShown_(isShown) {
  apply(Open{std::move(scene)});
}

void Session::start(const Scene& from, ViewSettings view) {
  auto run = std::make_unique<Run>();
  run->simulation = startScene(*device_, from);
  if (isShown_) run->events.emplace(*run->simulation, from.optics);
  run->schedule.emplace(*run->simulation, length_);
  run_ = std::move(run);
  scene_ = from;
  scene_.view = view;
  // Where it started from is of no more use, and would weigh on every command and snapshot.
  scene_.snapshot.reset();
  for (Group& group : scene_.groups) {
    if (group.listed.size() > 10'000) forgetList(group);
  }
}

void Session::change(Scene next) {
  const std::string program = simulation().components().preamble();
  try {
    conform(simulation(), next);
    if (simulation().components().preamble() != program) simulation().buildKernels();
  } catch (const Error&) {
    conform(simulation(), scene_);
    throw;
  }
  if (isShown_ && next.optics != scene_.optics) run_->events.emplace(simulation(), next.optics);
  scene_ = std::move(next);
}

void Session::checkpoint() {
  constexpr std::uint64_t mostBytes = std::uint64_t{1} << 30;
  const std::uint64_t room = std::min<std::uint64_t>(30, 2 * mostBytes / device_->allocatedBytes());
  while (!checkpoints_.empty() && checkpoints_.size() >= room) checkpoints_.pop_front();
  if (room == 0) return;
  auto snapshot = snapshotOf(simulation());
  checkpoints_.emplace_back(scene_).snapshot = std::move(snapshot);
}

void Session::apply(Command command) {
  const bool isUndoable = std::exchange(followsCheckpoint_, std::holds_alternative<Checkpoint>(command));
  try {
    perform(command);
  } catch (const Error&) {
    if (isUndoable && !checkpoints_.empty()) checkpoints_.pop_back();  // there is no edit to undo
    throw;
  }
}

void Session::perform(Command& command) {
  std::visit(Overloaded{[&](Set& set) {
                          if (set.has("balls") || set.has("world.packing"))
                            throw Error("the groups and the packing cannot change as a scene runs");
                          change(changed(scene_, set));
                        },
                        [&](ReplaceComponent& edit) {
                          Scene next = scene_;
                          next.apparatus.components = edit.in(scene_.apparatus.components);
                          change(std::move(next));
                        },
                        [&](AddBall& add) {
                          if (!addAt(scene_, simulation(), add.point))
                            throw Error("no room for a ball there");
                        },
                        [&](SetCount& wanted) { setCount(scene_, simulation(), wanted.count); },
                        [&](SetMouseJoint& pull) { simulation().setMouseJoint(pull.joint); },
                        [&](Checkpoint&) { checkpoint(); },
                        [&](Undo&) {
                          if (checkpoints_.empty()) throw Error("there is nothing to undo");
                          start(checkpoints_.back(), scene_.view);
                          checkpoints_.pop_back();
                        },
                        [&](Reset&) {
                          checkpoint();
                          start(opened_, scene_.view);
                        },
                        [&](Open& open) {
                          // From here on, points are shown and set in their frames.
                          for (Component& component : open.scene.apparatus.components)
                            component.notation = {};
                          start(open.scene, open.scene.view);
                          opened_ = std::move(open.scene);
                          checkpoints_.clear();
                        },
                        [&](auto& edit) { applyEdit(simulation(), edit); }},
             command);
}

void Session::save(const std::filesystem::path& path) const {
  if (isSnapshotPath(path))
    return writeSnapshot(path, scene_, simulation().save(), system().balls(), simulation().time());
  if (lowerCase(path.extension().string()) != ".toml") return writeBallCsv(path, system().balls());
  writeFile(path, sceneToToml(presentScene(scene_, simulation())));
}

}  // namespace balls
