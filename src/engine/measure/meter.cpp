#include "engine/measure/meter.hpp"

#include <algorithm>
#include <cmath>

namespace balls {
namespace {

constexpr std::size_t maxPartials = 1024;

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

}  // namespace

Totals& Totals::operator+=(const Totals& other) {
  hits += other.hits;
  wallHits += other.wallHits;
  held += other.held;
  crowded += other.crowded;
  virial += other.virial;
  worst = std::max(worst, other.worst);
  std::ranges::transform(wallImpulses, other.wallImpulses, wallImpulses.begin(), std::plus{});
  return *this;
}

void Averages::add(const Totals& tallied, std::uint32_t stepCount, double seconds, const Reading& before,
                   const Reading& after) {
  const auto thermal = [](const Reading& reading) {
    return static_cast<double>(reading.values.balls) * reading.values.temperature;
  };
  totals += tallied;
  time += seconds;
  steps += stepCount;
  ballSteps += stepCount * before.values.balls;
  thermalIntegral += seconds * (thermal(before) + thermal(after)) / 2;
}

Measurements Averages::combinedWith(const Reading& now, const Settings& settings) const {
  Measurements result = now.values;
  result.averagedTime = time;
  result.steps = steps;
  result.ballSteps = ballSteps;
  result.collisions = totals.hits;
  result.wallCollisions = totals.wallHits;
  result.crowdedContacts = totals.crowded;
  if (time <= 0) return result;

  double wallForce = 0;
  for (std::size_t wall = 0; wall < result.wallForces.size(); ++wall) {
    result.wallForces.at(wall) = totals.wallImpulses.at(wall) / time;
    wallForce += result.wallForces.at(wall);
  }
  const double wallLength =
      (settings.isPeriodic(0) ? 0 : 2 * settings.size.y) + (settings.isPeriodic(1) ? 0 : 2 * settings.size.x);
  result.pressure = wallLength > 0 ? wallForce / wallLength
                                   : (thermalIntegral + totals.virial / 2) / (time * settings.area());
  return result;
}

Meter::Meter(Device& device)
    : device_(&device),
      sumBalls_(device, "measure.cl", "sumBalls"),
      sumTallies_(device, "measure.cl", "sumTallies"),
      sums_(device, maxPartials),
      tallySums_(device, maxPartials) {}

Launch Meter::launchFor(std::size_t count) const {
  // Short runs on a CPU keep the single-precision partial sums accurate.
  return device_->spread(device_->groupSize() == 1 ? 4 * count : count / 4, maxPartials);
}

Reading Meter::read(const Settings& settings, const State& state, const layout::Step& step) {
  const Launch launch = launchFor(step.count);
  sumBalls_.run(launch, step, state.buffers().arguments(), sums_);
  Reading reading;
  Measurements& values = reading.values;
  double massHeight = 0;
  double speedSquared = 0;
  std::uint32_t nonFinite = NO_BALL;
  for (const layout::Sums& sums : sums_.read(launch.groups)) {
    values.balls += sums.alive;
    values.stateHash += sums.hash;
    values.mass += sums.mass;
    values.momentum += glm::dvec2(sums.momentum.x, sums.momentum.y);
    values.kineticEnergy += double{sums.kinetic} + sums.rotational;
    values.rotationalEnergy += sums.rotational;
    values.maxSpeed = std::max(values.maxSpeed, std::sqrt(double{sums.maxSpeedSquared}));
    values.meanStress += sums.stress;
    massHeight += sums.massHeight;
    speedSquared += sums.speedSquared;
    nonFinite = std::min(nonFinite, sums.firstNonFinite);
  }
  if (nonFinite != NO_BALL) reading.nonFiniteBall = nonFinite;
  if (values.balls == 0) return reading;
  values.potentialEnergy = settings.gravity * massHeight;
  values.rmsSpeed = std::sqrt(speedSquared / static_cast<double>(values.balls));
  values.meanStress /= static_cast<double>(values.balls);
  values.temperature = temperatureOf(values, settings);
  reading.meanHeight = massHeight / values.mass;
  return reading;
}

Totals Meter::total(const Buffer<layout::CollisionCounters>& tallies, bool clear) {
  const Launch launch = launchFor(tallies.size());
  sumTallies_.run(launch, tallies, static_cast<std::uint32_t>(tallies.size()),
                  static_cast<std::uint32_t>(clear), tallySums_);
  Totals totals;
  for (const layout::CollisionCounters& tally : tallySums_.read(launch.groups)) {
    Totals part{tally.hits, tally.wallHits, tally.held, tally.crowded, tally.virial, tally.worst};
    std::ranges::copy(tally.wallImpulse, part.wallImpulses.begin());
    totals += part;
  }
  return totals;
}

void Averages::transfer(const Archive& archive) {
  archive.value("averaged_time", time);
  archive.value("averaged_steps", steps);
  archive.value("averaged_ball_steps", ballSteps);
  archive.value("thermal_integral", thermalIntegral);
  archive.value("collisions", totals.hits);
  archive.value("wall_collisions", totals.wallHits);
  archive.value("crowded_contacts", totals.crowded);
  archive.value("virial", totals.virial);
  for (std::size_t wall = 0; wall < totals.wallImpulses.size(); ++wall) {
    archive.value(fmt::format("wall_impulse_{}", wall), totals.wallImpulses.at(wall));
  }
}

}  // namespace balls
