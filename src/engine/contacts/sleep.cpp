#include "engine/contacts/sleep.hpp"

#include <algorithm>
#include <cmath>

#include "engine/system.hpp"

namespace balls {
namespace {

// In m/s: what the smallest ball gains as it falls by its radius.
double fallingSpeed(const System& system) {
  return std::sqrt(2 * system.state.balls.sizes().minRadius * system.model.settings.gravityMagnitude());
}

double tickInStep(const System& system) {
  const glm::dvec2 tick = system.state.balls.ticks().metresPerTick();
  return std::max(tick.x, tick.y) / system.state.controller.plan().h;
}

// Little more than rounding leaves of the speeds in a pile, whose places are in ticks.
double restingSpeed(const System& system) {
  constexpr double ofFalling = 5e-5, ticksInStep = 0.25;
  // A sleeper feels a force as the speed that it gives in a step, so twice this share of its weight may go
  // unfelt. Only those near a ball that is awake are solved, and in a large pile they are a small part.
  const double ofWeight = std::clamp(2e-6 * system.state.balls.count(), 0.002, 0.05);
  const double h = system.state.controller.plan().h;
  return std::min(ofFalling * fallingSpeed(system) + ticksInStep * tickInStep(system),
                  ofWeight * system.model.settings.gravityMagnitude() * h);
}

// What is driven or gives way may move more slowly than a sleeper could feel. A world with no
// walls takes its pressure from the contacts as they are solved.
bool maySleep(const System& system) {
  const Settings& settings = system.model.settings;
  const State& state = system.state;
  return settings.sleep && state.balls.features().contacts && state.balls.count() > 0 &&
         settings.gravityMagnitude() > 0 && settings.boundary != Boundary::periodic && !settings.thermostat &&
         !system.frame().isSupplied() && state.broadphase.kind() == Partition::grid && state.links.empty() &&
         state.mechanism.empty() && !system.frame().hasLiquid() &&
         (settings.stiffness || !state.controller.isFirming());
}

// See lullBalls.
glm::uvec2 lull(const System& system, const layout::Step& step) {
  constexpr double rattlingShare = 0.02;
  const State& state = system.state;
  // A contact that opens and shuts by a tick never lets its ball rest, nor may a sleeper's trace of speed.
  // Few do that, so they are the last awake.
  const bool areLast = state.sleep.count() > 0.97 * state.balls.count();
  const double chattering = areLast ? 2 * (tickInStep(system) + wakingSpeed(system)) : 0;
  const Launch launch = system.device->spread(state.balls.count(), 1024);
  const Buffer<layout::uint2> results(*system.device, launch.groups);
  Kernel(*system.device, "sleep/lull.cl", "lullBalls")
      .run(
          launch, step, state.balls.buffers().arguments(),
          state.broadphase.bins().arguments(state.broadphase.searchAfterImpacts(state.controller.plan()), {}),
          static_cast<float>(restingSpeed(system)), static_cast<float>(chattering),
          static_cast<float>(rattlingShare * fallingSpeed(system)), results);
  glm::uvec2 counts(0);
  for (const layout::uint2 part : results.read()) counts += glm::uvec2(part.x, part.y);
  return counts;
}

}  // namespace

double wakingSpeed(const System& system) {
  return 2 * restingSpeed(system);
}

void Sleep::buildKernel(const System& system) {
  if (maySleep(system)) lull(system, {});
}

void Sleep::look(System& system) {
  // With fewer of the balls at rest, telling the sleepers apart would cost more than it saves.
  constexpr std::uint32_t fewestPart = 4;
  if (!maySleep(system)) return wakeAll(system);
  // Between two looks a load must have time to settle, and a ball on a faint slope to get going.
  const StepController& controller = system.state.controller;
  const double between = std::max(4 * EPOCH_STEPS * controller.plan().h,
                                  fallingSpeed(system) / system.model.settings.gravityMagnitude());
  if (count_ < system.state.balls.count() && controller.time() < lastLook_ + between) return;

  BallStore& store = system.state.balls;
  const glm::uvec2 counts = lull(system, system.nextStep());
  lastLook_ = controller.time();
  const bool wasSleeping = store.features().sleeps;
  store.setSleeping(counts.x > store.count() / fewestPart);
  count_ = store.features().sleeps ? counts.y : 0;
  if (store.features().sleeps && !wasSleeping) lull(system, system.nextStep());
}

void Sleep::wakeAll(System& system) {
  if (system.state.balls.features().sleeps) system.state.balls.setSleeping(false);
  count_ = 0;
  lastLook_ = system.state.controller.time();
}

// The names here are part of the snapshot format.
void Sleep::transfer(const Archive& archive) {
  archive.valueIfStored("last_look", lastLook_);
  archive.valueIfStored("asleep", count_);
}

}  // namespace balls
