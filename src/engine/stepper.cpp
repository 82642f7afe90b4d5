#include "engine/stepper.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace balls {
namespace {

// In diameters. A pile barely moves, and gains from tight bins. A gas gains from sorting seldom, until the
// search of the fuller bins costs more.
double skinFor(const Device& device, const Settings& settings, const State& state) {
  if (state.features().contacts || state.count() == 0) return 0.3;
  const double ballsInBin = device.groupSize() == 1 ? 2.9 : 2.25;
  const double width = std::sqrt(ballsInBin * settings.area() / state.count());
  return std::clamp(width / (2 * state.sizes().levelRadii().front()) - 1, 0.7, 1.4);
}

glm::uvec2 tileFor(const Device& device, glm::uvec2 bins, const State& state) {
  // Waking a CPU's threads costs as much as a thousand balls do.
  if (device.groupSize() == 1) {
    return {bins.x,
            state.count() < 2000 ? bins.y : std::clamp(bins.y / (16 * device.info().computeUnits), 1U, 8U)};
  }
  // Whole rows take two launches in place of four, which pays while a group can take one at once.
  if (state.features().contacts)
    return bins.x <= 2 * device.groupSize() ? glm::uvec2(bins.x, 1) : glm::uvec2(0);
  const auto room = static_cast<double>(STRIP_BALLS_PER_LANE * device.groupSize());
  const double ballsInRow = static_cast<double>(state.count()) / bins.y;
  if (ballsInRow < 0.85 * room) return {bins.x, 1};
  // Just under two balls for each lane, in an even number of tiles so that a periodic row needs no wider last
  // one.
  const auto tiles = 2 * static_cast<std::uint32_t>(std::ceil(ballsInRow / (2 * 0.65 * room)));
  return {std::max(2U, (bins.x + tiles - 1) / tiles), 1};
}

bool isWitnessed(Law law) {
  return law == Law::elastic || law == Law::contact;
}

}  // namespace

Stepper::Stepper(Device& device, Components components)
    : device_(&device),
      move_(device, "move.cl", "move"),
      components_(std::move(components)),
      bins_(device),
      halts_(device, EPOCH_STEPS + 1) {
  chooseKernels();
}

void Stepper::chooseKernels() {
  laws_.clear();
  for (const char* name : {"ELASTIC", "CONTACT", "SURVEY", "RELAX"}) {
    const bool histories = observer_ != nullptr && isWitnessed(static_cast<Law>(laws_.size()));
    const std::string law =
        fmt::format("#define LAW LAW_{}\n{}", name, histories ? "#define HISTORIES\n" : "");
    const auto balls = [&](const char* cells) {
      return Kernel(*device_, "collide_balls.cl", "collideBalls",
                    fmt::format("{}#define CELLS_OF_{}", law, cells));
    };
    laws_.push_back({Kernel(*device_, "collide_walls.cl", "collideWalls", law + components_.preamble()),
                     balls("PAIRS"), balls("BLOCKS"), balls("TILES"), balls("LARGE_BLOCKS")});
  }
}

std::optional<Journal> Stepper::journalFor(Law law) const {
  return observer_ != nullptr && isWitnessed(law) ? std::optional(observer_->journal()) : std::nullopt;
}

void Stepper::setComponents(Components components) {
  components_ = std::move(components);
  chooseKernels();
}

void Stepper::setObserver(StepObserver* observer) {
  observer_ = observer;
  chooseKernels();
}

void Stepper::partition(const Settings& settings, const State& state) {
  const GridPartition grid =
      partitionGrid(settings, state.sizes(), state.count(), skinFor(*device_, settings, state),
                    [&](glm::uvec2 bins) { return tileFor(*device_, bins, state); });
  const Partition kind = choosePartition(settings.partition, state.count(), grid);
  const PairsPartition pairs = partitionPairs(kind == Partition::pairs ? state.count() : 0);
  kind_ = kind;
  cells_ = kind == Partition::pairs ? pairs.cells : grid.cells;
  pairs_ = Buffer(*device_, pairs.pairs);
  slack_ = grid.slack;
  bins_.setGrid(grid);
}

Launch Stepper::wallLaunch(std::uint32_t ballCount) const {
  return device_->spread(ballCount, std::size_t{device_->info().computeUnits} * 16);
}

Launch Stepper::cellLaunch(const layout::Cell& cell) const {
  return cell.levelIndex > 0 || cell.tile.x > 0 ? device_->spreadByGroup(cell.size)
                                                : device_->spread(cell.size);
}

std::size_t Stepper::tallyCount(std::uint32_t ballCount) const {
  std::size_t count = wallLaunch(ballCount).items();
  for (const layout::Cell& cell : cells_) {
    const Launch launch = cellLaunch(cell);
    count = std::max(count, cell.levelIndex == 0 ? launch.items() : launch.groups);
  }
  return count;
}

void Stepper::move(const State& state, const layout::Step& step) {
  move_.run(device_->spread(step.count), step, state.buffers().arguments(), halts_);
  components_.move(step, halts_);
}

void Stepper::collideWalls(Law law, const State& state, const layout::Step& step,
                           const Buffer<layout::CollisionCounters>& tallies) {
  const auto clear = [&](std::uint32_t axis, double ticksPerMetre) {
    const double reach = 1.001 * (state.sizes().maxRadius + step.reach) * ticksPerMetre;
    return (step.walls & axis) != 0 ? static_cast<std::int32_t>(std::max(WALL_TICKS - reach, -1.0))
                                    : INT32_MAX;
  };
  const auto launch = [&](const auto& components) {
    laws_.at(static_cast<std::size_t>(law))
        .walls.run(wallLaunch(step.count), step, state.buffers().arguments(), halts_, tallies,
                   layout::int2{clear(WALLS_X, step.ticksPerMetre.x), clear(WALLS_Y, step.ticksPerMetre.y)},
                   components, journalFor(law));
  };
  if (!components_.empty()) {
    launch(components_.arguments());
  } else if (step.walls != 0) {
    launch(std::uint32_t{0});
  }
}

void Stepper::sortIfDue(State& state, const layout::Step& step, double travel) {
  drift_ += travel;
  if (kind_ == Partition::grid && 2 * drift_ + step.reach > slack_) sort(state, step);
}

void Stepper::sort(State& state, const layout::Step& step) {
  bins_.sort(state, step);
  drift_ = 0;
}

void Stepper::collideBalls(Law law, const State& state, const layout::Step& step,
                           const Buffer<layout::CollisionCounters>& tallies) {
  LawKernels& kernels = laws_.at(static_cast<std::size_t>(law));
  const bool pairs = kind_ == Partition::pairs;
  for (layout::Cell cell : cells_) {
    cell.margin = static_cast<float>(drift_);
    Kernel& gridKernel = cell.levelIndex > 0 ? kernels.largeBlocks
                         : cell.tile.x > 0   ? kernels.tiles
                                             : kernels.blocks;
    (pairs ? kernels.pairs : gridKernel)
        .run(cellLaunch(cell), step, state.buffers().arguments(), halts_, tallies, cell,
             pairs ? pairs_ : bins_.starts(), bins_.levels(), journalFor(law));
  }
}

std::optional<std::uint32_t> Stepper::takeHalt() {
  const std::vector<std::uint32_t> flags = halts_.read(halts_.size());
  const auto first = std::ranges::find(flags, 1U);
  if (first == flags.end()) return {};
  halts_.clear();
  return static_cast<std::uint32_t>(first - flags.begin());
}

void Stepper::transfer(const Archive& archive, State& state, const layout::Step& step) {
  archive.value("drift", drift_);
  if (!bins_.transfer(archive, state.count())) sort(state, step);
  components_.transfer(archive);
}

}  // namespace balls
