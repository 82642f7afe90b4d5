#include "engine/measure/observables.hpp"

#include <algorithm>
#include <cfloat>
#include <cmath>

namespace balls {
namespace {

double temperatureOf(const Measurements& values, const Settings& settings) {
  double energy = values.kineticEnergy - values.rotationalEnergy;
  double freedoms = 2 * static_cast<double>(values.balls);
  for (int axis = 0; axis < 2; ++axis) {
    if (!settings.isPeriodic(axis)) continue;
    energy -= values.momentum[axis] * values.momentum[axis] / (2 * values.mass);
    freedoms -= 1;
  }
  return freedoms > 0 ? std::max(0.0, 2 * energy / freedoms) : 0;
}

Reading readingOf(const std::vector<layout::Sums>& partials, const Settings& settings) {
  float upwards = -FLT_MAX, downwards = -FLT_MAX, sideways = 0;
  std::vector<double> maxSpeeds;
  Reading reading;
  Measurements& values = reading.values;
  double massAcross = 0, massHeight = 0, potential = 0;
  double speedSquared = 0;
  std::uint32_t nonFinite = NO_BALL;
  for (const layout::Sums& sums : partials) {
    values.balls += sums.alive;
    values.stateHash += sums.hash;
    values.mass += sums.mass;
    values.momentum += glm::dvec2(sums.momentum.x, sums.momentum.y);
    values.kineticEnergy += double{sums.kinetic} + sums.rotational;
    values.rotationalEnergy += sums.rotational;
    maxSpeeds.push_back(std::sqrt(double{sums.maxSpeedSquared}));
    upwards = std::max(upwards, sums.maxVertical.x);
    downwards = std::max(downwards, sums.maxVertical.y);
    sideways = std::max(sideways, sums.maxSideways);
    reading.stray = std::max(reading.stray, 1.0001 * std::sqrt(double{sums.straySquared}));
    const layout::float4 impulses = sums.wallImpulses;
    std::ranges::transform(reading.wallImpulses, std::array{impulses.x, impulses.y, impulses.z, impulses.w},
                           reading.wallImpulses.begin(), std::plus{});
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
  if (nonFinite != NO_BALL) reading.nonFiniteBall = nonFinite;
  if (values.balls == 0) return reading;

  values.potentialEnergy = settings.gravity * massHeight - settings.gravityAcross * massAcross + potential;
  values.rmsSpeed = std::sqrt(speedSquared / static_cast<double>(values.balls));
  values.meanStress /= static_cast<double>(values.balls);
  values.temperature = temperatureOf(values, settings);
  const double asIfAlike = values.mass * values.rmsSpeed * values.rmsSpeed;
  reading.activity = {.rmsSpeed = values.rmsSpeed,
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

double wallLength(const Settings& world) {
  return (world.isPeriodic(0) ? 0 : 2 * world.size.y) + (world.isPeriodic(1) ? 0 : 2 * world.size.x);
}

double meanPressure(const Averages& sum, const Settings& world) {
  double force = 0;
  for (const double impulse : sum.wallImpulses) force += impulse / sum.time;
  const double walls = wallLength(world);
  return walls > 0 ? force / walls : (sum.thermalIntegral + sum.virial / 2) / (sum.time * world.area());
}

BlockAverages::Totals totalsOf(const Averages& sum, const Settings& world) {
  const auto& [left, right, floor, ceiling] = sum.wallImpulses;
  return {sum.time, {meanPressure(sum, world) * sum.time, left, right, floor, ceiling}};
}

}  // namespace

Reading Observables::read(const System& system) const {
  const State& state = system.state;
  const Buffer<layout::float4>& impulses = system.stepper.wallImpulses();
  // Short runs keep the single-precision partial sums accurate.
  const std::size_t groups = std::clamp<std::size_t>(state.count() / 128, 1, sums_.size());
  Kernel(*system.device, "measure/sums.cl", "sumBalls")
      .run({groups, system.device->tuning().groupSize}, system.nextStep(), state.buffers().arguments(),
           state.sortedPositions(), impulses, static_cast<std::uint32_t>(impulses.size()),
           static_cast<float>(system.stepper.broadphase().progress().rise), sums_);
  Reading reading = readingOf(sums_.read(groups), system.settings);
  const Links& links = system.stepper.links;
  reading.activity.links = {links.sums(system.nextStep()), links.cellCount(), links.sweeps()};
  reading.values.links = Links::readingOf(reading.activity.links.sums);
  return reading;
}

Averages Observables::averagesUpTo(const System& system, const Reading& now) const {
  const auto thermal = [](const Measurements& at) { return static_cast<double>(at.balls) * at.temperature; };
  const EpochReport report = system.stepper.report();
  const double seconds = system.controller.epochSeconds();
  Averages sum = averages;
  sum.time += seconds;
  sum.steps += system.controller.epochSteps();
  sum.hits += report.hits;
  sum.wallHits += report.wallHits;
  sum.crowded += report.crowded;
  if (const double scale = system.nextStep().virialScale; scale > 0)
    sum.virial += static_cast<double>(report.virial) / scale;
  sum.thermalIntegral += seconds * (thermal(latest.values) + thermal(now.values)) / 2;
  std::ranges::transform(sum.wallImpulses, now.wallImpulses, sum.wallImpulses.begin(), std::plus{});
  return sum;
}

void Observables::closeEpoch(const System& system) {
  const Reading now = read(system);
  averages = averagesUpTo(system, now);
  blocks_.closeEpoch(totalsOf(averages, system.settings));
  latest = now;
}

Measurements Observables::measure(const System& system) const {
  const bool hasStepped = system.controller.epochSteps() > 0;
  const Reading now = hasStepped ? read(system) : latest;
  const Averages sum = hasStepped ? averagesUpTo(system, now) : averages;
  Measurements result = now.values;
  result.emitted = system.emitted;
  result.removed = system.removedByHand + system.components().absorbed();
  result.blocked = system.emitters.blocked();
  result.averagedTime = sum.time;
  result.steps = sum.steps;
  result.collisions = sum.hits;
  result.wallCollisions = sum.wallHits;
  result.crowdedContacts = sum.crowded;
  if (sum.time <= 0) return result;

  const BlockAverages::Values errors = blocks_.errors(totalsOf(sum, system.settings));
  result.pressure = meanPressure(sum, system.settings);
  result.pressureError = errors[0];
  for (std::size_t wall = 0; wall < result.wallForces.size(); ++wall) {
    result.wallForces.at(wall) = sum.wallImpulses.at(wall) / sum.time;
    result.wallForceErrors.at(wall) = errors.at(wall + 1);
  }
  return result;
}

void Observables::transfer(const Archive& archive, const System& system) {
  if (archive.isRestoring()) {
    latest = read(system);
    Archive::require(latest.values.balls == system.state.count() || system.components().mayRemove(), "id");
  }
  archive.value("averages_start", averages.start);
  archive.value("averaged_time", averages.time);
  archive.value("averaged_steps", averages.steps);
  archive.value("collisions", averages.hits);
  archive.value("wall_collisions", averages.wallHits);
  archive.value("crowded_contacts", averages.crowded);
  archive.value("virial", averages.virial);
  archive.value("thermal_integral", averages.thermalIntegral);
  for (std::size_t wall = 0; wall < averages.wallImpulses.size(); ++wall)
    archive.value(fmt::format("wall_impulse_{}", wall), averages.wallImpulses.at(wall));
  blocks_.transfer(archive);
  archive.value("epoch_start_balls", latest.values.balls);
  archive.value("epoch_start_temperature", latest.values.temperature);
}

}  // namespace balls
