#include "engine/stepping/law_kernels.hpp"

#include <algorithm>

namespace balls {
namespace {

std::string preambleOf(Law law, const StepObserver* observer, const Ear* ear) {
  constexpr std::array names{"ELASTIC", "CONTACT", "SURVEY", "RELAX"};
  return fmt::format("#define LAW LAW_{}\n{}{}", names.at(static_cast<std::size_t>(law)),
                     observer != nullptr ? "#define HISTORIES\n" : "",
                     ear != nullptr ? "#define SOUND\n" : "");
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
                       const std::string& matter, const Ear* ear)
    : device_(&device),
      law_(law),
      observer_(observer),
      ear_(ear),
      gathers_(law == Law::contact && !components.empty() && device.tuning().gatheringGroupsPerUnit > 0),
      hasRules_(law <= Law::contact && !components.rules().empty()),
      walls_(device, "collide_walls.cl", "collideWalls",
             matter + preambleOf(law, observer, ear) + (gathers_ ? "#define GATHERS\n" : "") +
                 (hasRules_ ? "#define RULES\n" : "") + components.preamble(),
             gathers_ ? device.tuning().gatheringOptions : ""),
      narrowWalls_(device, "collide_walls.cl", "collideWalls",
                   matter + preambleOf(law, observer, ear) + "#define NARROW_WORLD\n"),
      tiles_(cellKernel(device, matter + preambleOf(law, observer, ear), "TILES")),
      outliers_(cellKernel(device, matter + preambleOf(law, observer, ear), "OUTLIERS")),
      pairs_(cellKernel(device, matter + preambleOf(law, observer, ear), "PAIRS")) {}

std::tuple<std::optional<Journal>, std::optional<std::tuple<layout::Hearing, RawBuffer>>>
LawKernels::witnesses() const {
  return {observer_ != nullptr ? std::optional(observer_->journal()) : std::nullopt,
          ear_ != nullptr ? std::optional(std::tuple(ear_->hearing, ear_->sounds)) : std::nullopt};
}

void LawKernels::collideWalls(const LawTarget& target, const Components& components,
                              const StrayCheck& strayCheck, const RawBuffer& wallImpulses) {
  const layout::Step& step = target.step;
  const layout::int2 clear = clearOfWalls(target);
  BallBuffers balls = ballsForLaw(target, observer_ != nullptr || !components.empty());
  balls.previousPositions = target.state.buffers().previousPositions;
  const std::size_t gatheringGroups =
      std::size_t{device_->info().computeUnits} * device_->tuning().gatheringGroupsPerUnit;
  // Among a few balls a new size comes in the step of the hit. In a crowd that would end every epoch at once.
  constexpr std::uint32_t fewBalls = 256;
  std::optional<std::tuple<RawBuffer, RawBuffer, RawBuffer, std::uint32_t>> rules;
  if (hasRules_)
    rules = {components.rules().rows(), target.state.buffers().colours, target.state.buffers().fates,
             step.count <= fewBalls ? 1U : 0U};
  const auto launch = [&](Kernel& kernel, const auto& componentArguments) {
    kernel.run(gathers_ ? device_->spread(step.count, gatheringGroups) : wallLaunch(*device_, step.count),
               target.arguments(balls), strayCheck, wallImpulses, clear, componentArguments, witnesses(),
               rules);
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
                      witnesses());
  const PairLists& lists = broadphase.lists();
  const RawBuffer none;
  const RawBuffer& contacts = broadphase.contacts().contacts(broadphase.progress().side);
  const RawBuffer& keys = lists.keys();
  const BallBuffers balls = ballsForLaw(target, observer_ != nullptr || law_ == Law::relax);
  tiles_.run(device_->spreadByGroup(cell.size), target.arguments(balls, false), cell, lists.tiles(),
             lists.pairs(), law_ == Law::elastic ? keys : none, law_ == Law::contact ? contacts : none,
             witnesses());
}

void LawKernels::buildCells(const LawTarget& target) {
  const RawBuffer none;
  const Launch one = device_->spreadByGroup(1);
  tiles_.run(one, target.arguments(), layout::Cell{}, none, none, none, none, witnesses());
  if (target.state.count() <= mostBallsInTournament)
    pairs_.run(one, target.arguments(), layout::Cell{}, none, witnesses());
}

void LawKernels::collideOutliers(const LawTarget& target, const layout::Search& search) {
  outliers_.run(device_->spreadByGroup(1), target.arguments(),
                target.broadphase.bins().arguments(search, target.state.sortedPositions()),
                target.broadphase.lists().outliers(), witnesses());
}

}  // namespace balls
