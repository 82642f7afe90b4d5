#include "engine/stepping/stepper.hpp"

#include <algorithm>
#include <limits>

namespace balls {

void Stepper::enqueueStep(const layout::Step& step) {
  move(step);
  law_.collideWalls(step, state_.broadphase.displacementCheck(state_.balls, plan_));
  state_.components.enqueueLeavers(state_.balls, step, status_, state_.hitList.buffer());
  if (state_.mechanism.isEarly()) takeTurn(step, layout::TURN_OF_STEP);
  state_.broadphase.listPairs(state_.balls, step, plan_, status_);
  collideBalls(step);
  finishStep(step);
}

// The kernels of these stages begin with hasCollisionsLeft(), so that they can be queued twice and still act
// once.
void Stepper::finishStep(const layout::Step& step) {
  if (state_.broadphase.progress().sorts) findLinkedBalls(step, status_);
  forces_.enqueue(step, status_);
  state_.bath.enqueue(state_.balls, step, status_);
  if (!state_.mechanism.isEarly()) takeTurn(step, layout::TURN_OF_STEP);
  if (observers_.histories != nullptr) observers_.histories->enqueueAfterStep(step, status_);
}

void Stepper::takeTurn(const layout::Step& step, std::uint32_t turn) {
  state_.mechanism.enqueue(system_, step, turn, status_, observers_.recorder);
}

void Stepper::findLinkedBalls(const layout::Step& step, BufferRef status) {
  if (state_.links.needsSweeps()) state_.links.findNodes(state_.balls, step);
  state_.mechanism.findBalls(state_.balls, step, status);
}

void Stepper::move(const layout::Step& step) {
  state_.broadphase.beginStep(plan_, step.h);
  state_.farForces.fields.enqueueTurn(state_.balls, step, status_, true);
  const Components::MotionArguments motion = state_.components.motionArguments();
  move_.run(device_.spreadInLoops(std::size_t{step.count} + std::get<0>(motion)), step,
            state_.balls.buffers().solverArguments(step.mouse.id != NO_BALL, false, false), status_,
            state_.broadphase.displacementCheck(state_.balls, plan_), motion, state_.mechanism.movers());
  state_.components.enqueueGrowth(step, status_);
}

void Stepper::collideBalls(const layout::Step& step) {
  const Broadphase& broadphase = state_.broadphase;
  if (plan_.followsOutliers()) law_.collideOutliers(step, broadphase.searchOf(plan_));
  if (!broadphase.hasHardPairs()) return;
  const layout::Search search = broadphase.searchAfterImpacts(plan_);
  for (const layout::Cell& cell : broadphase.cells()) law_.collideBalls(step, cell, search);
  // Grains seldom leave anything over, so their last cell waits until a step has halted for the lack of it.
  if (!state_.balls.features().contacts || frame_.steps() < state_.epoch.warySteps)
    law_.collideInRounds(step, {}, search);
}

Stepper::Stepper(System& system, Observers observers)
    : system_(system),
      device_(*system.device),

      state_(system.state),
      frame_(system),
      observers_(observers),
      law_(system, state_.balls.features().contacts ? Law::contact : Law::elastic, status_, observers),
      move_(device_, "move.cl", "move", state_.balls.features().hasForces ? "#define WITH_FORCES" : ""),
      forces_(system) {}

static void requireChecked(const FrameState& frame) {
  frame.device().info().requireChecked({frame.store().features().contacts, !frame.components().empty()});
}

// A step that raises a flag turns the later ones into no-ops. The host mends what it can, and queues those
// again.
Stepper::Outcome Stepper::run(std::span<const layout::Step> steps) {
  requireChecked(frame_);
  EpochLog& epoch = state_.epoch;
  if (observers_.histories != nullptr) observers_.histories->catchUp();
  epoch.leftovers.reserve(device_, 3 * LEFTOVER_PLACES(std::size_t{frame_.count()}));
  findLinkedBalls(steps.front());
  if (std::exchange(state_.mechanism.isUnsettled, false)) takeTurn(steps.front(), layout::TURN_TO_SETTLE);
  for (std::vector<Broadphase::Progress> after;; after.back() = state_.broadphase.progress()) {
    while (after.size() < steps.size()) {
      enqueueStep(steps[after.size()]);
      after.push_back(state_.broadphase.progress());
    }
    epoch.lastRead = status_.get(0);
    const std::span flags = std::span(epoch.lastRead.steps).subspan(steps.front().index + 1, steps.size());
    const auto halt = std::ranges::find_if(flags, [](const layout::StepFlags& own) {
      return (own.tooFast | own.full | own.stale | own.stop) != 0;
    });
    if (halt == flags.end()) return {steps.size(), false};

    after.resize(static_cast<std::size_t>(halt - flags.begin()) + 1);
    state_.broadphase.rewindTo(after.back(), state_.balls);
    const layout::StepFlags raised = *halt;
    const bool lacksLists = (raised.full | raised.stale) != 0;
    if (!lacksLists && (raised.stop & HAS_LEFTOVERS) == 0) return {after.size(), true};

    std::fill(halt + 1, flags.end(), layout::StepFlags{});
    if (lacksLists)
      *halt = {.tooFast = raised.tooFast,
               .stop = raised.stop,
               .displacement = raised.displacement,
               .logged = raised.logged,
               .blows = raised.blows};
    status_.set(0, epoch.lastRead);
    const layout::Step& step = steps[after.size() - 1];
    if (lacksLists) {
      state_.broadphase.relistPairs(state_.balls, step, plan_, status_, raised);
      collideBalls(step);
    } else {
      // A halt may waste the launches of a whole epoch, so the cell is launched for the next few.
      epoch.warySteps = frame_.steps() + std::uint64_t{8} * EPOCH_STEPS;
      law_.collideInRounds(step, {}, state_.broadphase.searchAfterImpacts(plan_));
    }
    findLinkedBalls(step, status_);  // the halted steps may have looked in the wrong copy of the balls
    finishStep(step);
  }
}

void Stepper::buildKernels() {
  requireChecked(frame_);
  layout::Step step = frame_.nextStep();
  layout::EpochStatus halted{};
  halted.steps[step.index = 0].stop = NEEDS_PLAN;
  status_.set(0, halted);
  const Broadphase::Progress before = state_.broadphase.progress();
  observers_.histories = nullptr;
  step.h = std::numeric_limits<float>::max();  // so long that it sorts
  enqueueStep(step);
  if (state_.broadphase.hasHardPairs()) law_.collideInRounds(step, {}, {});
  if (!state_.emitters.list().empty()) {
    law_.buildCells();
    state_.broadphase.search(state_.balls, step, plan_, status_);
  }
  state_.broadphase.rewindTo(before, state_.balls);
  status_.set(0, state_.epoch.lastRead);
}

void Stepper::renewForces(double displacement) {
  layout::Step step = frame_.nextStep();
  step.index = 0;
  step.h = step.share = 0;
  findLinkedBalls(step);
  const StatusBuffer status(device_, 1);
  forces_.enqueue(step, status, displacement);
  state_.farForces.readLoad();
  state_.mechanism.enqueue(system_, step, frame_.steps() == 0 ? layout::TURN_TO_START : layout::TURN_TO_RENEW,
                           status);
}

}  // namespace balls
