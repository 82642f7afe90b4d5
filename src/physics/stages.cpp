#include "physics/stages.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace balls {
namespace {

// In diameters. A gas moves fast and gains from sorting seldom; a pile barely moves, and gains from tight
// bins.
double skinFor(const BallFeatures& features) {
  return features.contacts ? 0.4 : 1.2;
}

std::string preamble(std::string_view law, std::string_view cells) {
  return fmt::format("#define LAW {}\n#define CELLS_OF_{}", law, cells);
}

}  // namespace

Stages::LawKernels::LawKernels(Device& device, std::string_view name)
    : law(name),
      walls(device, "collide_walls.cl", "collideWalls"),
      pairs(device, "collide_balls.cl", "collideBalls", preamble(law, "PAIRS")),
      blocks(device, "collide_balls.cl", "collideBalls", preamble(law, "BLOCKS")),
      largeBlocks(device, "collide_balls.cl", "collideBalls", preamble(law, "LARGE_BLOCKS")) {}

Stages::Stages(Device& device, Components components)
    : device_(&device),
      move_(device, "move.cl", "move"),
      laws_{
          {{device, "LAW_ELASTIC"}, {device, "LAW_CONTACT"}, {device, "LAW_SURVEY"}, {device, "LAW_RELAX"}}},
      components_(device, {}, {}),
      bins_(device),
      halts_(device, EPOCH_STEPS + 1) {
  setComponents(std::move(components));
}

void Stages::setComponents(Components components) {
  components_ = std::move(components);
  for (LawKernels& kernels : laws_) {
    kernels.walls = Kernel(*device_, "collide_walls.cl", "collideWalls",
                           fmt::format("#define LAW {}\n{}", kernels.law, components_.preamble()));
  }
}

void Stages::partition(const Settings& settings, const BallStore& store) {
  const GridPartition grid =
      partitionGrid(settings, store.census(), store.count(), skinFor(store.features()));
  const Partition kind = choosePartition(settings.partition, store.count(), grid);
  const PairsPartition pairs = partitionPairs(kind == Partition::pairs ? store.count() : 0);
  kind_ = kind;
  cells_ = kind == Partition::pairs ? pairs.cells : grid.cells;
  pairs_ = Buffer(*device_, pairs.pairs);
  slack_ = grid.slack;
  bins_.setGrid(grid);
}

Launch Stages::wallLaunch(std::uint32_t ballCount) const {
  return device_->spread(ballCount, std::size_t{device_->info().computeUnits} * 16);
}

Launch Stages::cellLaunch(const layout::Cell& cell) const {
  if (cell.levelIndex > 0) return device_->spreadByGroup(cell.size);
  // A block is several balls' worth of work, so a CPU can afford shorter runs of them.
  return device_->spread(device_->groupSize() == 1 && kind_ == Partition::grid ? std::size_t{6} * cell.size
                                                                               : cell.size);
}

std::size_t Stages::tallyCount(std::uint32_t ballCount) const {
  std::size_t count = wallLaunch(ballCount).items();
  for (const layout::Cell& cell : cells_) {
    const Launch launch = cellLaunch(cell);
    count = std::max(count, cell.levelIndex == 0 ? launch.items() : launch.groups);
  }
  return count;
}

void Stages::move(const BallStore& store, const layout::Step& step) {
  move_.run(device_->spread(step.count), step, store.buffers().arguments(), halts_);
  components_.move(step, halts_);
}

void Stages::collideWalls(Law law, const BallStore& store, const layout::Step& step,
                          const Buffer<layout::Tally>& tallies) {
  const auto clear = [&](std::uint32_t axis, double ticksPerMetre) {
    const double reach = 1.001 * (store.census().maxRadius + step.reach) * ticksPerMetre;
    return (step.walls & axis) != 0 ? static_cast<std::int32_t>(std::max(WALL_TICKS - reach, -1.0))
                                    : INT32_MAX;
  };
  const auto launch = [&](const auto& components) {
    laws_.at(static_cast<std::size_t>(law))
        .walls.run(wallLaunch(step.count), step, store.buffers().arguments(), halts_, tallies,
                   layout::int2{clear(WALLS_X, step.ticksPerMetre.x), clear(WALLS_Y, step.ticksPerMetre.y)},
                   components);
  };
  if (!components_.empty()) {
    launch(components_.arguments());
  } else if (step.walls != 0) {
    launch(std::uint32_t{0});
  }
}

void Stages::sortIfDue(BallStore& store, const layout::Step& step, double travel) {
  drift_ += travel;
  if (kind_ == Partition::grid && 2 * drift_ + step.reach > slack_) sort(store, step);
}

void Stages::sort(BallStore& store, const layout::Step& step) {
  bins_.sort(store, step);
  drift_ = 0;
}

void Stages::collideBalls(Law law, const BallStore& store, const layout::Step& step,
                          const Buffer<layout::Tally>& tallies) {
  LawKernels& kernels = laws_.at(static_cast<std::size_t>(law));
  const bool pairs = kind_ == Partition::pairs;
  for (layout::Cell cell : cells_) {
    cell.margin = static_cast<float>(drift_);
    Kernel& gridKernel = cell.levelIndex == 0 ? kernels.blocks : kernels.largeBlocks;
    (pairs ? kernels.pairs : gridKernel)
        .run(cellLaunch(cell), step, store.buffers().arguments(), halts_, tallies, cell,
             pairs ? pairs_ : bins_.starts(), bins_.levels());
  }
}

std::optional<std::uint32_t> Stages::takeHalt() {
  const std::vector<std::uint32_t> flags = halts_.read(halts_.size());
  const auto first = std::ranges::find(flags, 1U);
  if (first == flags.end()) return {};
  halts_.clear();
  return static_cast<std::uint32_t>(first - flags.begin());
}

void Stages::transfer(const Archive& archive, std::uint32_t slots) {
  archive.value("drift", drift_);
  bins_.transfer(archive, slots);
  components_.transfer(archive);
}

}  // namespace balls
