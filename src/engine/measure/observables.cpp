#include "engine/measure/observables.hpp"

#include <algorithm>
#include <cfloat>
#include <cmath>

#include "engine/bodies/readings.hpp"
#include "engine/measure/heat.hpp"
#include "engine/system.hpp"

namespace balls {
namespace {

Reading readingOf(const std::vector<layout::Sums>& partials, const Settings& settings, double boundFreedoms) {
  float upwards = -FLT_MAX, downwards = -FLT_MAX, sideways = 0;
  std::vector<double> maxSpeeds;
  Reading reading;
  Measurements& values = reading.values;
  double massAcross = 0, massHeight = 0, potential = 0;
  double speed = 0, speedSquared = 0;
  std::uint32_t nonFinite = NO_BALL;
  for (const layout::Sums& sums : partials) {
    values.balls += sums.alive;
    values.stateHash += sums.hash;
    values.mass += sums.mass;
    values.momentum += toDvec2(sums.momentum);
    values.kineticEnergy += double{sums.kinetic} + sums.rotational;
    values.rotationalEnergy += sums.rotational;
    maxSpeeds.push_back(std::sqrt(double{sums.maxSpeedSquared}));
    upwards = std::max(upwards, sums.maxVertical.x);
    downwards = std::max(downwards, sums.maxVertical.y);
    sideways = std::max(sideways, sums.maxSideways);
    reading.displacement =
        std::max(reading.displacement, 1.0001 * std::sqrt(double{sums.displacementSquared}));
    speed += sums.speed;
    values.meanStress += sums.stress;
    massAcross += sums.massAcross;
    potential += sums.potential;
    massHeight += sums.massHeight;
    speedSquared += sums.speedSquared;
    nonFinite = std::min(nonFinite, sums.firstNonFinite);
  }
  // Each group knows only its own fastest ball, so this may leave out a few more than it says.
  const auto ordinary = maxSpeeds.begin() + std::min<std::ptrdiff_t>(4, std::ssize(maxSpeeds) / 3);
  if (nonFinite == NO_BALL) std::ranges::partial_sort(maxSpeeds, ordinary + 1, std::greater{});
  values.maxSpeed = std::ranges::max(maxSpeeds);
  if (nonFinite != NO_BALL) reading.nonFinite = fmt::format("ball {}", nonFinite);
  if (values.balls == 0) return reading;

  values.heightEnergy = settings.gravity * massHeight - settings.gravityAcross * massAcross;
  values.potentialEnergy = values.heightEnergy + potential;
  values.rmsSpeed = std::sqrt(speedSquared / static_cast<double>(values.balls));
  values.meanStress /= static_cast<double>(values.balls);
  const glm::dvec2 periodic(settings.isPeriodic(0), settings.isPeriodic(1));
  const Heat heat{values.kineticEnergy - values.rotationalEnergy,
                  values.momentum,
                  values.mass,
                  static_cast<double>(values.balls),
                  boundFreedoms,
                  periodic};
  values.temperature = heat.temperature();
  values.freedoms = heat.freedoms();
  reading.flux = heat.flux();
  reading.innerEnergy = heat.energy() + potential -
                        glm::dot(settings.gravityVector() * (1.0 - periodic), {massAcross, massHeight});
  const double asIfAlike = values.mass * values.rmsSpeed * values.rmsSpeed;
  // In a gas the mean speed is the root of pi / 4 times the rms speed.
  const double moving = speedSquared > 0 ? speed * speed / speedSquared * 4 / std::numbers::pi : never;
  reading.activity = {.movingShare = std::min(1.0, moving / static_cast<double>(values.balls)),
                      .rmsSpeed = values.rmsSpeed,
                      .maxSpeed = values.maxSpeed,
                      .ordinaryMaxSpeed = *ordinary,
                      .middleRisingSpeed = (double{upwards} - downwards) / 2,
                      .maxSpeedInRise = std::hypot(sideways, (double{upwards} + downwards) / 2),
                      .massSpread = values.kineticEnergy > 0 ? asIfAlike / (2 * values.kineticEnergy) : 1,
                      .meanHeight = massHeight / values.mass,
                      .meanAcross = massAcross / values.mass,
                      .energy = values.energy(),
                      .kineticEnergy = values.kineticEnergy};
  return reading;
}

BlockAverages::Totals totalsOf(const Averages& sum) {
  const auto& [left, right, floor, ceiling] = sum.wallImpulses;
  return {sum.time, {sum.pressureIntegral, left, right, floor, ceiling}};
}

BlockAverages::Totals dragTotalsOf(const Averages& sum) {
  const auto& [left, right, floor, ceiling] = sum.wallDrags;
  return {sum.time, {0, left, right, floor, ceiling}};
}

// That the open one stands for, since the steps of sleep are long.
std::uint32_t wholeEpochs(const StepController& controller) {
  return static_cast<std::uint32_t>(controller.epochSteps() * controller.plan().stride / EPOCH_STEPS);
}

Measurements withAverages(Measurements values, const Averages& sum) {
  values.averagedTime = sum.time;
  values.steps = sum.steps;
  values.collisions = sum.hits;
  values.wallCollisions = sum.wallHits;
  values.crowdedContacts = sum.crowded;
  if (sum.time <= 0) return values;
  values.pressure = sum.pressureIntegral / sum.time;
  const auto forceOf = [&](double impulse) { return impulse / sum.time; };
  std::ranges::transform(sum.wallImpulses, values.wallForces.begin(), forceOf);
  std::ranges::transform(sum.wallDrags, values.wallDrags.begin(), forceOf);
  return values;
}

}  // namespace

Reading Observables::read(const System& system) const {
  const BallStore& store = system.state.balls;
  // Short runs keep the single-precision partial sums accurate.
  const std::size_t groups = std::clamp<std::size_t>(store.count() / 128, 1, sums_.size());
  Kernel(*system.device, "measure/sums.cl", "sumBalls")
      .run({groups, system.device->tuning().groupSize}, system.nextStep(), store.buffers().arguments(),
           store.sortedPositions(), static_cast<float>(system.state.broadphase.progress().rise), sums_);
  const Links& links = system.state.links;
  const layout::ConstraintSums constraints = links.sums(system.nextStep());
  Reading reading = readingOf(sums_.read(groups), system.model.settings, links.boundInAll(constraints.whole));
  reading.activity.links = {constraints, links.cellCount(), links.sweeps()};
  Measurements& values = reading.values;
  (values.links = Links::readingOf(constraints)) += readCables(system);
  reading.ballsSpin = values.rotationalEnergy > 0;

  const BodySums bodies = sumBodies(system, values.kineticEnergy);
  if (!reading.nonFinite && !std::isfinite(bodies.kinetic)) reading.nonFinite = "a body";
  values.kineticEnergy += bodies.kinetic;
  values.rotationalEnergy += bodies.rotational;
  values.potentialEnergy += bodies.potential;
  values.heightEnergy += bodies.ofHeight;
  values.momentum += bodies.momentum;
  values.stateHash += bodies.hash;
  reading.innerEnergy += bodies.kinetic + bodies.potential;
  reading.activity.energy = values.energy();
  reading.activity.mechanism = bodies.load;
  return reading;
}

Rim Observables::rimOf(const System& system) const {
  const State& state = system.state;
  const Settings& world = system.model.settings;
  if (state.components.empty() || state.balls.count() == 0) {
    const double sides = world.isPeriodic(0) ? 0 : world.size.y,
                 ends = world.isPeriodic(1) ? 0 : world.size.x;
    return {{sides, sides, ends, ends, 0}};
  }
  if (rimSteps_ > 0) return rim_;
  const Rooms& rooms = state.components.rooms(state.balls.sizes().minRadius);
  std::vector<glm::dvec2> balls;
  if (rooms.areSeveral()) {
    const auto count = std::min(state.balls.count(), places_.count());
    runOnBalls(system, queryKernels, "samplePlaces", count, places_);
    for (const layout::float2 place : places_.read(count)) {
      if (!std::isnan(place.x)) balls.emplace_back(place.x, place.y);
    }
  }
  return rooms.rimAround(balls);
}

// This is the one definition of the pressure.
Averages Observables::averagesUpTo(const System& system, const Reading& now, const Rim& rim) const {
  const EpochReport report = system.state.epoch.report();
  const layout::Step step = system.nextStep();
  const double seconds = system.state.controller.epochSeconds();
  Averages sum = averages;
  sum.time += seconds;
  sum.steps += system.state.controller.epochSteps();
  sum.hits += report.hits;
  sum.wallHits += report.wallHits;
  sum.crowded += report.crowded;
  double pushes = 0;
  for (std::size_t surface = 0; surface < report.pushes.size(); ++surface) {
    const double impulse = static_cast<double>(report.pushes.at(surface)) / step.impulseScale;
    pushes += impulse;
    if (surface < sum.wallImpulses.size()) sum.wallImpulses.at(surface) += impulse;
  }
  for (std::size_t wall = 0; wall < sum.wallDrags.size(); ++wall)
    sum.wallDrags.at(wall) += static_cast<double>(report.drags.at(wall)) / step.impulseScale;
  if (step.walls == 0 && !rim.isClosed) {
    const double virial = static_cast<double>(report.virial) / step.virialScale;
    sum.pressureIntegral +=
        (seconds * (latest.flux + now.flux) + virial) / (2 * system.model.settings.area());
  } else if (rim.total() > 0) {
    sum.pressureIntegral += pushes / rim.total();
  }
  return sum;
}

void Observables::closeEpoch(const System& system) {
  const Reading now = read(system);
  // Where no room changes, the balls are looked for only now and then.
  constexpr std::uint32_t stepsOfRim = 512;
  const Rim rim = rimOf(system);
  if (rimSteps_ == 0 && !system.state.components.shift())
    std::tie(rim_, rimSteps_) = std::tie(rim, stepsOfRim);
  rimSteps_ -= std::min(rimSteps_, system.state.controller.epochSteps());
  const Averages before = std::exchange(averages, averagesUpTo(system, now, rim));
  const std::uint32_t epochs = std::max(wholeEpochs(system.state.controller), 1U);
  blocks_.closeEpochs(totalsOf(before), totalsOf(averages), epochs);
  dragBlocks_.closeEpochs(dragTotalsOf(before), dragTotalsOf(averages), epochs);
  gauges.add(system, now.displacement + std::abs(system.state.broadphase.progress().rise),
             system.state.controller.epochSeconds());
  latest = now;
}

Measurements Observables::atLastEpoch() const {
  return withAverages(latest.values, averages);
}

Measurements Observables::measure(const System& system) const {
  const State& state = system.state;
  const bool hasStepped = state.controller.epochSteps() > 0;
  const Reading now = hasStepped ? read(system) : latest;
  const Rim rim = hasStepped || averages.time > 0 ? rimOf(system) : Rim();
  const Averages sum = hasStepped ? averagesUpTo(system, now, rim) : averages;
  Measurements result = withAverages(now.values, sum);
  result.emitted = state.emitted;
  result.removed = state.removedByHand + state.components.absorbed();
  result.blocked = state.emitters.blocked();
  if (sum.time <= 0) return result;

  const auto errorsOf = [&](BlockAverages blocks, auto totals) {
    blocks.closeEpochs(totals(averages), totals(sum), wholeEpochs(state.controller));
    return blocks.errors(totals(sum));
  };
  const BlockAverages::Values errors = errorsOf(blocks_, totalsOf),
                              ofDrags = errorsOf(dragBlocks_, dragTotalsOf);
  std::copy_n(ofDrags.begin() + 1, result.wallDragErrors.size(), result.wallDragErrors.begin());
  result.pressureError = errors[0];
  std::copy_n(errors.begin() + 1, result.wallForceErrors.size(), result.wallForceErrors.begin());
  std::copy_n(rim.lengths.begin(), result.wallLengths.size(), result.wallLengths.begin());
  return result;
}

void Observables::transfer(const Archive& archive, const System& system) {
  if (archive.isRestoring()) {
    latest = read(system);
    Archive::require(latest.values.balls == system.state.balls.count() || system.state.components.mayRemove(),
                     "id");
  }
  archive.value("averages_start", averages.start);
  archive.value("averaged_time", averages.time);
  archive.value("averaged_steps", averages.steps);
  archive.value("collisions", averages.hits);
  archive.value("wall_collisions", averages.wallHits);
  archive.value("crowded_contacts", averages.crowded);
  archive.value("pressure_integral", averages.pressureIntegral);
  archive.eachValue("wall_impulse", averages.wallImpulses);
  archive.eachValue("rim_length", rim_.lengths);
  archive.value("rim_is_closed", rim_.isClosed);
  archive.value("rim_steps", rimSteps_);
  blocks_.transfer(archive, "block");
  archive.eachValueIfStored("wall_drag", averages.wallDrags);
  dragBlocks_.transfer(archive, "drag_block");
  gauges.transfer(archive);
  archive.value("epoch_start_freedoms", latest.values.freedoms);
  archive.value("epoch_start_flux", latest.flux);
  Archive::require(latest.values.freedoms >= 0 && latest.values.freedoms < never, "epoch_start_freedoms");
  archive.value("epoch_start_temperature", latest.values.temperature);
}

}  // namespace balls
