#include "engine/matter/links.hpp"

#include <cfloat>
#include <numeric>

#include "compute/kernel.hpp"
#include "core/revision.hpp"
#include "core/sorted.hpp"
#include "engine/matter/freedoms.hpp"
#include "layouts/step.h"

namespace balls {
namespace {

// So few take less time than a launch does, and one work-group takes them all.
constexpr std::size_t maxConstraintsInOneLaunch = 2048;
// Up to so many, barriers across a few groups cost less than the launches of the cells.
constexpr std::size_t maxConstraintsWithBarriers = 600'000;

}  // namespace

void Links::setRules(std::vector<Link> list) {
  list_ = std::move(list);
  std::vector<layout::LinkRule> rules;
  rules.reserve(list_.size());
  for (const Link& link : list_) {
    rules.push_back({static_cast<std::uint32_t>(link.kind), static_cast<float>(link.stiffness.value_or(0)),
                     static_cast<float>(link.damping), static_cast<float>(link.breakForce.value_or(FLT_MAX)),
                     link.colour});
  }
  rules_ = Buffer(*device_, rules);
  revision_ = nextRevision();
  bound_.reset();
  areAllSprings_ =
      std::ranges::all_of(list_, [](const Link& link) { return link.kind == Link::Kind::spring; });
}

void Links::sortIntoRuns(std::span<const layout::Constraint> constraints) {
  constexpr std::uint32_t longestRun = 64;  // so that many work-items share a mesh
  std::vector<std::uint32_t> order(constraints.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {}, [&](std::uint32_t index) { return constraints[index].rule; });
  std::vector<layout::Cell> runs;
  linkOfRun_.clear();
  for (std::uint32_t k = 0; k < order.size(); ++k) {
    const std::uint32_t link = constraints[order[k]].rule;
    if (runs.empty() || link != linkOfRun_.back() || runs.back().size == longestRun) {
      runs.push_back({.first = k});
      linkOfRun_.push_back(link);
    }
    runs.back().size++;
  }
  inOrderOfLink_ = Buffer(*device_, order);
  runs_ = Buffer(*device_, runs);
}

void Links::upload(const std::vector<layout::Constraint>& constraints, const std::vector<layout::Node>& nodes,
                   const std::vector<std::uint32_t>& ids) {
  hasPins_ = std::ranges::count(constraints, layout::CONSTRAINT_PIN, &layout::Constraint::state) > 0;
  bound_.reset();
  constraints_ = Buffer(*device_, constraints);
  sortIntoRuns(constraints);
  revision_ = nextRevision();
  solvers_ = {};
  nodes_ = Buffer(*device_, nodes);
  nodeIds_ = Buffer(*device_, ids);
  const bool hasBarriers = device_->tuning().concurrentGroups > 1 &&
                           constraints.size() > maxConstraintsInOneLaunch &&
                           constraints.size() <= maxConstraintsWithBarriers;
  arrivals_ = Buffer<std::uint32_t>(*device_, hasBarriers ? 1 : 0);
  cellBuffer_ = Buffer(*device_, cells_);
  sums_ = Buffer<layout::ConstraintSums>(
      *device_, constraints.empty() ? 0 : device_->spread(constraints.size(), 256).groups);
}

void Links::assign(std::vector<Link> list, std::span<const Tie> ties, const Ticks& ticks) {
  setRules(std::move(list));
  const std::vector<std::uint32_t> ids = idsOfTies(ties);

  std::vector<layout::Node> nodes(ids.size());
  std::vector<layout::uint2> ends;
  ends.reserve(ties.size());
  for (const Tie& tie : ties) {
    ends.push_back({rankOfId(ids, tie.first),
                    tie.isAnchored() ? static_cast<std::uint32_t>(nodes.size()) : rankOfId(ids, tie.second)});
    if (tie.isAnchored()) nodes.push_back({.position = ticks.fromMetres(tie.anchor)});
  }
  const auto pull = [&](std::uint32_t node, layout::float2 force, float sign) {
    nodes[node].force = {nodes[node].force.x + sign * force.x, nodes[node].force.y + sign * force.y};
  };
  for (std::size_t k = 0; k < ties.size(); ++k) {
    pull(ends[k].x, ties[k].constraint.force, 1);
    pull(ends[k].y, ties[k].constraint.force, -1);
  }
  const LinkPartition partition = partitionLinks(ends, nodes.size());
  std::vector<layout::Constraint> constraints;
  constraints.reserve(ties.size());
  for (const std::uint32_t index : partition.order)
    constraints.emplace_back(ties[index].constraint).nodes = ends[index];
  cells_ = partition.cells;
  upload(constraints, nodes, ids);
}

void Links::leaveToMechanism(const std::vector<std::uint8_t>& solvers) {
  solvers_ = Buffer(*device_, solvers);
  swept_ = solvers.empty() ? constraints_.size()
                           : static_cast<std::size_t>(std::ranges::count(solvers, layout::BY_SWEEPS));
  sweepsRods_ = false;
  for (std::size_t k = 0;
       const layout::Constraint& own : constraints_.read(areAllSprings_ ? 0 : constraints_.size()))
    sweepsRods_ |=
        (solvers.empty() || solvers[k++] == layout::BY_SWEEPS) && list_[own.rule].kind != Link::Kind::spring;
}

std::vector<Tie> Links::tiesInCells(const Ticks& ticks) const {
  const std::vector<std::uint32_t> ids = nodeIds_.read();
  const std::vector<layout::Node> anchors = nodes_.read(nodes_.size() - ids.size(), ids.size());
  std::vector<Tie> all;
  all.reserve(constraints_.size());
  for (const layout::Constraint& constraint : constraints_.read()) {
    Tie& tie = all.emplace_back(Tie{.first = ids[constraint.nodes.x], .constraint = constraint});
    if (constraint.nodes.y < ids.size()) tie.second = ids[constraint.nodes.y];
    if (tie.isAnchored()) tie.anchor = ticks.toMetres(anchors[constraint.nodes.y - ids.size()].position);
  }
  return all;
}

std::vector<Tie> Links::ties(const Ticks& ticks) const {
  std::vector<Tie> all = tiesInCells(ticks);
  std::ranges::stable_sort(
      all, {}, [](const Tie& tie) { return std::tuple(tie.constraint.rule, tie.first, tie.second); });
  return all;
}

void Links::findNodes(const BallStore& store, const layout::Step& step) const {
  if (empty()) return;
  Kernel(*device_, "edits/matter.cl", "findNodes")
      .run(device_->spread(step.count), step, store.buffers().arguments(), nodes_, nodeIds_,
           nodeIds_.count());
}

// More sweeps make rods stiffer, and within one launch they cost little.
std::uint32_t Links::sweeps() const {
  if (!sweepsRods_) return 1;
  return static_cast<std::uint32_t>(std::clamp<std::size_t>(
      std::min(maxConstraintsInOneLaunch / constraints_.size(), 24 / cells_.size()), 1, 8));
}

void Links::enqueue(const BallStore& store, const layout::Step& step, const StatusBuffer& status,
                    bool isFirst) {
  const std::uint32_t cellCount = cellBuffer_.count(), nodeCount = nodeIds_.count();
  const bool isOneLaunch = constraints_.size() <= maxConstraintsInOneLaunch;
  // After an edit the last tensions may be a poor guess, or there are none.
  const std::uint32_t rounds = sweeps() * (step.h == 0 && isOneLaunch ? 4 : 1);
  const float rigidity = 1 - ROD_GIVE / static_cast<float>(sweeps());
  const auto run = [&](Launch launch, layout::uint2 stages) {
    // Only the first stage and the last touch the balls, and every buffer of a launch costs the host time.
    const bool touchesBalls = stages.x == 0 || stages.y > rounds * cellCount + 1;
    Kernel& kernel = arrivals_.empty() ? cell_ : allCells_;
    kernel.run(launch, step, touchesBalls ? store.buffers().arguments() : BallArguments(), status, stages,
               rounds, rigidity, cellBuffer_, cellCount, constraints_, rules_, nodes_, nodeIds_, nodeCount,
               solvers_, isFirst ? 1U : 0U, arrivals_);
  };
  const std::uint32_t stages = rounds * cellCount + 2;
  if (isOneLaunch) return run(device_->spreadByGroup(1), {0, stages});
  if (!arrivals_.empty())
    return run({device_->tuning().concurrentGroups, device_->tuning().wideGroupSize}, {0, stages});
  for (std::uint32_t stage = 0; stage < stages; ++stage)
    run(device_->spreadInLoops(stage == 0 || stage + 1 == stages ? nodeCount
                                                                 : cells_[(stage - 1) % cellCount].size),
        {stage, stage + 1});
}

layout::ConstraintSums Links::sums(const layout::Step& step) const {
  layout::ConstraintSums all{};
  if (empty()) return all;
  Kernel(*device_, "measure/matter.cl", "sumConstraints")
      .run({sums_.size(), device_->tuning().groupSize}, step, constraints_, constraints_.count(), rules_,
           nodes_, solvers_, sums_);
  for (const layout::ConstraintSums& part : sums_.read()) {
    all.whole += part.whole;
    all.broken += part.broken;
    if (std::abs(part.tension) > std::abs(all.tension)) all.tension = part.tension;
    all.strain += part.strain;
    all.squeeze = std::max(all.squeeze, part.squeeze);
    all.quickest = std::max(all.quickest, part.quickest);
    if (part.tautness > all.tautness)
      std::tie(all.tautness, all.mass, all.length) = std::tie(part.tautness, part.mass, part.length);
  }
  return all;
}

double Links::boundInAll(std::uint32_t whole) const {
  if (empty() || (areAllSprings_ && !hasPins_)) return 0;
  if (!bound_ || bound_->whole != whole) {
    std::vector<float> each = boundFreedoms(constraints_.read(), rules_.read(), nodeIds_.size());
    const double all = std::round(std::accumulate(each.begin(), each.end(), 0.0));
    bound_ = std::make_shared<Bound>(Bound{whole, std::move(each), all});
  }
  return bound_->inAll;
}

std::tuple<BufferRef, BufferRef, RawBuffer, std::uint32_t> Links::boundArguments(
    const BallStore& store, const layout::Step& step) const {
  if (boundInAll(sums({}).whole) == 0) return {};
  findNodes(store, step);
  return {nodes_, nodeIds_, Buffer(*device_, bound_->ofNodes), nodeIds_.count()};
}

std::vector<LinkReading> Links::readings() const {
  std::vector<LinkReading> all(list_.size());
  if (empty()) return all;
  const Buffer<layout::ConstraintSums> sums(*device_, runs_.size());
  Kernel(*device_, "measure/matter.cl", "sumRunsOfConstraints")
      .run(device_->spread(runs_.size()), constraints_, inOrderOfLink_, runs_, runs_.count(), sums);
  for (auto link = linkOfRun_.begin(); const layout::ConstraintSums& run : sums.read())
    all[*link++] += readingOf(run);
  return all;
}

// The names here are part of the snapshot format.
void Links::transfer(const Archive& archive) {
  if (archive.isRestoring() ? !archive.has("bonds") : empty()) return;
  std::vector<layout::Constraint> constraints = constraints_.read();
  std::vector<layout::Node> nodes = nodes_.read();
  std::vector<std::uint32_t> ids = nodeIds_.read();
  for (layout::Node& node : nodes) node.slot = 0;
  archive.rows<std::uint32_t>("bonds", constraints);
  archive.rows<std::uint32_t>("knots", nodes);
  archive.rows<std::uint32_t>("knot_ids", ids);
  archive.rows<std::uint32_t>("bond_cells", cells_);
  if (!archive.isRestoring()) return;
  Archive::require(ids.size() <= nodes.size() && std::ranges::is_sorted(ids), "knot_ids");
  for (const layout::Constraint& constraint : constraints)
    Archive::require(constraint.nodes.x < ids.size() && constraint.nodes.y < nodes.size() &&
                         constraint.rule < list_.size(),
                     "bonds");
  std::size_t end = 0;
  for (const layout::Cell& cell : cells_)
    Archive::require(cell.first == std::exchange(end, end + cell.size), "bond_cells");
  Archive::require(end == constraints.size(), "bond_cells");
  upload(constraints, nodes, ids);
}

}  // namespace balls
