#include "engine/stepping/law_kernels.hpp"

#include <algorithm>

namespace balls {
namespace {

std::string preambleOf(Law law, const StepObserver* observer) {
  constexpr std::array names{"ELASTIC", "CONTACT", "SURVEY", "RELAX"};
  return fmt::format("#define LAW LAW_{}\n{}", names.at(static_cast<std::size_t>(law)),
                     observer != nullptr ? "#define HISTORIES\n" : "");
}

Kernel cellKernel(Device& device, const std::string& preamble, std::string_view members) {
  return {device, "collide_balls.cl", "collideBalls",
          fmt::format("{}{}#define CELL_OF_{}", preamble, tileLimits(device.tuning()), members)};
}

BallBuffers ballsForLaw(const LawTarget& target, bool withIds) {
  const BallBuffers& all = target.state.buffers();
  BallBuffers balls = all.forStep(withIds || target.step.mayRemove != 0);
  balls.properties = all.properties;
  balls.kinds = all.kinds;
  return balls;
}

// See isClear() in the kernels. It is negative where a ball may be within reach of two opposite walls.
layout::int2 clearOfWalls(const LawTarget& target) {
  const layout::Step& step = target.step;
  const double radius = target.state.sizes().maxRadius;
  const double reach = 1.001 * (radius + std::max<double>(step.reach, KEPT_GAP * radius));
  const auto clear = [&](std::uint32_t axis, double ticksPerMetre) {
    return (step.walls & axis) != 0
               ? static_cast<std::int32_t>(std::max(WALL_TICKS - reach * ticksPerMetre, -1.0))
               : INT32_MAX;
  };
  return {clear(WALLS_X, step.ticksPerMetre.x), clear(WALLS_Y, step.ticksPerMetre.y)};
}

}  // namespace

Launch wallLaunch(const Device& device, std::uint32_t ballCount) {
  return device.spread(ballCount, std::size_t{device.info().computeUnits} * 8);
}

LawKernels::LawKernels(Device& device, Law law, const Components& components, const StepObserver* observer,
                       const std::string& matter)
    : device_(&device),
      law_(law),
      observer_(observer),
      gathers_(law == Law::contact && !components.empty() && device.tuning().gatheringGroupsPerUnit > 0),
      walls_(
          device, "collide_walls.cl", "collideWalls",
          matter + preambleOf(law, observer) + (gathers_ ? "#define GATHERS\n" : "") + components.preamble(),
          gathers_ ? device.tuning().gatheringOptions : ""),
      narrowWalls_(device, "collide_walls.cl", "collideWalls",
                   matter + preambleOf(law, observer) + "#define NARROW_WORLD\n"),
      tiles_(cellKernel(device, matter + preambleOf(law, observer), "TILES")),
      outliers_(cellKernel(device, matter + preambleOf(law, observer), "OUTLIERS")),
      pairs_(cellKernel(device, matter + preambleOf(law, observer), "PAIRS")) {}

std::optional<Journal> LawKernels::journal() const {
  return observer_ != nullptr ? std::optional(observer_->journal()) : std::nullopt;
}

void LawKernels::collideWalls(const LawTarget& target, const Components& components,
                              const StrayCheck& strayCheck, const RawBuffer& wallImpulses) {
  const layout::Step& step = target.step;
  const layout::int2 clear = clearOfWalls(target);
  BallBuffers balls = ballsForLaw(target, observer_ != nullptr || !components.empty());
  balls.previousPositions = target.state.buffers().previousPositions;
  const std::size_t gatheringGroups =
      std::size_t{device_->info().computeUnits} * device_->tuning().gatheringGroupsPerUnit;
  const auto launch = [&](Kernel& kernel, const auto& componentArguments) {
    kernel.run(gathers_ ? device_->spread(step.count, gatheringGroups) : wallLaunch(*device_, step.count),
               target.arguments(balls), strayCheck, wallImpulses, clear, componentArguments, journal());
  };
  if (!components.empty()) {
    launch(walls_, components.arguments());
  } else if (step.walls != 0) {
    launch(law_ == Law::contact && std::min(clear.x, clear.y) < 0 ? narrowWalls_ : walls_, std::uint32_t{0});
  }
}

void LawKernels::collideBalls(const LawTarget& target, const layout::Cell& cell) {
  const Broadphase& broadphase = target.broadphase;
  if (broadphase.kind() == Partition::pairs)
    return pairs_.run(device_->spread(cell.size), target.arguments(), cell, broadphase.tournament(),
                      journal());
  const PairLists& lists = broadphase.lists();
  const RawBuffer none;
  const RawBuffer& contacts = broadphase.contacts().contacts(broadphase.progress().side);
  const RawBuffer& keys = lists.keys();
  const BallBuffers balls = ballsForLaw(target, observer_ != nullptr || law_ == Law::relax);
  tiles_.run(device_->spreadByGroup(cell.size), target.arguments(balls, false), cell, lists.tiles(),
             lists.pairs(), law_ == Law::elastic ? keys : none, law_ == Law::contact ? contacts : none,
             journal());
}

void LawKernels::buildCells(const LawTarget& target) {
  const RawBuffer none;
  const Launch one = device_->spreadByGroup(1);
  tiles_.run(one, target.arguments(), layout::Cell{}, none, none, none, none, journal());
  if (target.state.count() <= mostBallsInTournament)
    pairs_.run(one, target.arguments(), layout::Cell{}, none, journal());
}

void LawKernels::collideOutliers(const LawTarget& target, const layout::Search& search) {
  outliers_.run(device_->spreadByGroup(1), target.arguments(),
                target.broadphase.bins().arguments(search, target.state.sortedPositions()),
                target.broadphase.lists().outliers(), journal());
}

}  // namespace balls
