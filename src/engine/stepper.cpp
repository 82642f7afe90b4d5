#include "engine/stepper.hpp"

#include <algorithm>

namespace balls {

void Stepper::enqueueStep(State& state, const StepPlan& plan, const layout::Step& step) {
  broadphase_.beginStep(plan, step.h);
  const auto strayCheck = broadphase_.strayCheck(state, plan);
  const Components::MotionArguments motion = components_.motionArguments();
  (state.features().pulled ? moveWithPulls_ : move_)
      .run(device_->spreadInLoops(std::size_t{step.count} + std::get<0>(motion)), step,
           state.buffers().forStep(step.mouse.id != NO_BALL).solverArguments(), status_, strayCheck, motion);
  lawOf(state).collideWalls({state, step, broadphase_, status_, kinds, components_}, strayCheck);
  broadphase_.listPairs(state, step, plan, status_);
  enqueueCells(state, plan, step);
}

// Blows are rare among grains, so their cell is not launched until one halts a step, which changes no result.
// That cannot be done where other kernels follow the cell.
bool Stepper::expectsLeftovers(const State& state, const StepPlan& plan) {
  if (!state.features().contacts) return true;
  if (plan.stillness == 0) return false;
  wary_ = std::max(wary_ - 1, 0);
  return wary_ > 0 || state.features().pulled || bath.isOn() || observer_ != nullptr;
}

void Stepper::enqueueCells(const State& state, const StepPlan& plan, const layout::Step& step) {
  const LawTarget target{state, step, broadphase_, status_, kinds, components_, leftovers_};
  LawKernels& law = lawOf(state);
  if (plan.followsOutliers()) law.collideOutliers(target, broadphase_.searchOf(plan));
  if (broadphase_.hasHardPairs()) {
    const layout::Search search = broadphase_.searchAfterImpacts(plan);
    for (const layout::Cell& cell : broadphase_.cells()) law.collideBalls(target, cell, search);
    if (expectsLeftovers(state, plan)) law.collideLeftovers(target, search);
  }
  if (broadphase_.progress().sorts) links.findKnots(state, step);
  if (state.features().pulled) pullsOf(state).enqueue(target, links, {});
  bath.enqueue(state, step, status_);
  if (observer_ != nullptr) observer_->enqueueAfterStep(step, status_);
}

// The balls have moved, but the lists were of no use, and no pair has met.
void Stepper::finishStep(State& state, const StepPlan& plan, const layout::Step& step) {
  const std::span later = std::span(lastStatus_.steps).subspan(step.index + 1);
  const layout::StepFlags flags = later.front();
  std::ranges::fill(later, layout::StepFlags{});
  later.front() = {
      .tooFast = flags.tooFast, .stop = flags.stop, .stray = flags.stray, .logged = flags.logged};
  status_.set(0, lastStatus_);
  links.findKnots(state, step);  // the halted steps may have looked in the wrong copy of the balls
  broadphase_.relistPairs(state, step, plan, status_, flags);
  enqueueCells(state, plan, step);
}

// The step lacks only its last cell.
void Stepper::finishBlows(const State& state, const StepPlan& plan, const layout::Step& step) {
  constexpr int warySteps = 8 * EPOCH_STEPS;  // a halt may waste the launches of a whole epoch
  wary_ = warySteps;
  std::ranges::fill(std::span(lastStatus_.steps).subspan(step.index + 2), layout::StepFlags{});
  status_.set(0, lastStatus_);
  lawOf(state).collideLeftovers({state, step, broadphase_, status_, kinds, components_, leftovers_},
                                broadphase_.searchAfterImpacts(plan));
}

Stepper::Outcome Stepper::run(State& state, const StepPlan& plan, std::span<const layout::Step> steps) {
  if (observer_ != nullptr) observer_->catchUp();
  leftovers_.reserve(*device_, 3 * LEFTOVER_PLACES(std::size_t{state.count()}));
  links.findKnots(state, steps.front());
  std::vector<Broadphase::Progress> after;
  while (true) {
    while (after.size() < steps.size()) {
      enqueueStep(state, plan, steps[after.size()]);
      after.push_back(broadphase_.progress());
    }
    lastStatus_ = status_.get(0);
    const std::span flags = std::span(lastStatus_.steps).subspan(steps.front().index + 1, steps.size());
    const auto raised = std::ranges::find_if(flags, [](const layout::StepFlags& own) {
      return (own.tooFast | own.full | own.stale | own.stop) != 0;
    });
    if (raised == flags.end()) return {steps.size(), false};

    after.resize(static_cast<std::size_t>(raised - flags.begin()) + 1);
    broadphase_.rewindTo(after.back(), state);
    if ((raised->full | raised->stale) != 0) {
      finishStep(state, plan, steps[after.size() - 1]);
    } else if ((raised->stop & HAS_LEFTOVERS) != 0) {
      finishBlows(state, plan, steps[after.size() - 1]);
    } else {
      return {after.size(), true};
    }
    after.back() = broadphase_.progress();
  }
}

void Stepper::buildKernels(State& state, const StepPlan& plan, layout::Step step, bool mayGrow) {
  layout::EpochStatus halted{};
  halted.steps[step.index = 0].stop = 1;
  status_.set(0, halted);
  const Broadphase::Progress before = broadphase_.progress();
  lawOf(state);  // with its observer
  StepObserver* const observer = std::exchange(observer_, nullptr);
  step.h = std::numeric_limits<float>::max();  // so long that it sorts
  enqueueStep(state, plan, step);
  const LawTarget target{state, step, broadphase_, status_, kinds, components_};
  if (broadphase_.hasHardPairs()) lawOf(state).collideLeftovers(target, {});
  if (mayGrow) {
    lawOf(state).buildCells(target);
    broadphase_.search(state, step, plan, status_);
  }
  if (!state.features().contacts && state.count() >= leastCountForOutliers && !state.features().pulled)
    lawOf(state).collideOutliers(target, {});
  observer_ = observer;
  broadphase_.rewindTo(before, state);
  status_.set(0, lastStatus_);
}

void Stepper::renewPulls(const State& state, layout::Step step, double stray) {
  step.index = 0;
  step.h = step.share = 0;
  const StatusBuffer status(*device_, 1);
  links.findKnots(state, step);
  pullsOf(state).enqueue({state, step, broadphase_, status, kinds, components_}, links, stray);
}

PullKernels& Stepper::pullsOf(const State& state) {
  if (!pulls_ || pulls_->preamble() != PullKernels::preambleOf(state, kinds))
    pulls_.emplace(*device_, state, kinds, components_);
  return *pulls_;
}

LawKernels& Stepper::lawOf(const State& state) {
  const Law law = state.features().contacts ? Law::contact : Law::elastic;
  const bool bearsPulls = state.features().pulled;
  return laws_
      .try_emplace({law, !kinds.empty(), bearsPulls}, *device_, law, components_, observer_,
                   kinds.preamble() + (bearsPulls ? "#define PULLS\n" : ""), ear_)
      .first->second;
}

void Stepper::setComponents(Components components) {
  components_ = std::move(components);
  pulls_.reset();
  laws_.clear();
}

void Stepper::setObserver(StepObserver* observer) {
  if (std::exchange(observer_, observer) != observer) laws_.clear();
}

void Stepper::setEar(const Ear* ear) {
  if (std::exchange(ear_, ear) != ear) laws_.clear();
}

void Stepper::clearReport() {
  status_.clear();
  lastStatus_ = {};
  restored_ = {};
}

void Stepper::transfer(const Archive& archive, const Settings& settings, State& state,
                       const layout::Step& step) {
  broadphase_.transfer(archive, settings, state, step);
  components_.transfer(archive);
  bath.transfer(archive);
  EpochReport soFar = report();
  soFar.transfer(archive);
  if (!archive.isRestoring()) return;
  Archive::require(soFar.mostLogged <= 64.0 * state.nextId(), "epoch_most_logged");
  restored_ = soFar;
}

}  // namespace balls
