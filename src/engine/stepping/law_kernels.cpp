#include "engine/stepping/law_kernels.hpp"

namespace balls {
namespace {

// See isClear() in the kernels. It is negative where a ball may be within reach of two opposite walls.
layout::int2 clearOfWalls(const FrameState& frame, Law law) {
  const layout::Step step = frame.nextStep();
  const double radius = frame.sizes().maxRadius;
  const double reach =
      1.001 * (radius + std::max<double>(law <= Law::contact ? step.maxGap : 0, KEPT_GAP * radius));
  const double closing = glm::length(frame.trend().wallSpeed) * frame.trend().seconds;
  const auto clear = [&](std::uint32_t axis, double ticksPerMetre) {
    return (step.walls & axis) != 0
               ? static_cast<std::int32_t>(std::max(WALL_TICKS - (reach + closing) * ticksPerMetre, -1.0))
               : INT32_MAX;
  };
  return {clear(WALLS_X, step.ticksPerMetre.x), clear(WALLS_Y, step.ticksPerMetre.y)};
}

KernelFeatures featuresBetweenBalls(const FrameState& frame, Law law, Observers observers) {
  if (law > Law::contact) return {law};
  return {law, !frame.materials().empty() || frame.store().features().hasForces,
          observers.histories != nullptr || observers.recorder != nullptr};
}

KernelFeatures featuresWithSurfaces(KernelFeatures features, const FrameState& frame, layout::int2 clear) {
  const Components& components = frame.components();
  features.belts =
      features.law == Law::contact && (components.hasBelts() || frame.settings().belts().fastest() > 0);
  const bool isNarrow = features.law == Law::contact && components.empty() && std::min(clear.x, clear.y) < 0;
  features.materials |= components.hasBodies();
  features.extras |=
      isNarrow || components.isGrowing() || components.hasArcs() || !components.rules().empty();
  features.components = components.preamble();
  return features;
}

// Only a GPU has code for hubs, and its registers would cost a pile without any a tenth of its speed.
std::string_view tilesOf(const FrameState& frame, Law law) {
  const SizeStatistics& sizes = frame.sizes();
  const bool hasHubs =
      law == Law::contact && frame.device().tuning().groupSize > 1 && sizes.maxRadius > 8 * sizes.minRadius;
  return hasHubs ? "TILES\n#define WITH_HUBS" : "TILES";
}

Kernel cellKernel(Device& device, KernelFeatures features, std::string_view members, BuildHints hints = {}) {
  return {device, "collide_balls.cl", "collideBalls",
          fmt::format("{}{}#define CELL_OF_{}", features.preamble(), tileLimits(device.tuning()), members),
          hints};
}

}  // namespace

Launch wallLaunch(const Device& device, std::uint32_t ballCount) {
  return device.spread(ballCount, std::size_t{device.info().computeUnits} * 8);
}

LawKernels::LawKernels(const System& system, Law law, const StatusBuffer& status, Observers observers)
    : system_(system),
      status_(status),
      observers_(observers),
      clear_(clearOfWalls(system, law)),
      betweenBalls_(featuresBetweenBalls(system, law, observers)),
      withSurfaces_(featuresWithSurfaces(betweenBalls_, system, clear_)),
      gathers_(law == Law::contact && !components_.empty() && device_.tuning().gatheringGroupsPerUnit > 0),
      walls_(device_, "collide_walls.cl", "collideWalls",
             withSurfaces_.preamble() + (gathers_ ? "#define GATHERS" : "") +
                 (state_.balls.features().hasLiquid ? "\n#define WITH_LIQUID" : ""),
             gathers_ ? device_.tuning().gatheringBuild : BuildHints{}),
      rounds_(cellKernel(device_, withSurfaces_, "TOUCHES", device_.tuning().roundsBuild)),
      tiles_(cellKernel(device_, betweenBalls_, tilesOf(system, law))),
      outliers_(cellKernel(device_, complete_, "OUTLIERS")),
      tournament_(cellKernel(device_, complete_, "PAIRS")) {}

auto LawKernels::solverArguments(const layout::Step& step, KernelFeatures features, bool withIds,
                                 bool meetsSurfaces, bool withLog) const {
  const BallBuffers& balls = state_.balls.buffers();
  const bool hasHistories = observers_.histories != nullptr,
             hasRules = features.law <= Law::contact && meetsSurfaces;
  const auto log = withLog ? broadphase_.contacts().logArguments() : std::tuple<BufferRef, std::uint32_t>();
  const ImpactRecorder recorder = observers_.recorder != nullptr ? *observers_.recorder : ImpactRecorder();
  std::optional<std::tuple<Journal, layout::Hearing, BufferRef, BufferRef, BufferRef, BufferRef, BufferRef,
                           std::uint32_t>>
      extras;
  if (features.extras)
    extras = {hasHistories ? observers_.histories->journal() : Journal(),
              recorder.hearing,
              recorder.sounds,
              hasRules ? components_.rules().rows() : BufferRef(),
              state_.hitList.buffer(),
              balls.colours,
              balls.deferredEdits,
              rulesHaltAmong(step.count) ? 1U : 0U};
  // Only collideWalls comes before an early turn of the mechanism.
  const Mechanism& mechanism = state_.mechanism;
  std::optional<BufferRef> blows;
  if (features.materials)
    blows = mechanism.isEarly() && !(meetsSurfaces && withLog) ? BufferRef() : mechanism.blows();
  return std::tuple(
      step,
      balls.solverArguments(withIds || mechanism.hasTiedBalls() || hasHistories || step.mayRemove != 0, true,
                            meetsSurfaces),
      BufferRef(status_), log, BufferRef(state_.epoch.leftovers), system_.model.materials.arguments(), blows,
      extras);
}

void LawKernels::collideWalls(const layout::Step& step, const DisplacementCheck& displacementCheck) {
  const bool hasComponents = !components_.empty();
  if (!hasComponents && step.walls == 0) return;
  const std::size_t gatheringGroups =
      std::size_t{device_.info().computeUnits} * device_.tuning().gatheringGroupsPerUnit;
  walls_.run(gathers_ ? device_.spread(step.count, gatheringGroups) : wallLaunch(device_, step.count),
             solverArguments(step, withSurfaces_, hasComponents, true, true), displacementCheck, clear_,
             components_.arguments(state_.mechanism.movers()));
}

void LawKernels::collideBalls(const layout::Step& step, const layout::Cell& cell,
                              const layout::Search& search) {
  const Law law = betweenBalls_.law;
  if (broadphase_.kind() == Partition::pairs)
    return tournament_.run(device_.spread(cell.size), solverArguments(step, complete_, true, false, true),
                           cell, broadphase_.tournament());
  if (law == Law::elastic) return collideInRounds(step, cell, search);
  tiles_.run(
      device_.spreadByGroup(cell.size), solverArguments(step, betweenBalls_, law == Law::relax, false), cell,
      broadphase_.lists().tiles(), broadphase_.lists().pairs(),
      law == Law::contact ? broadphase_.contacts().contacts(broadphase_.progress().side) : BufferRef());
}

void LawKernels::collideInRounds(const layout::Step& step, const layout::Cell& cell,
                                 const layout::Search& search) {
  const PairLists& lists = broadphase_.lists();
  using Tiles = std::tuple<BufferRef, BufferRef, BufferRef>;
  rounds_.run(device_.spreadByGroup(cell.size),
              solverArguments(step, withSurfaces_, !components_.empty(), true), cell,
              cell.size > 0 ? Tiles(lists.tiles(), lists.pairs(), lists.sinces()) : Tiles(),
              broadphase_.bins().arguments(search, state_.balls.sortedPositions()), clear_,
              components_.arguments(state_.mechanism.movers()));
}

void LawKernels::collideOutliers(const layout::Step& step, const layout::Search& search) {
  outliers_.run(device_.spreadByGroup(1), solverArguments(step, complete_, true, false),
                broadphase_.bins().arguments(search, state_.balls.sortedPositions()),
                broadphase_.lists().outliers());
}

void LawKernels::buildCells() {
  if (betweenBalls_.law == Law::contact) tiles_.fitted(device_.spreadByGroup(1));
  if (state_.balls.count() <= maxBallsInTournament) tournament_.fitted(device_.spread(1));
}

void LawKernels::surveyPairs(const layout::Step& step, double displacement) {
  Kernel(device_, "broadphase/survey_pairs.cl", "surveyPairs", complete_.preamble())
      .run(device_.spread(step.count), solverArguments(step, complete_, true, false),
           broadphase_.bins().arguments({.displacement = static_cast<float>(displacement)}, {}));
}

}  // namespace balls
