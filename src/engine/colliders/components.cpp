#include "engine/colliders/components.hpp"

#include <algorithm>
#include <cmath>
#include <glm/geometric.hpp>
#include <map>

#include "engine/colliders/parameter_table.hpp"

namespace balls {
namespace {

constexpr double turn = 2 * std::numbers::pi;

bool canAbsorb(const Component& component) {
  return component.scattering == Scattering::user ||
         (component.scattering == Scattering::surface &&
          component.parameters.at(2) + component.parameters.at(3) > 0);
}

}  // namespace

Components::Components(Device& device, const Settings& settings, std::vector<Component> components)
    : device_(&device),
      settings_(settings),
      ticks_(settings),
      components_(std::move(components)),
      bowlRadii_(bowlRadiiOf(components_)),
      mayRemove_(std::ranges::any_of(components_, canAbsorb)),
      moves_(any(Motion::rotate) || any(Motion::oscillate) || any(Motion::piston)) {
  if (empty()) return;
  const ParameterTable table(settings, components_, layout::COUNTER_HISTOGRAM, 1);
  preamble_ = table.preamble;
  std::ranges::copy_if(
      table.primitives, std::back_inserter(primitives_),
      [&](const layout::Primitive& primitive) { return !components_[primitive.component].isForRaysOnly(); });
  std::vector<layout::Frame> frames;
  for (const layout::ComponentParameters& parameters : table.rows) {
    const layout::Pose pose{parameters.home, toFloat2(rotated({1, 0}, components_[frames.size()].angle))};
    frames.push_back({.before = pose, .now = pose});
    firstCounters_.push_back(parameters.firstCounter);
  }
  primitiveBuffer_ = Buffer(device, primitives_);
  table_ = Buffer(device, table.rows);
  frames_ = Buffer(device, frames);
  parameters_ = Buffer(device, table.parameters);
  counters_ = Buffer<std::uint32_t>(device, table.counters);
}

bool Components::any(Motion motion) const {
  return std::ranges::find(components_, motion, &Component::motion) != components_.end();
}

bool Components::needContacts() const {
  return std::ranges::any_of(components_, [](const Component& component) {
    return component.restitution.value_or(1) < 1 || component.friction.value_or(0) > 0;
  });
}

Drive Components::drive(double gravity) const {
  std::vector<double> speeds;
  for (const layout::Frame& frame : frames_.read(any(Motion::piston) ? frames_.size() : 0))
    speeds.push_back(std::hypot(frame.velocity.x, frame.velocity.y));
  return driveOf(components_, speeds, gravity);
}

double Components::tightestBowl(double ballRadius) const {
  const auto found = bowlRadii_.upper_bound(ballRadius);
  return found == bowlRadii_.end() ? std::numeric_limits<double>::infinity() : *found;
}

// In a periodic world each component meets the nearest image of a ball, which may not be its leader's.
std::vector<std::uint32_t> Components::leaders() const {
  if (!moves_ || settings_.boundary != Boundary::walls) return {};
  const std::vector<layout::Frame> frames = frames_.read(frames_.size());
  std::map<std::tuple<Motion, double, double, double, std::uint32_t>, std::uint32_t> firstOfMotion;
  std::vector<std::uint32_t> leaders;
  for (const Component& component : components_) {
    const auto index = static_cast<std::uint32_t>(leaders.size());
    const glm::dvec2 shared = component.motion == Motion::rotate ? component.position : component.axis;
    const std::tuple key(component.motion, component.frequency, shared.x, shared.y, frames[index].phase);
    leaders.push_back(
        component.motion == Motion::piston ? index : firstOfMotion.try_emplace(key, index).first->second);
  }
  return leaders;
}

void Components::cover(double margin, std::uint32_t balls) {
  if (empty() || margin <= margin_) return;
  margin_ = margin_ > 0 ? 1.3 * margin : margin;
  const PrimitiveGrid grid = gridOfPrimitives(settings_, components_, primitives_, margin_, balls, leaders());
  squares_ = grid.squares;
  primitiveStarts_ = Buffer(*device_, grid.starts);
  listedPrimitives_ = Buffer(*device_, grid.listed);
  groups_ = Buffer(*device_, grid.groups);
}

Components::MotionArguments Components::motionArguments() const {
  if (!moves_) return {};
  return {static_cast<std::uint32_t>(components_.size()), table_, frames_, counters_};
}

std::vector<Component> Components::standing() const {
  std::vector<Component> now = components_;
  const std::vector<layout::Frame> frames = frames_.read(moves_ ? frames_.size() : 0);
  for (std::size_t index = 0; index < frames.size(); ++index) {
    const layout::Pose& pose = frames[index].now;
    if (now[index].motion == Motion::none) continue;
    now[index].position = ticks_.toMetres(pose.origin);
    if (now[index].motion == Motion::piston) {
      const double travel = glm::dot(now[index].position - components_[index].position, now[index].axis);
      now[index].stroke = {std::min(0.0, now[index].stroke.low - travel),
                           std::max(0.0, now[index].stroke.high - travel)};
    }
    now[index].angle = std::atan2(pose.turn.y, pose.turn.x) * 360 / turn;
  }
  return now;
}

std::vector<ComponentReading> Components::readings() const {
  const std::vector<std::uint32_t> counters = counters_.read(counters_.size());
  std::vector<ComponentReading> readings;
  for (const Component& component : components_) {
    const std::uint32_t* own = &counters[firstCounters_[readings.size()]];
    const std::uint32_t* bins = own + layout::COUNTER_HISTOGRAM + 1;
    readings.push_back({own[layout::COUNTER_HITS],
                        own[layout::COUNTER_ABSORBED],
                        own[layout::COUNTER_DETECTED],
                        {bins, bins + component.histogram.bins},
                        own[layout::COUNTER_HISTOGRAM],
                        bins[component.histogram.bins]});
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
  const std::vector<std::uint32_t> old = counters_.read(counters_.size());
  std::vector<std::uint32_t> fresh(old.size());
  for (const std::uint32_t first : firstCounters_)
    fresh[first + layout::COUNTER_IMPULSE] = old[first + layout::COUNTER_IMPULSE];
  counters_.write(fresh);
}

bool Components::inherit(const Components& old) {
  std::vector<bool> taken(old.components_.size());
  bool all = true;
  for (std::size_t index = 0; index < components_.size(); ++index) {
    Component wanted = components_[index];
    std::size_t same = 0;
    for (; same < taken.size(); ++same) {
      wanted.force = old.components_[same].force;
      if (!taken[same] && wanted == old.components_[same]) break;
    }
    all &= same < taken.size();
    if (same == taken.size()) continue;
    taken[same] = true;
    frames_.set(index, old.frames_.get(same));
    counters_.write(
        old.counters_.read(layout::COUNTER_HISTOGRAM + wanted.histogram.bins + 2, old.firstCounters_[same]),
        firstCounters_[index]);
  }
  absorbedEarlier_ = old.absorbed() - absorbed();
  return all;
}

void Components::transfer(const Archive& archive) {
  archive.buffer<std::uint32_t>("component_frames", frames_, frames_.size());
  archive.buffer<std::uint32_t>("component_counters", counters_, counters_.size());
  archive.value("absorbed_earlier", absorbedEarlier_);
  if (archive.isRestoring()) margin_ = 0;  // the groups depend on the phases
}

}  // namespace balls
