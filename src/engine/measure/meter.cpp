#include "engine/measure/meter.hpp"

#include <algorithm>
#include <cfloat>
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

void Averages::add(const EpochReport& report, double virialScale, std::uint32_t stepCount, double seconds,
                   const Reading& before, const Reading& after) {
  const auto thermal = [](const Reading& reading) {
    return static_cast<double>(reading.values.balls) * reading.values.temperature;
  };
  totals.hits += report.hits;
  totals.wallHits += report.wallHits;
  totals.crowded += report.crowded;
  if (virialScale > 0) totals.virial += static_cast<double>(report.virial) / virialScale;
  std::ranges::transform(totals.wallImpulses, after.wallImpulses, totals.wallImpulses.begin(), std::plus{});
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
    : device_(&device), sumBalls_(device, "measure.cl", "sumBalls"), sums_(device, maxPartials) {}

Reading Meter::read(const Settings& settings, const State& state, const layout::Step& step,
                    const Buffer<layout::float4>& wallImpulses, double rise) {
  // Short runs keep the single-precision partial sums accurate.
  const Launch launch{std::clamp<std::size_t>(step.count / 128, 1, maxPartials), device_->tuning().groupSize};
  sumBalls_.run(launch, step, state.buffers().arguments(), state.sortedPositions(), wallImpulses,
                static_cast<std::uint32_t>(wallImpulses.size()), static_cast<float>(rise), sums_);
  float upwards = -FLT_MAX;
  float sideways = 0;
  float downwards = -FLT_MAX;
  std::vector<double> maxSpeeds;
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
    maxSpeeds.push_back(std::sqrt(double{sums.maxSpeedSquared}));
    upwards = std::max(upwards, sums.maxVertical.x);
    downwards = std::max(downwards, sums.maxVertical.y);
    sideways = std::max(sideways, sums.maxSideways);
    reading.stray = std::max(reading.stray, 1.0001 * std::sqrt(double{sums.straySquared}));
    const layout::float4 impulses = sums.wallImpulses;
    std::ranges::transform(reading.wallImpulses, std::array{impulses.x, impulses.y, impulses.z, impulses.w},
                           reading.wallImpulses.begin(), std::plus{});
    values.meanStress += sums.stress;
    massHeight += sums.massHeight;
    speedSquared += sums.speedSquared;
    nonFinite = std::min(nonFinite, sums.firstNonFinite);
  }
  // Each group knows only its own fastest ball, so this may leave out a few more than it says.
  const auto ordinary = maxSpeeds.begin() + std::min<std::ptrdiff_t>(4, std::ssize(maxSpeeds) / 3);
  if (nonFinite == NO_BALL) std::ranges::partial_sort(maxSpeeds, ordinary + 1, std::greater{});
  values.maxSpeed = std::ranges::max(maxSpeeds);
  reading.ordinaryMaxSpeed = *ordinary;
  if (nonFinite != NO_BALL) reading.nonFiniteBall = nonFinite;
  if (values.balls == 0) return reading;
  reading.middleRisingSpeed = (double{upwards} - downwards) / 2;
  reading.maxSpeedInRise = std::hypot(sideways, (double{upwards} + downwards) / 2);
  values.potentialEnergy = settings.gravity * massHeight;
  values.rmsSpeed = std::sqrt(speedSquared / static_cast<double>(values.balls));
  values.meanStress /= static_cast<double>(values.balls);
  values.temperature = temperatureOf(values, settings);
  if (values.kineticEnergy > 0)
    reading.massSpread = values.mass * values.rmsSpeed * values.rmsSpeed / (2 * values.kineticEnergy);
  reading.meanHeight = massHeight / values.mass;
  return reading;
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
