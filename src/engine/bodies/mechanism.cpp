#include "engine/bodies/mechanism.hpp"

#include "engine/bodies/elimination.hpp"
#include "engine/bodies/step_bounds.hpp"
#include "engine/stepping/step_observer.hpp"
#include "engine/system.hpp"

namespace balls {
namespace {

// For each of the old parts, its place in the new list, or NO_MOVER. A list that is as long has the same
// parts.
template <typename Part>
std::vector<std::uint32_t> placesIn(const std::vector<Part>& next, const std::vector<Part>& old) {
  std::vector<std::uint32_t> places;
  auto from = next.begin();
  for (const Part& part : old) {
    const auto found = next.size() >= old.size() ? from : std::find(from, next.end(), part);
    places.push_back(found == next.end() ? NO_MOVER : static_cast<std::uint32_t>(found - next.begin()));
    if (found != next.end()) from = found + 1;
  }
  return places;
}

// Those that still hold after an edit, by the new indices.
Fastenings stillHolding(Fastenings&& old, const auto& before, const auto& after) {
  const auto joints = placesIn(after.joints, before.joints), links = placesIn(after.links, before.links);
  const auto components = placesIn(after.components, before.components);
  const auto follow = [&](layout::Cable& cable) {
    for (layout::Wrap& wrap : std::span(cable.wraps, cable.count))
      wrap.mover = wrap.mover < components.size() ? components[wrap.mover] : NO_MOVER;
  };
  const auto placingOf = [](const Joint& own) {
    return std::tuple(own.kind, own.at, own.direction, own.travel, own.components.size());
  };
  const auto riggingOf = [](const Link& own) {
    return std::tuple(own.ends.ids(), own.ends.at, own.ends.components.size(), own.ends.over.size());
  };
  Fastenings kept;
  for (const auto& [index, own] : old.joints) {
    if (joints[index] != NO_MOVER &&
        placingOf(before.joints[index]) == placingOf(after.joints[joints[index]]))
      kept.joints[joints[index]] = own;
  }
  for (auto& [index, own] : old.links) {
    if (links[index] == NO_MOVER || riggingOf(before.links[index]) != riggingOf(after.links[links[index]]))
      continue;
    std::ranges::for_each(own.cables, follow);
    kept.links[links[index]] = own;
  }
  for (auto& [key, cable] : old.ropes) {
    follow(cable);
    kept.ropes[{links[key.first], key.second}] = cable;
  }
  return kept;
}

// Of a snapshot: the kernel follows these indices.
void requireAgreement(const Blueprint& plan, const Hulls& hulls, std::span<const layout::Mover> movers,
                      std::span<const layout::Restraint> rows, std::span<const layout::Cable> cables,
                      std::span<const layout::Manifold> manifolds, std::span<const layout::Cell> cells) {
  const auto ofMover = [](const layout::Mover& own) {
    return std::tuple(own.component, own.id, own.island, own.firstEnd, own.ends);
  };
  const auto ofRow = [](const layout::Restraint& own) {
    return std::tuple(own.movers.x, own.movers.y, own.lead, own.span, own.constraint, own.cable);
  };
  const auto ofCable = [](const layout::Cable& own) { return std::pair(own.rule, own.restraint); };
  Archive::require(std::ranges::equal(movers, plan.movers, {}, ofMover, ofMover), "movers");
  Archive::require(std::ranges::equal(rows, plan.restraints, {}, ofRow, ofRow), "restraints");
  Archive::require(std::ranges::equal(cables, plan.cables, {}, ofCable, ofCable), "cables");
  for (const layout::Cable& cable : cables) {
    Archive::require(cable.count >= 2 && cable.count <= MAX_WRAPS, "cables");
    for (const layout::Wrap& wrap : std::span(cable.wraps, cable.count))
      Archive::require(wrap.mover < movers.size(), "cables");
  }
  for (const layout::Manifold& own : manifolds)
    Archive::require(own.count <= 2 && std::max(own.movers.x, own.movers.y) < movers.size() &&
                         std::max(own.pieces.x, own.pieces.y) < hulls.pieces.size(),
                     "manifolds");
  std::size_t end = 0;
  for (const layout::Cell& cell : cells)
    Archive::require(cell.first == std::exchange(end, end + cell.size), "manifold_cells");
  Archive::require(end == manifolds.size(), "manifold_cells");
}

// In N: far more than it takes to carry all the mass, to turn it at the speed of what drives it, or to hold
// in a gas.
float mostInLoop(const System& system) {
  const Drive& drive = system.state.drive;
  if (drive.hasMotors || !(drive.topFrequency > 0 || drive.heldSpeed > 0)) return FLT_MAX;
  const Settings& world = system.model.settings;
  const double mass = system.state.balls.sizes().massSum + drive.freeMass,
               length = std::min(world.size.x, world.size.y);
  double load = mass * (world.gravityMagnitude() + 30 * drive.drivenSpeed * drive.drivenSpeed / length);
  for (const Drive::Press& press : drive.presses) load += press.load(world.gravityVector());
  return static_cast<float>(100 * load + 30 * system.state.observables.latest.values.kineticEnergy / length);
}

// The step to list for, before any has been planned too.
double likelyStep(const System& system) {
  constexpr double guess = 1e-3;
  const double planned = system.state.controller.plan().h;
  return planned > 0 && system.state.controller.steps() > 0 ? planned
                                                            : std::min(guess, planned > 0 ? planned : guess);
}

}  // namespace

Fastenings Mechanism::fastenings() const {
  const Blueprint& plan = built_->plan;
  if (plan.ofJoints.empty() && plan.cables.empty()) return {};
  return plan.fasteningsOf(movers_.read(assembly_.movers), restraints_.read(), cables_.read());
}

void Mechanism::assemble(System& system) {
  const State& state = system.state;
  const std::array revisions{state.components.revision(), state.links.revision()};
  if (revisions != built_->revisions || joints != built_->joints || system.model.trend != built_->trend ||
      system.model.settings != built_->plan.world || (state.controller.steps() == 0 && !cables_.empty()))
    layOut(system);
  makeRoomForBlows(state.balls.count());
  isUnsettled = !empty();
}

// The forces on a body, and on a tied ball, are found at the end of the step.
void Mechanism::chooseTurn(const FrameState& frame) {
  const bool awaitsForces = frame.materials().attraction().surfaceCutoff > 0 ||
                            frame.materials().attraction().liquid.radius > 0 ||
                            !frame.farForces().bodies.empty();
  assembly_.isEarly = hasTiedBalls() || awaitsForces ? 0 : 1;
}

void Mechanism::layOut(System& system) {
  State& state = system.state;
  const auto next = std::make_shared<Built>();
  next->joints = joints;
  next->trend = system.model.trend;
  const auto isSpring = [](const Link& link) {
    return link.kind == Link::Kind::spring && !link.ends.reachesComponents();
  };
  if (state.components.hasBodies() || !std::ranges::all_of(state.links.list(), isSpring) ||
      state.links.hasPins() || !next->trend.links.empty()) {
    next->links = state.links.list();
    next->components = state.components.list();
    const bool hasRun = state.controller.steps() > 0;
    next->plan =
        Blueprint(system, joints, hasRun ? stillHolding(fastenings(), *built_, *next) : Fastenings());
    next->hulls = Hulls(system, next->plan);
  }
  next->plan.world = system.model.settings;
  state.links.leaveToMechanism(next->plan.solvers);
  next->revisions = {state.components.revision(), state.links.revision()};

  // What has only been laid out again keeps its forces.
  std::vector<layout::Mover> movers = next->plan.movers;
  const bool isAlike = state.controller.steps() > 0 && next->plan.moverOf == built_->plan.moverOf &&
                       next->hulls.owners == built_->hulls.owners;
  for (std::size_t index = 0; const layout::Mover& old : isAlike ? bodies() : std::vector<layout::Mover>()) {
    layout::Mover& own = movers[index++];
    if (own.kind == layout::MOVER_BODY && old.kind == own.kind)
      std::tie(own.borne, own.sharers) = std::tie(old.borne, old.sharers);
  }
  if (!isAlike) manifolds_ = Manifolds(*device_);
  built_ = next;
  upload(next->plan);
  gates_ = BodyGates(system, next->plan);
  relist(system, std::move(movers));
}

void Mechanism::upload(const Blueprint& plan) {
  std::vector<layout::uint2> rows;
  std::vector<std::uint32_t> indices;
  for (std::uint32_t index = 0; index < plan.restraints.size(); ++index) {
    const layout::uint2 movers = plan.restraints[index].movers;
    if (plan.restraints[index].role == layout::ROLE_SPRING) continue;
    rows.push_back({movers.x < plan.counts.tied ? movers.x : NO_MOVER,
                    movers.y < plan.counts.tied ? movers.y : NO_MOVER});
    indices.push_back(index);
  }
  Elimination order = rows.empty() ? Elimination() : *eliminate(rows);
  for (layout::Pivot& pivot : order.pivots) pivot.restraint = indices[pivot.restraint];

  Device& device = *device_;
  assembly_ = plan.counts;
  assembly_.levels = static_cast<std::uint32_t>(order.levels.size());
  movers_ = Buffer<layout::Mover>(device, plan.movers.size());
  tiedIds_ = Buffer(device, plan.tiedIds);
  ends_ = Buffer(device, plan.ends);
  restraints_ = Buffer(device, plan.restraints);
  cables_ = Buffer(device, plan.cables);
  pegs_ = Buffer(device, plan.pegs);
  pivots_ = Buffer(device, order.pivots);
  elements_ = Buffer(device, order.elements);
  terms_ = Buffer(device, order.terms);
  levels_ = Buffer(device, order.levels);
  pieces_ = Buffer(device, built_->hulls.pieces);
  corners_ = Buffer(device, built_->hulls.corners);
  batches_ = Buffer<layout::Batch>(device, assembly_.tied);
  strain_ = Buffer<layout::Strain>(device, empty() ? 0 : 1);
  // A barrier across groups takes a microsecond or two, and a chain needs a hundred.
  const std::uint32_t wanted = std::bit_ceil(std::max(assembly_.bodies / 128, assembly_.restraints / 1024));
  groups_ = wanted < 4 ? 1 : std::clamp(device.tuning().concurrentGroups / 2, 1U, wanted);
  shared_ = Buffer<layout::Shared>(device, groups_ > 1 ? 1 : 0);
  arrivals_ = Buffer(device, std::vector<std::uint32_t>(groups_ > 1 ? 1 : 0));
  if (empty()) blows_ = {};
}

void Mechanism::makeRoomForBlows(std::uint32_t balls) {
  if (empty()) return;
  movers_.reserve(*device_, std::size_t{assembly_.movers} + BLOW_ROOM(balls));
  blows_.reserve(*device_, BLOW_ROOM(balls) + 2 * manifolds_.buffer().size() +
                               (assembly_.hasBounds != 0 ? assembly_.restraints : 0) + 1);
}

void Mechanism::keepListed(System& system) {
  if (built_->hulls.pieces.empty()) return;
  std::vector<layout::Mover> movers = movers_.read(assembly_.moving);
  if (!needsNewPairs(movers, system.state.balls.ticks(), system.state.controller.plan().h)) return;
  movers.insert(movers.end(), built_->plan.movers.begin() + assembly_.moving, built_->plan.movers.end());
  relist(system, std::move(movers));
  makeRoomForBlows(system.state.balls.count());
}

void Mechanism::relist(System& system, std::vector<layout::Mover> movers) {
  const Settings& world = system.model.settings;
  allowForMotion(movers, built_->hulls, likelyStep(system));
  const std::vector<Region> boxes = boxesOf(built_->hulls, movers, world);
  manifolds_.renew(listPairs(built_->plan, built_->hulls, boxes, world));
  adopt(system, movers, boxes);
}

void Mechanism::adopt(System& system, std::span<const layout::Mover> movers, std::span<const Region> boxes) {
  movers_.write(movers);
  assembly_.manifolds = manifolds_.count();
  assembly_.cells = manifolds_.cellCount();

  std::vector<std::pair<std::uint32_t, Region>> ranges;
  for (std::size_t piece = 0; piece < built_->hulls.ofFreeBodies; ++piece) {
    const std::uint32_t component = movers[built_->hulls.owners[piece]].component;
    if (ranges.empty() || ranges.back().first != component) ranges.emplace_back(component, boxes[piece]);
    Region& range = ranges.back().second;
    range = range.with(boxes[piece].low).with(boxes[piece].high);
  }
  system.state.components.listBodies(std::move(ranges));
}

void Mechanism::findBalls(const BallStore& store, const layout::Step& step, BufferRef status) const {
  if (empty() || isEarly()) return;
  Kernel(*device_, "bodies/find_movers.cl", "findMovers")
      .run(device_->spread(step.count), step, store.buffers().solverArguments(true, true, false), status,
           movers_, tiedIds_, assembly_.bodies, tiedIds_.count(), blows_);
}

void Mechanism::enqueue(const System& system, layout::Step step, std::uint32_t turn,
                        const StatusBuffer& status, const ImpactRecorder* recorder) {
  if (empty()) return;
  const State& state = system.state;
  if (turn != layout::TURN_OF_STEP)
    step.trendTime = static_cast<float>(state.controller.time() - system.model.trend.start);
  if (turn == layout::TURN_TO_RENEW || turn == layout::TURN_TO_START) {
    step.plannedH = static_cast<float>(likelyStep(system));
    step.inversePlannedH = 1 / step.plannedH;
  }
  layout::Assembly is = assembly_;
  const AttractionSummary& attraction = system.model.materials.attraction();
  is.earlierForces = state.links.needsSweeps() ? layout::EARLIER_ON_NODES : layout::EARLIER_ON_NONE;
  if (attraction.needsNeighbours() || attraction.surfaceCutoff != 0 || !state.farForces.empty())
    is.earlierForces = layout::EARLIER_ON_ALL;
  is.mouseMover = NO_MOVER;
  if (const auto& mouse = system.model.mouse;
      mouse && mouse->point && mouse->id < blueprint().moverOf.size()) {
    is.mouseMover = blueprint().moverOf[mouse->id];
    if (is.mouseMover != NO_MOVER)
      is.mousePoint = toFloat2(*mouse->point - toDvec2(blueprint().movers[is.mouseMover].centre));
  }

  chooseEffort(is, system.model.settings, state.balls.sizes(), hulls().masses,
               std::sqrt(state.observables.latest.activity.mechanism.strain.turning) * step.plannedH);
  is.mostInLoop = blueprint().hasLoops && turn == layout::TURN_OF_STEP ? mostInLoop(system) : FLT_MAX;
  is.refinements = blueprint().hasLoops && !manifolds_.buffer().empty() ? 3 : 0;
  is.hasBounds |= is.mostInLoop < FLT_MAX ? 1 : 0;
  const ImpactRecorder ear = recorder != nullptr ? *recorder : ImpactRecorder();
  (groups_ > 1 ? solveByMany_ : solve_)
      .run({groups_, device_->tuning().mechanismGroupSize}, step,
           state.balls.buffers().solverArguments(true, true, false), status,
           state.broadphase.displacementCheck(state.balls, state.controller.plan()), is, turn, movers_,
           tiedIds_, restraints_, ends_, cables_, pegs_, pivots_, elements_, terms_, levels_,
           manifolds_.cells(), manifolds_.buffer(), pieces_, corners_, blows_, batches_, strain_,
           state.links.constraints(), state.components.buffersForMechanism(), ear.hearing, ear.sounds,
           shared_, arrivals_, state.farForces.bodies.outside(), state.farForces.bodies.circlings());
  if (turn == layout::TURN_OF_STEP) gates_.enqueue(system, step, status);
}

// The names here are part of the snapshot format. One from before bodies has only the components' frames and
// the links, from which the rest is laid out.
void Mechanism::transfer(System& system, const Archive& archive) {
  if (archive.isRestoring()) assemble(system);
  if (empty() || (archive.isRestoring() && !archive.has("movers"))) return;
  const Blueprint& plan = built_->plan;
  std::vector<layout::Mover> movers = movers_.read(assembly_.movers);
  std::vector<layout::Restraint> rows = restraints_.read();
  std::vector<layout::Cable> cables = cables_.read();
  std::vector<layout::Manifold> manifolds = manifolds_.read();
  std::vector<layout::Cell> cells = manifolds_.cells().read(assembly_.cells);
  std::vector<double> zeros;
  zeros.reserve(plan.ofJoints.size());
  for (const auto& [index, own] : plan.ofJoints) zeros.push_back(own.zero);
  for (layout::Mover& mover : movers) mover.slot = NO_BALL;
  const std::vector<layout::Mover> fresh = movers;
  archive.rows<std::uint32_t>("movers", movers);
  archive.fixedRows<std::uint32_t>("restraints", rows);
  archive.fixedRows<std::uint32_t>("cables", cables);
  archive.rows<std::uint32_t>("manifolds", manifolds);
  archive.rows<std::uint32_t>("manifold_cells", cells);
  archive.fixedRows<double>("joint_zeros", zeros);
  archive.buffer<float>("strain", strain_, 1);
  archive.value("is_unsettled", isUnsettled);
  if (!archive.isRestoring()) return;

  requireAgreement(plan, built_->hulls, movers, rows, cables, manifolds, cells);
  const auto next = std::make_shared<Built>(*built_);
  for (auto zero = zeros.begin(); auto& [index, own] : next->plan.ofJoints) own.zero = *zero++;
  // A hand that held a body is not saved.
  for (std::size_t index = 0; index < movers.size(); ++index) {
    if (movers[index].kind != fresh[index].kind && fresh[index].kind != layout::MOVER_BALL)
      movers[index] = fresh[index];
  }
  next->plan.movers = movers;
  built_ = next;
  restraints_.write(rows);
  cables_.write(cables);
  manifolds_.restore(manifolds, cells);
  adopt(system, movers, boxesOf(built_->hulls, movers, system.model.settings));
  makeRoomForBlows(system.state.balls.count());
}

}  // namespace balls
