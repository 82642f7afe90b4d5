#include "engine/broadphase/broadphase.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include "layouts/step.h"

namespace balls {
namespace {

constexpr std::uint32_t neitherSide = 2;

// Enough for a layer of the smallest balls along every wall, and then some. It grows if it is half used.
std::size_t firstLogRoom(const Settings& settings, const BallStore& store, Partition kind) {
  const double count = store.count();
  const double alongWalls = (settings.size.x + settings.size.y) / store.sizes().minRadius;
  const double others = kind == Partition::pairs ? 4 * count : store.features().traced ? count / 16 : 0;
  return std::bit_ceil(static_cast<std::size_t>(std::min(alongWalls, 2 * count) + others) + 1024);
}

}  // namespace

void Broadphase::partition(const Settings& settings, BallStore& store, const layout::Step& step) {
  const bool contacts = store.features().contacts;
  const Partition kind = choosePartition(settings.partition, store.count());
  if (contacts && hasContacts_ && kind != kind_) {
    contacts_.write(store, step.stamp, progress_.side, contacts_.read(store, step.stamp, progress_.side),
                    kind == Partition::grid);
  }
  kind_ = kind;
  const double count = store.count();
  if (contacts != hasContacts_ || count > 1.2 * plan_.count || count <= 0.8 * plan_.count ||
      maxGapOf(store.sizes(), contacts) != maxGap_) {
    hasContacts_ = contacts;
    replan(settings, store);
  }
  layOut(settings, store);
  sort(store, step);
}

void Broadphase::replan(const Settings& settings, const BallStore& store) {
  folds_ = foldsFor(settings, store.sizes(), store.count(), device_->tuning());
  plan_ = planGrid(folded(settings, folds_), store.sizes(), store.count(), hasContacts_, device_->tuning());
}

bool Broadphase::setAttraction(const BallStore& store, const AttractionSummary& attraction) {
  if (hasHardPairs_ && !attraction.hasHardPairs) store.buffers().contactChains.clear();
  const NeighbourLists::Reach reach{attraction.cutoff, attraction.range, attraction.liquid.radius,
                                    attraction.liquid.hasSolids};
  const bool changes = reach != reach_ || attraction.hasHardPairs != hasHardPairs_;
  reach_ = reach;
  hasHardPairs_ = attraction.hasHardPairs;
  return changes;
}

void Broadphase::layOut(const Settings& settings, const BallStore& store) {
  GridPartition grid = partitionGrid(folded(settings, folds_), store.sizes(), plan_, hasContacts_);
  for (layout::Level& level : grid.levels)
    std::tie(level.foldsX, level.foldsY) = std::tie(folds_.x, folds_.y);
  const PairsPartition pairs = partitionPairs(kind_ == Partition::pairs ? store.count() : 0);
  cells_ = kind_ == Partition::pairs ? pairs.cells : grid.cells;
  tournament_ = Buffer(*device_, pairs.pairs);
  maxGap_ = grid.maxGap;
  neighbours_.layOut(store, reach_);
  sortDisplacement_ =
      device_->tuning().gasSortDisplacement * std::max(2 * store.sizes().meanRadius(), plan_.binHeight / 3);
  if (lists_.setGrid(grid, store.count(), hasContacts_ ? Listing::near : Listing::touched))
    bins_.setLevels(lists_.levels());
  if (hasContacts_) {
    contacts_.reserve(lists_.pairs().size(), firstLogRoom(settings, store, kind_));
  } else {
    contacts_.release();
  }
}

void Broadphase::sort(BallStore& store, layout::Step step) {
  step.index = 0;
  step.mayRemove = 1;
  scratch_.clear();
  bins_.sort(store, step, scratch_, lists_.allotment());
  store.sortedPositions().copyBytesFrom(store.buffers().positions, store.count() * sizeof(layout::int2));
  progress_.displacement = progress_.rise = progress_.skin = 0;
}

void Broadphase::adapt(const Settings& settings, BallStore& store, const layout::Step& step,
                       const EpochReport& report, double displacement) {
  // Lists that go stale in a step waste the launches after it, so they are renewed a little early.
  if (hasSkin()) progress_.displacement = displacement * 1.25;
  if (!hasContacts_) return;
  // Which contacts found no room is a matter of chance, so all go, and the run still repeats.
  if (report.maxLogged > contacts_.logRoom()) contacts_.forgetLog(store);
  contacts_.reserve(0, std::bit_ceil(std::size_t{2} * report.maxLogged));
  const GridPlan fitting = withFittingTiles(plan_, folded(settings, folds_), report.maxPairs,
                                            report.maxMembers, device_->tuning());
  if (std::exchange(plan_, fitting) == fitting) return;
  layOut(settings, store);
  sort(store, step);
}

void Broadphase::beginStep(const StepPlan& plan, double h) {
  progress_.displacement += plan.likelySpeed * h;
  if (kind_ == Partition::grid) progress_.rise += plan.risingSpeed * h;
  progress_.sorts = kind_ == Partition::grid && (hasSkin() ? progress_.displacement >= progress_.skin / 2
                                                           : progress_.displacement > sortDisplacement_);
}

DisplacementCheck Broadphase::displacementCheck(const BallStore& store, const StepPlan& plan) const {
  if (kind_ == Partition::pairs || progress_.sorts || plan.followsOutliers()) return {};
  return {store.sortedPositions(),
          {static_cast<float>(hasSkin() ? progress_.skin / 2 : progress_.displacement),
           static_cast<float>(progress_.rise), hasSkin() ? 1U : 0U}};
}

// To the search, a displacement of 0 means that the balls have only just been sorted.
layout::Search Broadphase::searchOf(const StepPlan& plan) const {
  // A ball that an impact has only shifted should not be taken for an outlier.
  const double displacement = neighbours_.isOn()
                                  ? progress_.skin / 2
                                  : progress_.displacement + (plan.followsOutliers() ? maxGap_ / 2 : 0);
  return {.maxGap = static_cast<float>(hasContacts_ ? progress_.skin : maxGap_),
          .displacement = progress_.sorts ? 0 : std::max(static_cast<float>(displacement), 1e-30F),
          .ordinarySpeed = static_cast<float>(std::min(plan.ordinarySpeed, 1e18)),
          .outlierRoom = plan.followsOutliers() ? lists_.outlierRoom() : 0};
}

layout::Search Broadphase::searchAfterImpacts(const StepPlan& plan) const {
  layout::Search search = searchOf(plan);
  if (hasContacts_) search.displacement = static_cast<float>(progress_.skin / 2 + std::abs(progress_.rise));
  if (kind_ == Partition::pairs) search.displacement = 1e18F;  // a tournament never sorts
  return search;
}

void Broadphase::listPairs(BallStore& store, const layout::Step& step, const StepPlan& plan,
                           const StatusBuffer& status) {
  if (kind_ == Partition::pairs) return;
  if (progress_.sorts) {
    bins_.sort(store, step, status, lists_.allotment());
    progress_.swapped = !progress_.swapped;
    progress_.displacement = progress_.rise = 0;
    if (hasSkin()) progress_.skin = std::min(plan.skin, maxGap_);
    if (keepsLists()) progress_.side = 1 - progress_.side;
    neighbours_.list(step, store.buffers().arguments(), status, bins_, store.sortedPositions(),
                     progress_.skin);
  }
  if (hasHardPairs_ && (progress_.sorts || !hasContacts_)) search(store, step, plan, status);
}

void Broadphase::search(const BallStore& store, const layout::Step& step, const StepPlan& plan,
                        const StatusBuffer& status) {
  lists_.find(hasContacts_ ? Listing::near : Listing::touched, step, store.buffers().arguments(), status,
              bins_, searchOf(plan), store.sortedPositions(), progress_.side);
  if (hasContacts_) contacts_.keep(step, store.buffers().arguments(), status, lists_, progress_.side);
}

void Broadphase::relistPairs(BallStore& store, const layout::Step& step, const StepPlan& plan,
                             const StatusBuffer& status, const layout::StepFlags& flags) {
  if (flags.stale != 0) {
    progress_.sorts = true;
    return listPairs(store, step, plan, status);
  }
  growLists(flags.outliers);
  bins_.allot(step, status, lists_.allotment());
  search(store, step, plan, status);
}

void Broadphase::growLists(std::uint32_t outliers) {
  lists_.grow(outliers);
  bins_.setLevels(lists_.levels());
  if (hasContacts_) contacts_.reserve(lists_.pairs().size(), 0);
}

void Broadphase::searchAndWait(const BallArguments& balls, layout::Step step, double reach,
                               std::uint32_t side) {
  step.index = 0;
  step.mayRemove = 1;
  while (true) {
    scratch_.clear();
    bins_.allot(step, scratch_, lists_.allotment());
    lists_.find(Listing::near, step, balls, scratch_, bins_, {.maxGap = static_cast<float>(reach)}, {}, side);
    if (scratch_.get(0).steps[1].full == 0) return;
    growLists(0);
  }
}

void Broadphase::listOverlaps(const BallStore& store, const layout::Step& step) {
  if (kind_ == Partition::grid) searchAndWait(store.buffers().arguments(), step, 0, neitherSide);
}

void Broadphase::rewindTo(const Progress& progress, BallStore& store) {
  if (progress.swapped != progress_.swapped) store.swap();
  progress_ = progress;
}

// The kept lists are not saved. They follow from where the balls were sorted, and are made again from that.
void Broadphase::transfer(const Archive& archive, const Settings& settings, BallStore& store,
                          const layout::Step& step) {
  std::vector<GridPlan> saved{plan_};
  std::vector<glm::uvec2> folds{folds_};
  auto logRoom = contacts_.logRoom();
  std::vector<ContactRow> rows;
  if (!archive.isRestoring()) rows = contacts_.read(store, step.stamp, progress_.side);
  archive.fixedRows<double>("grid_plan", saved);
  if (archive.isRestoring() ? archive.has("grid_folds") : folds_ != glm::uvec2(0)) {
    archive.fixedRows<std::uint32_t>("grid_folds", folds);
  } else {
    folds = {glm::uvec2(0)};
  }
  archive.value("stray", progress_.displacement);
  archive.value("rise", progress_.rise);
  archive.value("skin", progress_.skin);
  archive.value("log_room", logRoom);
  archive.rows<std::uint32_t>("contacts", rows);
  const bool hasGrid = saved.front().tileArea != 0;
  archive.buffer<std::int32_t>("sorted_ticks", store.sortedPositions(), hasGrid ? store.count() : 0);
  if (archive.isRestoring()) {
    hasContacts_ = store.features().contacts;
    kind_ = choosePartition(settings.partition, store.count());
    std::tie(plan_, folds_) = std::tie(saved.front(), folds.front());
    if (!hasGrid) replan(settings, store);
    Archive::require(std::max(folds_.x, folds_.y) <= maxFolds, "grid_folds");
    Archive::require(isAffordable(plan_, folded(settings, folds_), store.count()), "grid_plan");
    layOut(settings, store);
    Archive::require(progress_.displacement >= 0 && std::isfinite(progress_.rise) && progress_.skin >= 0 &&
                         progress_.skin <= maxGap_,
                     "skin");
    Archive::require(logRoom <= 64.0 * store.nextId() + 1e6, "log_room");
    for (const ContactRow& row : rows)
      Archive::require(hasContacts_ && row.owner < store.count() && row.state <= layout::CONTACT_SETTLED,
                       "contacts");
    if (hasContacts_) contacts_.reserve(0, logRoom);
    contacts_.write(store, step.stamp, progress_.side, rows, keepsLists());
  }
  const bool hasBins = bins_.transfer(archive, store.count()) && hasGrid;
  if (!archive.isRestoring()) return;
  if (!hasBins) return sort(store, step);

  layout::Step first = step;
  first.index = 0;
  const BallArguments sorted = store.buffers().arguments(&store.sortedPositions());
  scratch_.clear();
  if (progress_.skin > 0) neighbours_.list(first, sorted, scratch_, bins_, {}, progress_.skin);
  if (keepsLists() && progress_.skin > 0) {
    progress_.side = 1 - progress_.side;
    searchAndWait(sorted, first, progress_.skin, progress_.side);
    contacts_.keep(first, sorted, scratch_, lists_, progress_.side);
  } else {
    bins_.allot(first, scratch_, lists_.allotment());
  }
}

}  // namespace balls
