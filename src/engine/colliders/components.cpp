#include "engine/colliders/components.hpp"

#include <algorithm>
#include <cmath>

#include "compute/kernel.hpp"
#include "engine/colliders/parameter_table.hpp"
#include "engine/storage/ball_store.hpp"
#include "layouts/step.h"

namespace balls {
namespace {

bool canAbsorb(const Component& component) {
  const auto* chances = std::get_if<Outcomes>(&component.surface);
  return chances != nullptr ? chances->absorb + chances->detect > 0 : kindOf(component.surface).removes;
}

bool losesEnergy(const Component& component) {
  const auto* solid = std::get_if<Solid>(&component.surface);
  return solid != nullptr && (solid->restitution.value_or(1) < 1 || solid->friction.value_or(0) > 0 ||
                              solid->staticFriction.value_or(0) > 0);
}

// One that is switched on again is whole again. A new tune starts at its start, unless the hits count towards
// a break.
bool keepsHits(const Component& before, const Component& own) {
  return (before.enabled || !own.enabled) &&
         (own.tune == before.tune || (own.onHit && own.onHit->breaksAfter));
}

}  // namespace

Components::Components(Device& device, const Settings& settings, std::vector<Component> components)
    : device_(&device),
      settings_(settings),
      components_(std::move(components)),
      bowlRadii_(bowlRadiiOf(components_)),
      mayRemove_(std::ranges::any_of(components_, canAbsorb)),
      needContacts_(std::ranges::any_of(components_, losesEnergy)),
      drive_(driveOf(components_)),
      rules_(device, settings, components_),
      enclosures_(device, components_),
      grid_(device, settings),
      frames_(settings) {
  if (empty()) return;
  ParameterTable table(settings, components_, layout::COUNTER_HISTOGRAM, 1);
  tallies_ = Tallies(device, settings, table);
  preamble_ = (hasBodies() ? "#define BODIES\n" : "") + table.preamble;
  hasArcs_ = table.hasArcs();
  std::ranges::copy_if(table.primitives, std::back_inserter(primitives_),
                       [&](const layout::Primitive& primitive) {
                         return !kindOf(components_[primitive.component].surface).isForRays;
                       });
  for (layout::Primitive& own : primitives_) own = withoutSeam(settings, components_[own.component], own);
  primitiveBuffer_ = Buffer(device, primitives_);
  frames_ = ComponentFrames(device, settings, components_, std::move(table.rows));
  parameters_ = Buffer(device, table.parameters);
}

void Components::enqueueLeavers(const BallStore& balls, const layout::Step& step, BufferRef status,
                                BufferRef list) const {
  if (!enclosures_.empty())
    Kernel(*device_, "hits/find_leavers.cl", "findLeavers")
        .run(device_->spread(step.count), step, balls.buffers().solverArguments(true, true, false), status,
             frames_.buffer(), rules_.rows(), list, rulesHaltAmong(step.count) ? 1U : 0U,
             enclosures_.arguments());
}

void Components::followLog() {
  for (const auto& [index, entry] : log_.entries) rules_.rest(index, entry.readyAt);
  dropBroken();
}

bool Components::dropBroken(std::optional<double> now) {
  std::vector<std::size_t> fresh = rules_.broken();
  for (const auto& [index, entry] : log_.entries) {
    if (entry.isRemoved) fresh.push_back(index);
  }
  std::erase_if(fresh, [&](std::size_t index) { return isBroken(index); });
  if (fresh.empty()) return false;
  const std::vector<Component> last = now ? standing() : std::vector<Component>();
  for (const std::size_t index : fresh) {
    broken_.insert(index);
    rules_.rest(index, never);
    if (now) log_.entries[index].wreck = {*now, last[index].origin(), last[index].angle};
  }
  std::erase_if(primitives_, [&](const layout::Primitive& own) { return broken_.contains(own.component); });
  primitiveBuffer_ = Buffer(*device_, primitives_);
  if (isGrowing_) follow({});
  noteChange();
  return true;
}

std::vector<Component> Components::withoutBroken() const {
  std::vector<Component> now = components_;
  for (const std::size_t index : broken_) now[index].enabled = false;
  return now;
}

Drive Components::drive() const {
  Drive now = drive_;
  now.heldSpeed = std::max(now.heldSpeed, frames_.leadingSpeed());
  now.topSpeed += now.heldSpeed;
  return now;
}

double Components::tightestBowl(double ballRadius) const {
  const auto found = bowlRadii_.upper_bound(ballRadius);
  return found == bowlRadii_.end() ? never : *found;
}

void Components::cover(double margin, std::uint32_t balls) {
  if (empty()) return;
  grid_.coverPrimitives(margin + frames_.trendSpeed() * trend_.seconds,
                        [&](double wider) { return gridWithin(wider, balls); });
  if (hasBodies() && balls > 0) grid_.coverBodies(components_, frames_.rows());
}

PrimitiveGrid Components::gridWithin(double margin, std::uint32_t balls) const {
  const std::set<std::size_t> held = frames_.roaming(components_);
  // What the timeline moves is listed anew at every tick, and one that is held is listed in every square. The
  // squares are then kept few.
  constexpr std::size_t maxListingsOfHeld = 1 << 18;
  const std::size_t fewest = frames_.trendSpeed() > 0 ? 1 << 11 : 1 << 16;
  const std::size_t squares = held.empty()
                                  ? std::clamp<std::size_t>(balls, fewest, 1 << 20)
                                  : std::clamp<std::size_t>(maxListingsOfHeld / held.size(), 1, fewest);
  return gridOfPrimitives(settings_, components_, primitives_, margin, static_cast<double>(squares),
                          frames_.leaders(components_, !trend_.empty()), held);
}

void Components::noteChange() {
  grid_.forgetPrimitives();
  revision_ = nextRevision();
}

void Components::follow(const Trend& trend) {
  if (trend == trend_ || empty()) return;
  trend_ = trend;
  if (frames_.trendSpeed() == 0 && trend.components.empty() && trend.growth.empty()) return;
  frames_.follow(components_, trend.components, sendGrowth());
  noteChange();
}

// See kernels/components/grow.cl.
ComponentFrames::Growth Components::sendGrowth() {
  const std::vector<layout::Primitive> all =
      trend_.growth.empty() ? std::vector<layout::Primitive>() : primitivesOf(components_);
  ComponentFrames::Growth growth;
  std::vector<layout::Primitive> rates;
  for (std::size_t k = 0; k < all.size() && all.size() == trend_.growth.size(); ++k) {
    const auto [ax, ay, bx, by, size] = trend_.growth[k];
    if (kindOf(components_[all[k].component].surface).isForRays || broken_.contains(all[k].component))
      continue;
    rates.push_back({toFloat2({ax, ay}), toFloat2({bx, by}), static_cast<float>(size)});
    const double speed = std::max(std::hypot(ax, ay), std::hypot(bx, by)) + std::abs(size);
    if (speed > 0) growth.offsets[all[k].component] = 2 * static_cast<std::uint32_t>(primitives_.size());
    growth.speed = std::max(growth.speed, speed);
  }
  isGrowing_ = !rates.empty();
  for (int copy = isGrowing_ ? 2 : 1; copy > 0; --copy)
    rates.insert(rates.begin(), primitives_.begin(), primitives_.end());
  primitiveBuffer_ = Buffer(*device_, rates);
  return growth;
}

void Components::enqueueGrowth(const layout::Step& step, const Buffer<layout::EpochStatus>& status) const {
  if (isGrowing_)
    Kernel(*device_, "components/grow.cl", "growPrimitives")
        .run(device_->spread(primitives_.size()), step, status, primitiveBuffer_,
             static_cast<std::uint32_t>(primitives_.size()), frames_.table());
}

Components::MotionArguments Components::motionArguments() const {
  if (!moves()) return {};
  return {frames_.table().count(), frames_.table(), frames_.buffer()};
}

std::vector<Component> Components::restarting() const {
  std::vector<Component> now = standing();
  const std::vector<std::uint32_t> hits = rules_.hits();
  for (std::size_t index = 0; index < now.size(); ++index) {
    Component& own = now[index];
    const auto logged = log_.entries.find(index);
    const std::uint32_t fired = !isFiredByHost(own)            ? hits[index]
                                : logged != log_.entries.end() ? logged->second.fired
                                                               : 0;
    if (std::optional<HitRule>& rule = own.onHit; rule && rule->breaksAfter && own.enabled)
      *rule->breaksAfter -= std::min(fired, *rule->breaksAfter - 1);
    if (!own.tune.empty()) own.tune = own.tune.after(hits[index]);
    own.position = glm::clamp(own.position, glm::dvec2(0), settings_.size);
  }
  return now;
}

void Components::noteWork(std::uint64_t ballSteps) {
  if (tallies_.noteWork(ballSteps)) rules_.windBack(components_);
}

std::uint64_t Components::absorbed() const {
  std::uint64_t total = absorbedEarlier_;
  for (const ComponentReading& reading : mayRemove_ ? readings() : std::vector<ComponentReading>())
    total += reading.absorbed;
  return total;
}

void Components::resetCounts() {
  absorbedEarlier_ = absorbed();
  tallies_.reset();
}

void Components::hold(std::size_t index, glm::dvec2 origin, double pace) {
  if (frames_.hold(components_, index, origin, pace)) noteChange();
}

void Components::release() {
  if (frames_.release(components_)) vessel_ = vessel_->successor();
  noteChange();
}

bool Components::inherit(const Components& old) {
  const Succession succession = successionOf(old.components_, components_);
  frames_.inherit(components_, succession, old.frames_, old.components_);
  const std::vector<std::uint32_t> oldHits = old.rules_.hits();
  std::vector<std::uint32_t> hits(components_.size());
  std::vector<std::size_t> heirs(old.components_.size(), Succession::none);
  for (std::size_t index = 0; index < components_.size(); ++index) {
    const std::size_t from = succession.sources[index];
    if (from == Succession::none) continue;
    if (keepsHits(old.components_[from], components_[index])) hits[index] = oldHits[from];
    if (old.components_[from].enabled || !components_[index].enabled) heirs[from] = index;
  }
  log_ = old.log_.passedOn(heirs);
  for (auto& [index, entry] : log_.entries) {
    const auto waitOf = [](const Component& own) { return own.onHit ? own.onHit->wait : 0; };
    if (waitOf(components_[index]) != waitOf(old.components_[succession.sources[index]])) entry.readyAt = 0;
  }
  std::vector<Enclosures::Inmate> inmates = old.enclosures_.inmates();
  for (Enclosures::Inmate& own : inmates) own.component = static_cast<std::uint32_t>(heirs[own.component]);
  enclosures_.setInmates(std::move(inmates));
  rules_.setHits(hits);
  vessel_ = old.vessel_->successor();
  tallies_.keep(succession.sources, old.tallies_);
  absorbedEarlier_ = old.absorbed() - absorbed();
  followLog();
  return succession.takesSameRoom;
}

bool Components::repaint(const std::vector<Component>& components) {
  const auto isAlike = [](const Component& old, Component wanted) {
    wanted.colour = old.colour;
    if (old.onHit && wanted.onHit && old.onHit->paints() && wanted.onHit->paints())
      std::tie(wanted.onHit->colour, wanted.onHit->isRainbow) =
          std::tie(old.onHit->colour, old.onHit->isRainbow);
    return wanted == old;
  };
  if (!std::ranges::equal(components_, components, isAlike)) return false;
  if (components == components_) return true;
  rules_.repaint(components);
  components_ = components;
  return true;
}

void Components::transfer(const Archive& archive) {
  std::vector<layout::Frame> frames =
      archive.buffer<std::uint32_t>("component_frames", frames_.buffer(), frames_.buffer().size());
  tallies_.transfer(archive);
  archive.value("absorbed_earlier", absorbedEarlier_);
  rules_.transfer(archive);
  log_.transfer(archive, components_.size());
  std::vector<Enclosures::Inmate> inmates = enclosures_.inmates();
  archive.rowsIfAny<std::uint32_t>("rule_inmates", inmates);
  if (!archive.isRestoring()) return;
  enclosures_.setInmates(std::move(inmates));
  // Before there were bodies, a piston got a step's impulse in the next, and its frame had the unit of that.
  for (std::size_t index = 0; index < frames.size(); ++index) {
    layout::Frame& frame = frames[index];
    if (frame.unused == 0) continue;
    frame.velocity = toFloat2(toDvec2(frame.velocity) +
                              components_[index].axis() * (double{frame.unused} * tallies_.takeSpare(index)));
    frame.unused = frame.acceleration = 0;
    frames_.buffer().set(index, frame);
  }
  rules_.windBack(components_);
  followLog();
  noteChange();  // the groups depend on the phases
}

}  // namespace balls
