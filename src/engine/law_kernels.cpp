#include "engine/law_kernels.hpp"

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
  return balls;
}

}  // namespace

Launch wallLaunch(const Device& device, std::uint32_t ballCount) {
  return device.spread(ballCount, std::size_t{device.info().computeUnits} * 8);
}

LawKernels::LawKernels(Device& device, Law law, const Components& components, const StepObserver* observer)
    : device_(&device),
      law_(law),
      observer_(observer),
      walls_(device, "collide_walls.cl", "collideWalls", preambleOf(law, observer) + components.preamble(),
             law == Law::contact ? device.tuning().fewRegisters : ""),
      tiles_(cellKernel(device, preambleOf(law, observer), "TILES")),
      outliers_(cellKernel(device, preambleOf(law, observer), "OUTLIERS")),
      pairs_(cellKernel(device, preambleOf(law, observer), "PAIRS")) {}

std::optional<Journal> LawKernels::journal() const {
  return observer_ != nullptr ? std::optional(observer_->journal()) : std::nullopt;
}

void LawKernels::collideWalls(const LawTarget& target, const Components& components,
                              const StrayCheck& strayCheck, const RawBuffer& wallImpulses) {
  const layout::Step& step = target.step;
  const auto clear = [&](std::uint32_t axis, double ticksPerMetre) {
    const double reach = 1.001 * (target.state.sizes().maxRadius + step.reach) * ticksPerMetre;
    return (step.walls & axis) != 0 ? static_cast<std::int32_t>(std::max(WALL_TICKS - reach, -1.0))
                                    : INT32_MAX;
  };
  BallBuffers balls = ballsForLaw(target, observer_ != nullptr || !components.empty());
  balls.previousPositions = target.state.buffers().previousPositions;
  const auto launch = [&](const auto& componentArguments) {
    walls_.run(wallLaunch(*device_, step.count), solverArguments(target, balls), strayCheck, wallImpulses,
               layout::int2{clear(WALLS_X, step.ticksPerMetre.x), clear(WALLS_Y, step.ticksPerMetre.y)},
               componentArguments, journal());
  };
  if (!components.empty()) {
    launch(components.arguments());
  } else if (step.walls != 0) {
    launch(std::uint32_t{0});
  }
}

void LawKernels::collideBalls(const LawTarget& target, const layout::Cell& cell) {
  const Broadphase& broadphase = target.broadphase;
  if (broadphase.kind() == Partition::pairs)
    return pairs_.run(device_->spread(cell.size), solverArguments(target), cell, broadphase.tournament(),
                      journal());
  const PairLists& lists = broadphase.lists();
  const RawBuffer none;
  const RawBuffer& contacts = broadphase.contacts().contacts(broadphase.progress().side);
  const RawBuffer& keys = lists.keys();
  const BallBuffers balls = ballsForLaw(target, observer_ != nullptr || law_ == Law::relax);
  const auto noLog = std::tuple(none, std::uint32_t{0});
  tiles_.run(device_->spreadByGroup(cell.size), solverArguments(target, balls, noLog), cell, lists.tiles(),
             lists.pairs(), law_ == Law::elastic ? keys : none, law_ == Law::contact ? contacts : none,
             journal());
}

void LawKernels::buildCells(const LawTarget& target) {
  const RawBuffer none;
  const Launch one = device_->spreadByGroup(1);
  tiles_.run(one, solverArguments(target), layout::Cell{}, none, none, none, none, journal());
  if (target.state.count() <= mostBallsInTournament)
    pairs_.run(one, solverArguments(target), layout::Cell{}, none, journal());
}

void LawKernels::collideOutliers(const LawTarget& target, const layout::Search& search) {
  outliers_.run(device_->spreadByGroup(1), solverArguments(target),
                target.broadphase.bins().arguments(search, target.state.sortedPositions()),
                target.broadphase.lists().outliers(), journal());
}

}  // namespace balls
