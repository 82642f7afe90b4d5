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

Kernel cellKernel(Device& device, const std::string& preamble, std::string_view members,
                  BuildHints hints = {}) {
  return {device, "collide_balls.cl", "collideBalls",
          fmt::format("{}{}#define CELL_OF_{}", preamble, tileLimits(device.tuning()), members), hints};
}

BallBuffers ballsForLaw(const LawTarget& target, bool withIds, bool meetsSurfaces) {
  const BallBuffers& all = target.state.buffers();
  BallBuffers balls = all.forStep(withIds || target.step.mayRemove != 0);
  balls.properties = all.properties;
  balls.kinds = all.kinds;
  if (meetsSurfaces) balls.previousPositions = all.previousPositions;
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
             gathers_ ? device.tuning().gatheringBuild : BuildHints{}),
      narrowWalls_(device, "collide_walls.cl", "collideWalls",
                   matter + preambleOf(law, observer, ear) + "#define NARROW_WORLD\n"),
      touches_(cellKernel(device,
                          matter + preambleOf(law, observer, ear) + (hasRules_ ? "#define RULES\n" : "") +
                              components.preamble(),
                          "TOUCHES", device.tuning().roundsBuild)),
      tiles_(cellKernel(device, matter + preambleOf(law, observer, ear), "TILES")),
      outliers_(cellKernel(device, matter + preambleOf(law, observer, ear), "OUTLIERS")),
      pairs_(cellKernel(device, matter + preambleOf(law, observer, ear), "PAIRS")) {}

std::tuple<std::optional<Journal>, std::optional<std::tuple<layout::Hearing, RawBuffer>>>
LawKernels::witnesses() const {
  return {observer_ != nullptr ? std::optional(observer_->journal()) : std::nullopt,
          ear_ != nullptr ? std::optional(std::tuple(ear_->hearing, ear_->sounds)) : std::nullopt};
}

auto LawKernels::surroundings(const LawTarget& target) const {
  const Components& components = target.components;
  // Among a few balls a new size comes in the step of the hit. In a crowd that would end every epoch at once.
  constexpr std::uint32_t fewBalls = 256;
  std::optional<std::tuple<RawBuffer, RawBuffer, RawBuffer, std::uint32_t>> rules;
  if (hasRules_)
    rules = {components.rules().rows(), target.state.buffers().colours, target.state.buffers().fates,
             target.step.count <= fewBalls ? 1U : 0U};
  return std::tuple(clearOfWalls(target),
                    components.empty() ? std::nullopt : std::optional(components.arguments()),
                    components.empty() ? std::optional(layout::uint2{}) : std::nullopt, witnesses(), rules);
}

void LawKernels::collideWalls(const LawTarget& target, const StrayCheck& strayCheck) {
  const layout::Step& step = target.step;
  const bool hasComponents = !target.components.empty();
  if (!hasComponents && step.walls == 0) return;
  const layout::int2 clear = clearOfWalls(target);
  const BallBuffers balls = ballsForLaw(target, observer_ != nullptr || hasComponents, true);
  const std::size_t gatheringGroups =
      std::size_t{device_->info().computeUnits} * device_->tuning().gatheringGroupsPerUnit;
  (!hasComponents && law_ == Law::contact && std::min(clear.x, clear.y) < 0 ? narrowWalls_ : walls_)
      .run(gathers_ ? device_->spread(step.count, gatheringGroups) : wallLaunch(*device_, step.count),
           target.arguments(balls), strayCheck, surroundings(target));
}

void LawKernels::collideBalls(const LawTarget& target, const layout::Cell& cell,
                              const layout::Search& search) {
  const Broadphase& broadphase = target.broadphase;
  if (broadphase.kind() == Partition::pairs)
    return pairs_.run(device_->spread(cell.size), target.arguments(), cell, broadphase.tournament(),
                      witnesses());
  if (law_ == Law::elastic) return collideTouches(target, cell, search);
  const PairLists& lists = broadphase.lists();
  const RawBuffer& contacts = broadphase.contacts().contacts(broadphase.progress().side);
  const BallBuffers balls = ballsForLaw(target, observer_ != nullptr || law_ == Law::relax, false);
  tiles_.run(device_->spreadByGroup(cell.size), target.arguments(balls, false), cell, lists.tiles(),
             lists.pairs(), law_ == Law::contact ? contacts : RawBuffer(), witnesses());
}

void LawKernels::collideTouches(const LawTarget& target, const layout::Cell& cell,
                                const layout::Search& search) {
  const Broadphase& broadphase = target.broadphase;
  const PairLists& lists = broadphase.lists();
  using Tiles = std::tuple<RawBuffer, RawBuffer, RawBuffer>;
  const BallBuffers balls = ballsForLaw(target, observer_ != nullptr || !target.components.empty(), true);
  touches_.run(device_->spreadByGroup(cell.size), target.arguments(balls, false), cell,
               cell.size > 0 ? Tiles(lists.tiles(), lists.pairs(), lists.sinces()) : Tiles(),
               broadphase.bins().arguments(search, target.state.sortedPositions()), surroundings(target));
}

void LawKernels::buildCells(const LawTarget& target) {
  const RawBuffer none;
  const Launch one = device_->spreadByGroup(1);
  if (law_ == Law::contact)
    tiles_.run(one, target.arguments(), layout::Cell{}, none, none, none, witnesses());
  if (target.state.count() <= mostBallsInTournament)
    pairs_.run(one, target.arguments(), layout::Cell{}, none, witnesses());
}

void LawKernels::collideOutliers(const LawTarget& target, const layout::Search& search) {
  outliers_.run(device_->spreadByGroup(1), target.arguments(),
                target.broadphase.bins().arguments(search, target.state.sortedPositions()),
                target.broadphase.lists().outliers(), witnesses());
}

}  // namespace balls
