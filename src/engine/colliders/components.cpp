#include "engine/colliders/components.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>
#include <glm/geometric.hpp>

#include "engine/colliders/parameter_table.hpp"
#include "layouts/step.h"

namespace balls {
namespace {

bool canAbsorb(const Component& component) {
  const auto* chances = std::get_if<Outcomes>(&component.surface);
  return chances != nullptr ? chances->absorb + chances->detect > 0 : kindOf(component.surface).removes;
}

bool losesEnergy(const Component& component) {
  const auto* solid = std::get_if<Solid>(&component.surface);
  return solid != nullptr && (solid->restitution.value_or(1) < 1 || solid->friction.value_or(0) > 0);
}

// All that must be the same for one to carry on from where another has got to.
auto placingOf(const Component& own) {
  const Piston piston = own.piston() != nullptr ? *own.piston() : Piston();
  return std::tuple(own.axis(), own.angle, own.motion.index(), own.histogram, piston.travel, piston.speed,
                    own.phase());
}

constexpr std::uint32_t passCounters = 2 * sizeof(layout::Passes) / sizeof(std::uint32_t);

std::optional<Pass> passIn(const std::uint32_t* counters) {
  std::array<layout::Passes, 2> sides{};
  std::memcpy(sides.data(), counters, sizeof sides);
  const layout::Passes first = std::ranges::max(sides, {}, &layout::Passes::notFirst);
  if (first.notFirst == 0) return {};
  return Pass{std::bit_cast<float>(first.last), std::bit_cast<float>(first.speed)};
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
      rules_(device, settings, components_) {
  if (empty()) return;
  ParameterTable table(settings, components_, layout::COUNTER_HISTOGRAM, 1);
  firstPasses_ = table.counters;
  totals_.resize(firstPasses_);
  preamble_ = table.preamble;
  hasArcs_ = table.hasArcs();
  std::ranges::copy_if(table.primitives, std::back_inserter(primitives_),
                       [&](const layout::Primitive& primitive) {
                         return !kindOf(components_[primitive.component].surface).isForRays;
                       });
  for (layout::Primitive& own : primitives_) own = withoutSeam(settings, components_[own.component], own);
  std::vector<layout::Frame> frames;
  for (layout::ComponentParameters& parameters : table.rows) {
    parameters.firstPasses = std::exchange(table.counters, table.counters + passCounters);
    const Component& component = components_[frames.size()];
    const layout::Pose pose{ticks_.shifted(parameters.home, component.origin() - component.position),
                            toFloat2(rotated({1, 0}, component.angle))};
    const double speed = component.givesWay() ? component.piston()->speed : 0;
    frames.push_back({.before = pose, .now = pose, .velocity = toFloat2(speed * component.axis())});
    firstCounters_.push_back(parameters.firstCounter);
  }
  primitiveBuffer_ = Buffer(device, primitives_);
  table_ = Buffer(device, table.rows);
  frames_ = Buffer(device, frames);
  parameters_ = Buffer(device, table.parameters);
  counters_ = Buffer<std::uint32_t>(device, table.counters);
  for (std::size_t index = 0; index < components_.size(); ++index) {
    const std::optional<Glide>& glide = components_[index].glide;
    if (!glide) continue;
    hold(index, glide->to, glide->speed);
    held_[index].glides = true;
  }
}

bool Components::dropBroken() {
  const std::size_t before = broken_.size();
  std::ranges::copy(rules_.broken(), std::inserter(broken_, broken_.end()));
  if (broken_.size() == before) return false;
  std::erase_if(primitives_, [&](const layout::Primitive& own) { return broken_.contains(own.component); });
  primitiveBuffer_ = Buffer(*device_, primitives_);
  margin_ = 0;
  return true;
}

std::vector<Component> Components::withoutBroken() const {
  std::vector<Component> now = components_;
  for (const std::size_t index : broken_) now[index].enabled = false;
  return now;
}

Drive Components::drive(glm::dvec2 fall) const {
  Drive now = drive_;
  for (const auto& [index, grip] : held_) now.heldSpeed = std::max(now.heldSpeed, grip.pace);
  now.topSpeed += now.heldSpeed;
  auto piston = now.pistons.begin();
  const std::vector<layout::Frame> frames = frames_.read(now.pistons.empty() ? 0 : frames_.size());
  for (std::size_t index = 0; index < frames.size(); ++index) {
    const Component& own = components_[index];
    if (!own.givesWay()) continue;
    piston->force += piston->mass * glm::dot(fall, own.axis());
    const glm::dvec2 way = ticks_.separation(ticks_.fromMetres(own.position), frames[index].now.origin);
    piston->travel = glm::dot(way, own.axis());
    piston->speed = std::hypot(frames[index].velocity.x, frames[index].velocity.y);
    now.topSpeed = std::max(now.topSpeed, piston++->speed);
  }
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
    leaders.push_back(component.piston() != nullptr || held_.contains(index)
                          ? index
                          : firstOfMotion.try_emplace(key, index).first->second);
  }
  return leaders;
}

void Components::cover(double margin, std::uint32_t balls) {
  if (empty() || margin <= margin_) return;
  margin_ = margin_ > 0 ? 1.3 * margin : margin;
  std::set<std::size_t> held;
  for (const auto& [index, grip] : held_) held.insert(index);
  // One that is held is listed in every square, so those are then kept few.
  const PrimitiveGrid grid = gridOfPrimitives(settings_, components_, primitives_, margin_,
                                              held.empty() ? balls : 0, leaders(), held);
  squares_ = grid.squares;
  primitiveStarts_ = Buffer(*device_, grid.starts);
  listedPrimitives_ = Buffer(*device_, grid.listed);
  groups_ = Buffer(*device_, grid.groups);
}

Components::MotionArguments Components::motionArguments() const {
  if (!moves_) return {};
  return {table_.count(), table_, frames_, counters_};
}

std::vector<Component> Components::standing() const {
  std::vector<Component> now = withoutBroken();
  const std::vector<layout::Frame> frames = frames_.read(moves_ ? frames_.size() : 0);
  for (std::size_t index = 0; index < frames.size(); ++index) {
    const layout::Frame& frame = frames[index];
    Component& own = now[index];
    if (const auto held = held_.find(index); held != held_.end() && own.piston() == nullptr)
      own.position += ticks_.separation(held->second.start, frame.now.origin);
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

// A frame has a piston's speed in the middle of the last step, without that step's impacts: see movePiston.
std::vector<Component> Components::restarting(const layout::Step& next) const {
  std::vector<Component> now = standing();
  for (std::size_t index = 0; index < now.size(); ++index) {
    Component& own = now[index];
    if (std::optional<HitRule>& rule = own.onHit; rule && rule->breaksAfter && own.enabled)
      *rule->breaksAfter -= std::min(rules_.hitsOf(index), *rule->breaksAfter - 1);
    if (!own.tune.empty()) own.tune = own.tune.after(rules_.hitsOf(index));
    auto* piston = std::get_if<Piston>(&own.motion);
    if (!own.givesWay()) continue;
    const auto impulses =
        static_cast<std::int32_t>(counters_.get(firstCounters_[index] + layout::COUNTER_IMPULSE));
    piston->speed +=
        impulses * double{frames_.get(index).speedUnit} +
        next.lead * (piston->force / piston->mass + glm::dot(toDvec2(next.gravity), piston->direction));
  }
  return now;
}

std::vector<std::uint64_t> Components::counts() const {
  std::vector<std::uint64_t> all = totals_;
  for (auto total = all.begin(); const std::uint32_t low : counters_.read(all.size())) {
    *total += low - static_cast<std::uint32_t>(*total);
    ++total;
  }
  // An impulse has a sign, and is no count.
  for (const std::uint32_t first : firstCounters_) all[first + layout::COUNTER_IMPULSE] = 0;
  return all;
}

void Components::noteWork(std::uint64_t ballSteps) {
  // That allows each ball 16 hits on one component in every step.
  constexpr std::uint64_t maxUnseen = 1 << 27;
  if (empty() || (ballStepsSinceLook_ += ballSteps) < maxUnseen) return;
  ballStepsSinceLook_ = 0;
  totals_ = counts();
  rules_.windBack(components_);
}

std::vector<ComponentReading> Components::readings() const {
  const std::vector<std::uint64_t> all = counts();
  const std::vector<std::uint32_t> passes = counters_.read(counters_.size() - firstPasses_, firstPasses_);
  std::vector<ComponentReading> readings;
  for (const Component& component : components_) {
    const std::uint64_t* own = &all[firstCounters_[readings.size()]];
    const std::uint64_t* bins = own + layout::COUNTER_HISTOGRAM + 1;
    readings.push_back({own[layout::COUNTER_HITS], own[layout::COUNTER_ABSORBED],
                        own[layout::COUNTER_DETECTED], static_cast<double>(bins[-1]),
                        static_cast<double>(bins[component.bins()]),
                        std::vector<double>(bins, bins + component.bins())});
    readings.back().pass = passIn(&passes[passCounters * (readings.size() - 1)]);
    for (const double count : readings.back().histogram) readings.back().errors.push_back(std::sqrt(count));
  }
  return readings;
}

std::uint64_t Components::absorbed() const {
  std::uint64_t total = absorbedEarlier_;
  for (const ComponentReading& reading : mayRemove_ ? readings() : std::vector<ComponentReading>())
    total += reading.absorbed;
  return total;
}

void Components::resetCounts() {
  absorbedEarlier_ = absorbed();
  const std::vector<std::uint32_t> old = counters_.read();
  std::vector<std::uint32_t> fresh(old.size());
  for (const std::uint32_t first : firstCounters_)
    fresh[first + layout::COUNTER_IMPULSE] = old[first + layout::COUNTER_IMPULSE];
  counters_.write(fresh);
  std::ranges::fill(totals_, 0);
}

void Components::hold(std::size_t index, glm::dvec2 origin, double pace) {
  const Component& own = components_.at(index);
  if (!held_.contains(index)) {
    layout::Frame frame = frames_.get(index);
    frame.acceleration = 0;
    frames_.set(index, frame);
    held_[index] = {table_.get(index), frame.now.origin};
    moves_ = true;
    margin_ = 0;
  }
  Grip& grip = held_[index];
  grip.pace = pace;
  grip.glides = false;
  layout::ComponentParameters row = grip.row;
  row.home = ticks_.shifted(row.home, origin - own.position);
  row.motion = layout::MOTION_HELD;
  row.axis = {};
  row.pace = static_cast<float>(pace);
  if (!own.turns()) row.frequency = 0;
  table_.set(index, row);
}

void Components::release() {
  const std::vector<Component> now = standing();
  for (auto& [index, grip] : held_) {
    if (grip.glides) continue;
    components_[index].glide.reset();
    layout::Frame frame = frames_.get(index);
    frame.before = frame.now;
    frame.velocity = {};
    frames_.set(index, frame);
    components_[index].position = now[index].position;
    vessel_ = std::make_shared<Vessel>();
    grip.row.home = ticks_.fromMetres(now[index].position);
    table_.set(index, grip.row);
  }
  std::erase_if(held_, [](const auto& entry) { return !entry.second.glides; });
  moves_ = !held_.empty() || std::ranges::any_of(components_, &Component::moves);
  margin_ = 0;
}

void Components::carryOn(std::size_t index, const Components& old, std::size_t from) {
  layout::Frame frame = old.frames_.get(from);
  if (components_[index].isLocked()) frame = {.before = frame.now, .now = frame.now};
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
  frames_.set(index, frame);
  keepCounts(index, old, from);
}

// One that is switched on again is whole again. A new tune starts at its start, unless the hits count towards
// a break.
void Components::keepCounts(std::size_t index, const Components& old, std::size_t from) {
  const Component &own = components_[index], &before = old.components_[from];
  const bool startsAnew =
      (own.enabled && !before.enabled) || (own.tune != before.tune && !(own.onHit && own.onHit->breaksAfter));
  if (!rules_.empty() && !startsAnew) rules_.setHits(index, old.rules_.hitsOf(from));
  const std::uint32_t size = layout::COUNTER_HISTOGRAM + own.bins() + 2;
  counters_.write(old.counters_.read(size, old.firstCounters_[from]), firstCounters_[index]);
  std::copy_n(&old.totals_[old.firstCounters_[from]], size, &totals_[firstCounters_[index]]);
  counters_.write(old.counters_.read(passCounters, old.firstPasses_ + passCounters * from),
                  firstPasses_ + passCounters * index);
}

bool Components::inherit(const Components& old) {
  const std::vector<Component>& before = old.components_;
  std::vector<bool> taken(before.size());
  bool all = true;
  for (std::size_t index = 0; index < components_.size(); ++index) {
    const Component& wanted = components_[index];
    const auto isAlike = [&](std::size_t k) {
      return !taken[k] && placingOf(wanted) == placingOf(before[k]);
    };
    std::size_t same = 0;
    const auto isThere = [&](const Component& own) {
      return wanted.position == own.position || (own.glide && wanted.position == own.glide->to);
    };
    while (same < taken.size() && !(isAlike(same) && isThere(before[same]))) ++same;
    all &= same < taken.size() && wanted.outline() == before[same].outline() &&
           wanted.isBarrier() == before[same].isBarrier();
    const bool keepsItsIndex = components_.size() == taken.size() && !taken[index];
    // One that has only been put somewhere else keeps its rhythm too.
    if (same == taken.size() && keepsItsIndex && isAlike(index)) same = index;
    if (same < taken.size()) {
      taken[same] = true;
      carryOn(index, old, same);
    } else if (keepsItsIndex && wanted.shape == before[index].shape &&
               wanted.histogram == before[index].histogram) {
      // One that has been turned, or given another motion, keeps its counts.
      taken[index] = true;
      keepCounts(index, old, index);
    }
  }
  ballStepsSinceLook_ = old.ballStepsSinceLook_;
  absorbedEarlier_ = old.absorbed() - absorbed();
  dropBroken();
  return all;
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
  for (std::size_t index = 0; index < components.size(); ++index) {
    if (components[index].onHit != components_[index].onHit) rules_.repaint(index, *components[index].onHit);
  }
  components_ = components;
  return true;
}

// Snapshots from before version 0.2 lack the wraps and the passes.
void Components::transferCounters(const Archive& archive) {
  const std::vector<std::uint32_t> lows =
      archive.buffer<std::uint32_t>("component_counters", counters_, firstPasses_);
  std::vector<std::uint32_t> wraps(firstPasses_),
      passes = counters_.read(counters_.size() - firstPasses_, firstPasses_);
  if (!archive.isRestoring()) {
    std::ranges::transform(counts(), wraps.begin(), [](std::uint64_t total) { return total >> 32; });
  }
  archive.rowsIfStored<std::uint32_t>("component_wraps", wraps);
  archive.rowsIfStored<std::uint32_t>("component_passes", passes);
  if (!archive.isRestoring()) return;
  for (std::size_t k = 0; k < totals_.size(); ++k) totals_[k] = std::uint64_t{wraps[k]} << 32 | lows[k];
  counters_.write(passes, firstPasses_);
}

void Components::transfer(const Archive& archive) {
  archive.buffer<std::uint32_t>("component_frames", frames_, frames_.size());
  transferCounters(archive);
  archive.value("absorbed_earlier", absorbedEarlier_);
  rules_.transfer(archive);
  if (!archive.isRestoring()) return;
  rules_.windBack(components_);
  dropBroken();
  margin_ = 0;  // the groups depend on the phases
}

}  // namespace balls
