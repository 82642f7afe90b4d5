#include "engine/colliders/components.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>
#include <glm/geometric.hpp>

#include "compute/kernel.hpp"
#include "engine/colliders/parameter_table.hpp"
#include "engine/colliders/succession.hpp"
#include "engine/storage/ball_store.hpp"
#include "geometry/pieces.hpp"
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

glm::dvec3 motionOf(const layout::Frame& frame, glm::dvec2 point) {
  return {toDvec2(frame.velocity) +
              double{frame.spin} * rotated(point, directionOf(toDvec2(frame.now.turn)) + 90),
          frame.spin};
}

// Of its frame's origin, and its spin.
glm::dvec3 motionAtStart(const Component& own) {
  if (const auto* swing = std::get_if<Oscillation>(&own.motion))
    return {swing->amplitude * (2 * std::numbers::pi * swing->frequency * rotated({1, 0}, swing->phase).x),
            0};
  if (own.body() == nullptr)
    return {own.givesWay() ? own.piston()->speed * own.axis() : glm::dvec2(0),
            2 * std::numbers::pi * own.frequency()};
  return {own.body()->velocity - own.body()->spin * rotated(bulkOf(own).centre, own.angle + 90),
          own.body()->spin};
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
      ticks_(settings),
      components_(std::move(components)),
      bowlRadii_(bowlRadiiOf(components_)),
      mayRemove_(std::ranges::any_of(components_, canAbsorb)),
      moves_(std::ranges::any_of(components_, &Component::moves)),
      needContacts_(std::ranges::any_of(components_, losesEnergy)),
      drive_(driveOf(components_)),
      rules_(device, settings, components_),
      enclosures_(device, components_),
      grid_(device, settings) {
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
  std::vector<layout::Frame> frames;
  for (std::uint32_t movers = 0; layout::ComponentParameters & parameters : table.rows) {
    const Component& component = components_[frames.size()];
    const layout::Pose pose{ticks_.shifted(parameters.home, component.origin() - component.position),
                            toFloat2(rotated({1, 0}, component.angle))};
    const glm::dvec3 motion = motionAtStart(component);
    frames.push_back(
        {.before = pose, .now = pose, .velocity = toFloat2(motion), .spin = static_cast<float>(motion.z)});
    centres_.push_back(component.body() != nullptr ? bulkOf(component).centre : glm::dvec2(0));
    if (component.givesWay()) parameters.mover = movers++;
  }
  rows_ = ownRows_ = table.rows;
  for (std::size_t index = 0; index < components_.size(); ++index) {
    const std::optional<Glide>& glide = components_[index].glide;
    if (!glide) continue;
    grasp(index, frames[index]);
    steer(index, glide->to, glide->speed);
    held_[index].glides = true;
    frames[index] = gliding(index, frames[index]);
  }
  primitiveBuffer_ = Buffer(device, primitives_);
  table_ = Buffer(device, rows_);
  frames_ = Buffer(device, frames);
  parameters_ = Buffer(device, table.parameters);
}

// A glide has its speed from the first instant, as each tick of an ease starts a new one.
layout::Frame Components::gliding(std::size_t index, layout::Frame frame) const {
  const glm::dvec2 way = ticks_.separation(frame.now.origin, rows_[index].home);
  if (components_[index].glide && way != glm::dvec2(0))
    frame.velocity = toFloat2(glm::normalize(way) * components_[index].glide->speed);
  return frame;
}

void Components::enqueueLeavers(const BallStore& balls, const layout::Step& step, BufferRef status,
                                BufferRef list) const {
  if (!enclosures_.empty())
    Kernel(*device_, "hits/find_leavers.cl", "findLeavers")
        .run(device_->spread(step.count), step, balls.buffers().solverArguments(true, true, false), status,
             frames_, rules_.rows(), list, rulesHaltAmong(step.count) ? 1U : 0U, enclosures_.arguments());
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
  for (const auto& [index, grip] : held_) now.heldSpeed = std::max(now.heldSpeed, grip.pace);
  now.heldSpeed = std::max(now.heldSpeed, trendSpeed_);
  now.topSpeed += now.heldSpeed;
  return now;
}

double Components::tightestBowl(double ballRadius) const {
  const auto found = bowlRadii_.upper_bound(ballRadius);
  return found == bowlRadii_.end() ? never : *found;
}

// In a periodic world each component meets the nearest image of a ball, which may not be its leader's.
std::vector<std::uint32_t> Components::leaders() const {
  if (!moves_ || settings_.boundary != Boundary::walls) return {};
  const std::vector<layout::Frame> frames = frames_.read();
  std::map<std::tuple<std::size_t, double, double, double, double, std::uint32_t>, std::uint32_t>
      firstOfMotion;
  std::vector<std::uint32_t> leaders;
  for (const Component& component : components_) {
    const auto index = static_cast<std::uint32_t>(leaders.size());
    const glm::dvec2 shared = component.turns() ? component.position : component.axis();
    const std::tuple key(component.motion.index(), component.frequency(), component.phase(), shared.x,
                         shared.y, frames[index].phase);
    leaders.push_back(component.piston() != nullptr || component.body() != nullptr || held_.contains(index) ||
                              rows_[index].growth != 0 || !trend_.empty()
                          ? index
                          : firstOfMotion.try_emplace(key, index).first->second);
  }
  return leaders;
}

void Components::cover(double margin, std::uint32_t balls) {
  if (empty()) return;
  grid_.coverPrimitives(margin + trendSpeed_ * trend_.seconds,
                        [&](double wider) { return gridWithin(wider, balls); });
  if (hasBodies() && balls > 0) grid_.coverBodies(components_, rows_);
}

PrimitiveGrid Components::gridWithin(double margin, std::uint32_t balls) const {
  std::set<std::size_t> held;
  for (const auto& [index, grip] : held_) held.insert(index);
  for (std::size_t index = 0; index < rows_.size(); ++index) {
    if (components_[index].body() != nullptr && rows_[index].motion != layout::MOTION_BODY)
      held.insert(index);
  }
  // What the timeline moves is listed anew at every tick, and one that is held is listed in every square. The
  // squares are then kept few.
  constexpr std::size_t maxListingsOfHeld = 1 << 18;
  const std::size_t fewest = trendSpeed_ > 0 ? 1 << 11 : 1 << 16;
  const std::size_t squares = held.empty()
                                  ? std::clamp<std::size_t>(balls, fewest, 1 << 20)
                                  : std::clamp<std::size_t>(maxListingsOfHeld / held.size(), 1, fewest);
  return gridOfPrimitives(settings_, components_, primitives_, margin, static_cast<double>(squares),
                          leaders(), held);
}

void Components::noteChange() {
  grid_.forgetPrimitives();
  revision_ = nextRevision();
}

// What gives way is driven instead while the timeline moves it.
void Components::follow(const Trend& trend) {
  if (trend == trend_ || empty()) return;
  const bool mattered = trendSpeed_ > 0;
  trend_ = trend;
  trendSpeed_ = 0;
  if (!mattered && trend.components.empty() && trend.growth.empty()) return;
  std::vector<layout::ComponentParameters> rows = ownRows_;
  for (const Trend::Rate& rate : trend.components) {
    const auto index = static_cast<std::size_t>(rate.index);
    if (index >= rows.size() || components_[index].turns() || held_.contains(index)) continue;
    layout::ComponentParameters& row = rows[index];
    if (row.motion != layout::MOTION_OSCILLATE)
      std::tie(row.home, row.axis, row.motion) = std::tuple(ticks_.fromMetres(components_[index].origin()),
                                                            layout::float2(), layout::MOTION_OSCILLATE);
    std::tie(row.homeRate, row.axisRate) = std::pair(toFloat2(rate.place), toFloat2(rate.size));
    trendSpeed_ = std::max(trendSpeed_, glm::length(rate.place) + glm::length(rate.size));
  }
  primitiveBuffer_ = Buffer(*device_, withGrowth(rows));
  std::vector<layout::Frame> frames = frames_.read();
  for (std::size_t index = 0; index < rows.size(); ++index) {
    if (held_.contains(index)) rows[index] = rows_[index];
    layout::Frame& frame = frames[index];
    if (ownRows_[index].motion == layout::MOTION_OSCILLATE) continue;
    if (rows[index].motion == layout::MOTION_OSCILLATE)
      frame = {.before = frame.before, .now = frame.now, .velocity = rows[index].homeRate};
    else if (rows_[index].motion == layout::MOTION_OSCILLATE)
      frame = {.before = frame.now, .now = frame.now};
  }
  frames_.write(frames);
  table_.write(rows_ = rows);
  moves_ = trendSpeed_ > 0 || !held_.empty() || std::ranges::any_of(components_, &Component::moves);
  noteChange();
}

// See kernels/components/grow.cl.
std::vector<layout::Primitive> Components::withGrowth(std::span<layout::ComponentParameters> rows) {
  const std::vector<layout::Primitive> all =
      trend_.growth.empty() ? std::vector<layout::Primitive>() : primitivesOf(components_);
  std::vector<layout::Primitive> rates;
  for (std::size_t k = 0; k < all.size() && all.size() == trend_.growth.size(); ++k) {
    const auto [ax, ay, bx, by, size] = trend_.growth[k];
    if (kindOf(components_[all[k].component].surface).isForRays || broken_.contains(all[k].component))
      continue;
    rates.push_back({toFloat2({ax, ay}), toFloat2({bx, by}), static_cast<float>(size)});
    const double speed = std::max(std::hypot(ax, ay), std::hypot(bx, by)) + std::abs(size);
    if (speed > 0) rows[all[k].component].growth = 2 * static_cast<std::uint32_t>(primitives_.size());
    trendSpeed_ = std::max(trendSpeed_, speed);
  }
  isGrowing_ = !rates.empty();
  if (!isGrowing_) return primitives_;
  for (int copy = 0; copy < 2; ++copy) rates.insert(rates.begin(), primitives_.begin(), primitives_.end());
  return rates;
}

void Components::enqueueGrowth(const layout::Step& step, const Buffer<layout::EpochStatus>& status) const {
  if (isGrowing_)
    Kernel(*device_, "components/grow.cl", "growPrimitives")
        .run(device_->spread(primitives_.size()), step, status, primitiveBuffer_,
             static_cast<std::uint32_t>(primitives_.size()), table_);
}

Components::MotionArguments Components::motionArguments() const {
  if (!moves_) return {};
  return {table_.count(), table_, frames_};
}

std::vector<glm::dvec3> Components::motions() const {
  std::vector<glm::dvec3> all;
  for (const layout::Frame& frame : frames_.read()) all.push_back(motionOf(frame, centres_[all.size()]));
  return all;
}

std::vector<Component> Components::standing() const {
  std::vector<Component> now = withoutBroken();
  const std::vector<layout::Frame> frames = frames_.read(moves_ ? frames_.size() : 0);
  for (std::size_t index = 0; index < frames.size(); ++index) {
    const layout::Frame& frame = frames[index];
    Component& own = now[index];
    if (const auto held = held_.find(index);
        held != held_.end() && own.piston() == nullptr && own.body() == nullptr)
      own.position += ticks_.separation(held->second.start, frame.now.origin);
    if (auto* body = std::get_if<Body>(&own.motion)) {
      const glm::dvec2 turn = toDvec2(frame.now.turn);
      if (frame.now.origin.x != rows_[index].home.x || frame.now.origin.y != rows_[index].home.y ||
          held_.contains(index))
        own.position = settings_.size / 2.0 + ticks_.separation({0, 0}, frame.now.origin);
      if (turn != toDvec2(toFloat2(rotated({1, 0}, own.angle)))) own.angle = directionOf(turn);
      body->spin = frame.spin;
      body->velocity = motionOf(frame, centres_[index]);
    }
    if (own.turns()) own.angle = std::atan2(frame.now.turn.y, frame.now.turn.x) * 180 / std::numbers::pi;
    if (auto* swing = std::get_if<Oscillation>(&own.motion))
      swing->phase = std::remainder(swing->phase + frame.phase * 0x1p-32 * 360, 360);
    if (auto* piston = std::get_if<Piston>(&own.motion)) {
      const glm::dvec2 way = ticks_.separation(ticks_.fromMetres(own.position), frame.now.origin);
      piston->travel = std::clamp(glm::dot(way, piston->direction), piston->stroke.low, piston->stroke.high);
      piston->speed = glm::dot(toDvec2(frame.velocity), piston->direction);
    }
  }
  return now;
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
  if (!held_.contains(index)) {
    layout::Frame frame = frames_.get(index);
    grasp(index, frame);
    frames_.set(index, frame);
  }
  steer(index, origin, pace);
  table_.set(index, rows_[index]);
}

void Components::grasp(std::size_t index, layout::Frame& frame) {
  frame.acceleration = 0;
  if (!components_.at(index).turns()) frame.spin = 0;
  held_[index] = {frame.now.origin};
  moves_ = true;
  noteChange();
}

void Components::steer(std::size_t index, glm::dvec2 origin, double pace) {
  const Component& own = components_[index];
  Grip& grip = held_[index];
  grip.pace = pace;
  grip.glides = false;
  layout::ComponentParameters& row = rows_[index] = ownRows_[index];
  row.home = ticks_.shifted(row.home, origin - own.position);
  row.motion = layout::MOTION_HELD;
  row.axis = {};
  row.pace = static_cast<float>(pace);
  if (!own.turns()) row.frequency = 0;
}

void Components::release() {
  const std::vector<Component> now = standing();
  std::vector<layout::Frame> frames = frames_.read();
  for (auto& [index, grip] : held_) {
    if (grip.glides) continue;
    components_[index].glide.reset();
    frames[index].before = frames[index].now;
    frames[index].velocity = {};
    components_[index].position = now[index].position;
    vessel_ = vessel_->successor();
    if (now[index].body() != nullptr) components_[index].angle = now[index].angle;
    ownRows_[index].home = ticks_.fromMetres(now[index].position);
    rows_[index] = ownRows_[index];
  }
  frames_.write(frames);
  table_.write(rows_);
  std::erase_if(held_, [](const auto& entry) { return !entry.second.glides; });
  moves_ = trendSpeed_ > 0 || !held_.empty() || std::ranges::any_of(components_, &Component::moves);
  noteChange();
}

layout::Frame Components::carriedOn(std::size_t index, const Components& old, std::size_t from,
                                    layout::Frame frame) const {
  if (components_[index].isLocked()) frame = {.before = frame.now, .now = frame.now};
  if (const Body* body = components_[index].body(), *was = old.components_[from].body(); body != nullptr) {
    // A new velocity or spin is given to it where it now is.
    const glm::dvec3 now = motionOf(frame, centres_[index]);
    if (body->velocity != was->velocity || body->spin != was->spin) {
      frame.spin = static_cast<float>(body->spin != was->spin ? body->spin : now.z);
      frame.velocity = {};
      frame.velocity = toFloat2((body->velocity != was->velocity ? body->velocity : glm::dvec2(now)) -
                                glm::dvec2(motionOf(frame, centres_[index])));
    }
  }
  const auto grip = old.held_.find(from);
  glm::dvec2 shift = components_[index].position - old.components_[from].position;
  if (grip != old.held_.end() && grip->second.glides) {
    // One whose glide is as it was goes on from where it has got to. Any other is at its position.
    if (shift != glm::dvec2(0) || !components_[index].glide)
      shift -= old.ticks_.separation(grip->second.start, frame.now.origin);
    frame.velocity = {};
  }
  const bool isSameWorld =
      settings_.size == old.settings_.size && settings_.boundary == old.settings_.boundary;
  for (layout::Pose* pose : {&frame.before, &frame.now})
    pose->origin = ticks_.shifted(
        isSameWorld ? pose->origin : ticks_.fromMetres(old.ticks_.toMetres(pose->origin)), shift);
  if (const auto* swing = std::get_if<Oscillation>(&components_[index].motion);
      swing != nullptr && (shift != glm::dvec2(0) || swing->amplitude != old.components_[from].axis()))
    frame.before.origin = frame.now.origin = ticks_.shifted(
        rows_[index].home, swing->amplitude * rotated({1, 0}, swing->phase + frame.phase * 0x1p-32 * 360).y);
  return frame;
}

bool Components::inherit(const Components& old) {
  const Succession succession = successionOf(old.components_, components_);
  const std::vector<layout::Frame> oldFrames = old.frames_.read();
  const std::vector<std::uint32_t> oldHits = old.rules_.hits();
  std::vector<layout::Frame> frames = frames_.read();
  std::vector<std::uint32_t> hits(components_.size());
  std::vector<std::size_t> heirs(old.components_.size(), Succession::none);
  for (std::size_t index = 0; index < components_.size(); ++index) {
    const std::size_t from = succession.sources[index];
    if (from == Succession::none) continue;
    if (succession.carriesOn[index])
      frames[index] = gliding(index, carriedOn(index, old, from, oldFrames[from]));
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
  frames_.write(frames);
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
      archive.buffer<std::uint32_t>("component_frames", frames_, frames_.size());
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
    frames_.set(index, frame);
  }
  rules_.windBack(components_);
  followLog();
  noteChange();  // the groups depend on the phases
}

}  // namespace balls
