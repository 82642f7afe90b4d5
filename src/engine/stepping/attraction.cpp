#include "engine/stepping/attraction.hpp"

#include "engine/bodies/mechanism.hpp"
#include "engine/stepping/law_kernels.hpp"

namespace balls {
namespace {

// A tabulated potential is taken as a spring between two of the lightest balls.
double longestStepForTable(const Steepness& table, const SizeStatistics& sizes, const Activity& activity,
                           double typicalSpeed) {
  // The spring's phase in a step, where typical balls turn back and where the fastest does. With these, a
  // table of Lennard-Jones' potential gets about the step that is usual for it.
  constexpr double typicalPhase = 0.15, fastestPhase = 0.5;
  const double mass = sizes.minMass;
  const auto stepFor = [&](double phase, double stiffness) {
    return stiffness > 0 ? phase * std::sqrt(mass / 2 / stiffness) : never;
  };
  // In a crowd that repels, or under a weight, pairs are high up the potential even at rest.
  const double held =
      std::max(0.0, activity.energy - activity.kineticEnergy) / static_cast<double>(sizes.count);
  const double typical = std::max(mass * typicalSpeed * typicalSpeed / 2, activity.drive.hottest);
  const double fastest = std::max(activity.maxSpeed, activity.apparatusSpeed);
  // Until some steps have been counted, a pair may start anywhere, and has not shown that by its speed.
  const double steepest =
      activity.collisionRate ? table.at(held + mass * fastest * fastest / 2) : table.greatest();
  return std::min(stepFor(typicalPhase, table.at(held + typical)), stepFor(fastestPhase, steepest));
}

}  // namespace

std::string potentialsOf(const FrameState& frame) {
  const AttractionSummary& attraction = frame.materials().attraction();
  return fmt::format(
      "#define LENNARD_JONES {:d}\n#define COHESION {:d}\n#define TABLES {:d}\n#define OWN_SIGMA {:d}\n"
      "#define ONE_SIZE {:d}\n#define ONE_MATERIAL {:d}",
      attraction.epsilon > 0, attraction.cohesion > 0, !attraction.tables.empty(), attraction.range > 0,
      !frame.store().features().mixed, frame.materials().count() <= 1);
}

AttractionKernels::AttractionKernels(const FrameState& frame)
    : frame_(frame),
      betweenBalls_(frame.device(), "forces/apply_forces.cl", "applyForces", potentialsOf(frame)),
      toSurfaces_(frame.device(), "forces/attract_to_surfaces.cl", "attractToSurfaces",
                  KernelFeatures{.components = frame.components().preamble()}.preamble()) {}

void AttractionKernels::enqueue(const layout::Step& step, const StatusBuffer& status,
                                std::optional<double> displacement, std::uint32_t& isFirst) {
  const BallStore& store = frame_.store();
  Device& device = frame_.device();
  const AttractionSummary& attraction = frame_.materials().attraction();
  const auto balls =
      store.buffers().solverArguments(step.mayRemove != 0 || attraction.surfaceCutoff > 0, true, false);
  if (attraction.cutoff > 0)
    betweenBalls_.run(device.spread(step.count), step, balls, status,
                      frame_.broadphase().neighbourArguments(displacement), frame_.materials().table(),
                      frame_.materials().pieces(), std::exchange(isFirst, 0));
  if (attraction.surfaceCutoff > 0)
    toSurfaces_.run(wallLaunch(device, step.count), step, balls, status, frame_.materials().arguments(),
                    frame_.materials().pieces(), std::exchange(isFirst, 0),
                    frame_.components().arguments(frame_.mechanism().movers()));
}

double longestStepForAttraction(const SizeStatistics& sizes, const Activity& activity) {
  // In sigma: how far a typical ball and the fastest may go in a step, up the steep core of Lennard-Jones'
  // potential.
  constexpr double typicalTravel = 0.0105, fastestTravel = 0.06;
  const AttractionSummary& attraction = activity.attraction;
  const double diameter = 2 * sizes.minRadius;
  const double lightest =
      std::min(activity.rmsSpeed * std::sqrt(std::clamp(activity.massSpread, 1.0, 4.0)), activity.maxSpeed);
  double h = never;
  if (attraction.epsilon > 0) {
    // The well sets a time when all is cold. Faster balls get further up the core, which is steeper there.
    const double speed =
        std::sqrt(std::max(2 * attraction.epsilon, activity.drive.hottest * 2) / sizes.minMass);
    const double sigma = std::min(attraction.leastSigma, attraction.hasSigmaOfRadii ? diameter : never);
    h = sigma * std::min(typicalTravel / std::max(speed, lightest), fastestTravel / activity.maxSpeed);
  }
  if (attraction.cohesion > 0) {
    const double range = attraction.cohesionRange * diameter;
    const double crossing =
        std::min(std::sqrt(sizes.minMass * range / attraction.cohesion), 2 * range / activity.rmsSpeed);
    // An impact takes the force as it was at the start of its step. That costs a little energy, which only a
    // gas shows.
    h = std::min(h, (activity.contacts ? 0.1 : 0.01) * crossing);
  }
  for (const Steepness& table : attraction.tables)
    h = std::min(h, longestStepForTable(table, sizes, activity, lightest));
  return h;
}

}  // namespace balls
